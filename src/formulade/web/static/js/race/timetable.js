/**
 * Plans turns so that they can be shown together. Every car sets off as soon as it can without meeting one that
 * played before it, and what matters to the viewer is given more time. Times are milliseconds at the normal pace.
 */
import { total } from "../lib/words.js";
import { eased, whenEased } from "./easing.js";
import { poseOf } from "./race-data.js";

/** @typedef {"own" | "matters" | "routine"} Weight */
/** @typedef {{ seat: number, gear: number, path: string[], weight: Weight, at: number, ms: number }} Drive */
/** @typedef {{ seat: number, event: RaceEvent, at: number }} Incident */

/** A drive's time to get going, and for each cell. @type {Record<Weight, [number, number]>} */
const SPEEDS = { own: [380, 30], matters: [560, 30], routine: [340, 16] };
/** Between one car's setting off and the next one's, so that the order of play can be seen. */
const STAGGER_MS = 50;
const HARM_MS = 500;
/** The camera's time to get to a spin or a crash, the spin itself, and the time to read about it. */
export const [CUT_MS, SPIN_MS, READING_MS] = [380, 600, 450];
/** In units of the board, where a car is 28 by 14. */
const [CAR_WIDTH, NEAR] = [14, 70];
/** What people do about the race, as against in it. Each is shown by itself. */
const INTERRUPTIONS = ["chat", "take_back", "rewind", "pause", "clock", "flag"];
const WATCHED_DICE = ["start", "roll", "pit_roll"];

