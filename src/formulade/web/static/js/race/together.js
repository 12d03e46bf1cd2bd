/** Shows several turns at once, to a timetable that grows as more of them come. */
import { announce, tell } from "./commentary.js";
import { rollDie } from "./dice.js";
import { pace } from "./pace.js";
import { isPerson } from "./race-data.js";
import { engine, rattle, squeal, thud } from "./sounds.js";
import { rollIn } from "./story.js";
import { along, CUT_MS, isHarm, READING_MS, SPIN_MS, Timetable } from "./timetable.js";

/** @typedef {import("./timetable.js").Drive} Drive */

const TEST_MS = 260;
/** The panels are brought up to date no more often, which leaves the frames to the cars. */
const TELLING_MS = 120;

/** Takes out of `list` those whose time has come. @template {{ at: number }} T @param {T[]} list @param {number} time */
function takeDue(list, time) {
  const due = list.filter(({ at }) => at <= time);
  for (const each of due) list.splice(list.indexOf(each), 1);
  return due;
}

export class Together {
  /** The drives that have set off, each with the camera's part in it. @type {Map<Drive, ((done: number) => void) | null>} */
  begun = new Map();
  /** @type {Set<Drive>} */
  ended = new Set();
  /** What is to be done later in an incident. @type {{ at: number, run(): void }[]} */
  later = [];
  /** Dice and spins, which must be at rest before anything else is shown. @type {Promise<unknown>[]} */
  turning = [];
  toldAt = 0;
  lookingAhead = false;

  /** @param {import("./stage.js").Stage} stage @param {Scene} scene the one on show @param {number[]} own the viewer's cars in the race */
  constructor(stage, scene, own) {
    this.stage = stage;
    this.scene = scene;
    this.own = own;
    this.plan = new Timetable(own);
  }

  /** @param {() => Moment | null} next gives each moment that can join in, for as long as there is one */
  async play(next) {
    const { plan, stage } = this;
    await pace.until((time) => {
      // What comes during a skip is not planned, but left to be told all at once.
      if (time < Infinity) for (let moment = next(); moment; moment = next()) plan.add(moment, time);
      for (const drive of plan.drives) if (drive.at <= time && !this.ended.has(drive)) this.drive(drive, time);
      for (const incident of takeDue(plan.incidents, time)) if (time < Infinity) this.befall(incident);
      for (const { run } of takeDue(this.later, time)) run();
      if (time >= Math.min(this.toldAt + TELLING_MS, plan.end)) this.tell(time);
      return time >= plan.end;
    });
    await Promise.all(this.turning);
    stage.moveOn(this.scene);
  }

  /** @param {Drive} drive @param {number} time */
  drive(drive, time) {
    const { seat, path, at, ms, weight } = drive;
    const piece = this.stage.board.cars.pieces[seat];
    if (!this.begun.has(drive)) {
      if (weight !== "routine" || !this.begun.size) engine(drive.gear, ms, weight === "own");
      this.begun.set(drive, this.cameraFor(drive));
    }
    const done = pace.motion ? Math.min((time - at) / ms, 1) : 1;
    piece.putAlong(path, along(drive, done < 1 ? time : Infinity));
    this.begun.get(drive)?.(done);
    if (done === 1) this.ended.add(drive);
  }

  /**
   * The camera goes with the viewer's car, and otherwise waits beside it. It also goes with a person whom it was
   * watching think and, for a viewer with no car, with whoever moves first.
   * @param {Drive} drive
   */
  cameraFor({ seat, path, weight }) {
    const { director, cars } = this.stage.board;
    const first = this.begun.size === 0;
    const watched = !this.own.length || (isPerson(this.scene, seat) && director.sees(path.slice(0, 1)));
    if (weight === "own" || (first && watched)) return director.ride(cars.pieces[seat], path);
    if (first) this.goHome();
    return null;
  }

  /** @param {string[]} [wanted] */
  goHome(wanted) {
    const seat = this.own.includes(this.stage.seat) ? this.stage.seat : this.own[0];
    if (seat !== undefined) this.stage.board.director.show([this.scene.cars[seat].cell], wanted);
  }

  /** Once nothing more will happen in view, the camera turns to the road ahead, for the next gear. @param {number} time */
  lookAhead(time) {
    const [{ plan }, { director }, focus] = [this, this.stage.board, this.stage.panel?.focus];
    const isToBeSeen = (/** @type {Drive} */ drive) =>
      !this.ended.has(drive) && (drive.weight === "own" || drive.path.some((cell) => director.sees([cell])));
    if (!focus || this.lookingAhead || time < plan.gate || plan.drives.some(isToBeSeen)) return;
    this.lookingAhead = true;
    this.goHome(focus);
  }

  /** @param {import("./timetable.js").Incident} incident */
  befall({ seat, event, at }) {
    const { stage } = this;
    const [roll, own, piece] = [rollIn(event), this.own.includes(seat), stage.board.cars.pieces[seat]];
    if (roll && (own || isHarm(event))) {
      rattle(TEST_MS, own);
      this.turning.push(rollDie(roll, TEST_MS));
    }
    if (isHarm(event)) stage.showHarm(event, own);
    if (event.type !== "spin" && event.type !== "out") return;
    stage.board.director.show([piece.cell]);
    announce(event);
    const spin = () => {
      squeal(SPIN_MS, own);
      this.turning.push(piece.spin(SPIN_MS).then(() => event.type === "out" && thud(own)));
    };
    this.later.push({ at: at + CUT_MS, run: spin });
    if (!own) this.later.push({ at: at + CUT_MS + SPIN_MS + READING_MS, run: () => this.goHome() });
  }

  /** @param {number} time */
  tell(time) {
    const [moments, before] = [takeDue(this.plan.tellings, time).map(({ moment }) => moment), this.scene];
    if (!moments.length) return;
    this.toldAt = time;
    const events = moments.flatMap((moment) => moment.events);
    this.scene = moments[moments.length - 1].scene;
    tell(events);
    for (const event of events) if (event.type !== "spin" && event.type !== "out") announce(event);
    this.stage.keepUp(this.scene, before);
    this.lookAhead(time);
  }
}