/** @param {number} distance @param {number[]} one @param {number[]} other */
const within = (distance, one, other) => (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2 < distance ** 2;

/** @param {RaceEvent} event */
export const isHarm = (event) => "cost" in event && total(event.cost ?? {}) > 0;

/** An accident's cost is that of the car that was hit. @param {RaceEvent} event */
export const harmed = (event) => ("other" in event ? event.other : undefined) ?? event.car ?? 0;

/**
 * Whether a frame can be shown along with others. A driver's own die is always seen to roll.
 * @param {Frame} frame @param {Scene} scene the one before it @param {number[]} watched the seats whose dice are
 */
export const runsTogether = ({ events, changes }, scene, watched) =>
  scene.stage === "race" &&
  !changes.stage &&
  !events.some(
    (/** @type {RaceEvent} */ { type, car = -1 }) =>
      INTERRUPTIONS.includes(type) || (WATCHED_DICE.includes(type) && watched.includes(car)),
  );

/** How many cells along its path a drive is at a time. @param {Drive} drive @param {number} time */
export const along = ({ path, at, ms }, time) => eased(Math.min(Math.max((time - at) / ms, 0), 1)) * (path.length - 1);

/** The reverse, counted from its setting off. @param {Drive} drive @param {number} cells */
const timeTo = ({ path, ms }, cells) => ms * whenEased(Math.min(cells / (path.length - 1), 1));

/** Where a path is at every half cell, since cars may cross between cells. @param {string[]} path */
const halfSteps = (path) =>
  path.map(poseOf).flatMap(([x, y], n, poses) => {
    const before = poses[n - 1];
    return [...(before ? [[(x + before[0]) / 2, (y + before[1]) / 2]] : []), [x, y]];
  });

/** The earliest start that keeps `drive` a cell behind `earlier` wherever they share the road. @param {Drive} drive @param {Drive} earlier */
function clearOf(drive, earlier) {
  const [mine, theirs] = [halfSteps(drive.path), halfSteps(earlier.path)];
  let start = 0;
  mine.forEach((point, n) => {
    const shared = theirs.findLastIndex((other) => within(CAR_WIDTH, point, other));
    if (shared >= 0) start = Math.max(start, earlier.at + timeTo(earlier, shared / 2 + 1) - timeTo(drive, n / 2));
  });
  return start;
}

export class Timetable {
  /** @type {Drive[]} */
  drives = [];
  /** Tests, damage, spins and crashes. @type {Incident[]} */
  incidents = [];
  /** When each moment is told, which is always in the order of play. @type {{ moment: Moment, at: number }[]} */
  tellings = [];
  /** When all has been seen. */
  end = 0;
  /** Nothing more sets off before this. */
  gate = 0;
  /** By seat, when the car is next free to move. @type {number[]} */
  free = [];

  /** @param {number[]} own the viewer's cars */
  constructor(own) {
    this.own = own;
  }

  /** @param {Moment} moment @param {number} now */
  add(moment, now) {
    let at = now;
    for (const event of moment.events) {
      if (event.type === "move") at = this.addDrive(event, moment, now);
      else if (event.type === "overtake") for (const seat of event.passed) this.free[seat] = this.whenFree(seat, at);
      else if (event.type === "round") this.letOwnCarsArrive();
      else if (event.type === "test") at = Math.max(this.whenFree(event.car, at), this.arrival);
      if (event.type === "spin" || event.type === "out") at = this.addCrash(event, at);
      else if (isHarm(event) || event.type === "test") this.addIncident(event, this.whenFree(harmed(event), at));
    }
    this.tellings.push({ moment, at: Math.max(at, this.tellings.at(-1)?.at ?? 0) });
    this.end = Math.max(this.end, at);
  }

  /** When the latest drive ends. */
  get arrival() {
    const last = this.drives.at(-1);
    return last ? last.at + last.ms : 0;
  }

  /** @param {number} seat @param {number} earliest */
  whenFree(seat, earliest) {
    return Math.max(this.free[seat] ?? 0, earliest);
  }

  /** The viewer sees where their car has ended up before those ahead of it leave again. */
  letOwnCarsArrive() {
    this.gate = Math.max(this.gate, ...this.own.map((seat) => this.whenFree(seat, 0)));
  }

  /** @param {EventOf<"move">} move @param {Moment} moment @returns {Weight} */
  weightOf(move, { events, scene }) {
    if (this.own.includes(move.car)) return "own";
    // The camera goes with this one, for a viewer who has no car.
    if (!this.own.length && !this.drives.length) return "matters";
    const isNear = (/** @type {number} */ seat) =>
      move.path.some((cell) => within(NEAR, poseOf(cell), poseOf(scene.cars[seat].cell)));
    const eventful = events.some((event) => isHarm(event) || ["overtake", "spin"].includes(event.type));
    return eventful || this.own.some(isNear) ? "matters" : "routine";
  }

  /** @param {EventOf<"move">} move @param {Moment} moment @param {number} now @returns {number} its end */
  addDrive(move, moment, now) {
    const { car: seat, path } = move;
    if (path.length < 2) return this.whenFree(seat, now);
    const [weight, { gear }] = [this.weightOf(move, moment), moment.scene.cars[seat]];
    const drive = { seat, gear, path, weight, at: 0, ms: SPEEDS[weight][0] + SPEEDS[weight][1] * (path.length - 1) };
    const earliest = Math.max(this.whenFree(seat, now), this.gate);
    const inTheWay = this.drives.filter(({ at, ms }) => at + ms > earliest);
    drive.at = Math.max(earliest, ...inTheWay.map((earlier) => clearOf(drive, earlier)));
    this.drives.push(drive);
    this.gate = Math.max(this.gate, now) + STAGGER_MS;
    this.free[seat] = this.arrival;
    return this.arrival;
  }

  /** @param {RaceEvent} event @param {number} at */
  addIncident(event, at) {
    this.incidents.push({ seat: harmed(event), event, at });
    this.end = Math.max(this.end, at + (isHarm(event) ? HARM_MS : 0));
  }

  /** It has the screen to itself. @param {RaceEvent & { car: number }} event @param {number} earliest @returns {number} its end */
  addCrash(event, earliest) {
    const at = Math.max(earliest, this.gate, ...this.drives.map((drive) => drive.at + drive.ms));
    this.incidents.push({ seat: event.car, event, at });
    this.gate = at + CUT_MS + SPIN_MS + READING_MS;
    return this.gate;
  }
}
