/** Shows a scene on the board and in every panel, and acts out the moments between scenes. */
import { once } from "../lib/busy.js";
import { byId, fill } from "../lib/dom.js";
import { pointsInWords } from "../lib/words.js";
import { Board } from "./board.js";
import { showCockpit } from "./cockpit.js";
import { announce, tell } from "./commentary.js";
import { rollDie, showDie } from "./dice.js";
import { showConditions, showOrder } from "./order.js";
import { pace } from "./pace.js";
import { showStopwatch } from "./qualifying/stopwatch.js";
import { isPerson } from "./race-data.js";
import { Redraws } from "./redraws.js";
import { engine, offerMute, rattle, squeal, thud } from "./sounds.js";
import { rollIn } from "./story.js";
import { harmed, isHarm, SPIN_MS } from "./timetable.js";

export class Stage {
  board = new Board();
  redraws = new Redraws();
  /** Whose car is on the dashboard. */
  seat = -1;
  /** The viewer's own. @type {number[]} */
  seats = [];
  /** @type {Panel | null} */
  panel = null;

  constructor() {
    offerMute();
    let clicked = this.panel;
    /** The second click of a double click must not land on the panel that the first one brought up. @param {MouseEvent} event */
    const guard = (event) => {
      if (event.detail < 2) clicked = this.panel;
      if (clicked === this.panel) return;
      event.preventDefault();
      event.stopPropagation();
    };
    const controls = byId("controls");
    controls.addEventListener("click", guard, true);
    // Taps are not counted as clicks are, so there the new panel waits for a moment.
    let byTouch = false;
    controls.onpointerdown = ({ pointerType }) => {
      byTouch = pointerType === "touch";
    };
    controls.onclick = () => {
      if (byTouch && clicked !== this.panel) once(controls, async () => {});
    };
  }

  /** @param {Scene} scene */
  show(scene) {
    this.moveOn(scene);
    this.redraws.finish();
  }

  /** The board changes at once, and the panels over the next few frames. @param {Scene} scene */
  moveOn(scene) {
    const inPlay = scene.turn ?? scene.order[0];
    const own = this.seats.filter((seat) => isPerson(scene, seat));
    if (own.includes(inPlay) || !own.length) this.seat = inPlay;
    else if (!own.includes(this.seat)) this.seat = own[0];
    this.redraws.waiting.delete("board");
    this.board.show(scene);
    showDie(scene.roll);
    showStopwatch(scene);
    this.redraws.add("conditions", () => showConditions(scene));
    this.redraws.add("order", () => showOrder(scene));
    this.redraws.add("cockpit", () => showCockpit(scene, this.seat));
  }

  /**
   * For a scene that is passed while cars are on the move, when it is nobody's turn to speak of.
   * @param {Scene} scene @param {Scene} before the one on show
   */
  keepUp(scene, before) {
    const [passing, { seat }] = [{ ...scene, turn: null }, this];
    this.redraws.add("board", () => this.board.dress(passing));
    this.redraws.add("order", () => showOrder(passing));
    if (scene.round !== before.round) this.redraws.add("conditions", () => showConditions(scene));
    if (scene.cars[seat] !== before.cars[seat] || scene.order.indexOf(seat) !== before.order.indexOf(seat))
      this.redraws.add("cockpit", () => showCockpit(scene, this.seat));
  }

  /** Puts a panel on the dashboard, in place of the one before. @param {() => Panel} make */
  present(make) {
    this.redraws.finish();
    this.panel?.close?.();
    const hadKeyboard = byId("controls").contains(document.activeElement);
    this.panel = make();
    this.say(this.panel.headline, this.panel.subline);
    fill(byId("controls"), ...this.panel.controls);
    // Otherwise the keyboard would fall back to the top of the page at every turn.
    if (hadKeyboard) byId("controls").focus();
  }

  /** @param {string} headline @param {string} [subline] */
  say(headline, subline = "") {
    for (const [id, words] of Object.entries({ headline, subline })) {
      if (byId(id).textContent !== words) fill(byId(id), words);
    }
  }

  /** @param {Moment} moment */
  async act({ events, scene }) {
    for (const event of events) await this.actOut(event, scene);
    this.moveOn(scene);
  }

  /** @param {RaceEvent} event @param {Scene} scene the one that it leads to */
  async actOut(event, scene) {
    const { director, cars } = this.board;
    const [roll, own] = [rollIn(event), event.car !== undefined && isPerson(scene, event.car)];
    if (event.type === "roll" && !own) director.show([scene.cars[event.car].cell]);
    if (roll) {
      const routine = event.type === "grid_roll" || (!own && !roll.die);
      const ms = routine ? 90 : own ? 480 : 200;
      rattle(ms, own);
      await rollDie(roll, ms);
      await pace.over(routine ? 40 : 110);
    }
    if (event.type === "grid") director.show(scene.cars.map((car) => car.cell));
    if (event.type === "move") {
      const [piece, ms] = [cars.pieces[event.car], (own ? 350 : 260) + 28 * event.path.length];
      engine(scene.cars[event.car].gear, ms, own);
      await Promise.all([piece.drive(event.path, ms, director.ride(piece, event.path)), this.board.ghost.drive(ms)]);
    }
    tell([event]);
    if (isHarm(event)) {
      this.showHarm(event, own);
      await pace.over(250);
    }
    const big = announce(event);
    if (event.type === "spin" || event.type === "out") {
      squeal(SPIN_MS, own);
      await cars.pieces[event.car].spin(SPIN_MS);
      if (event.type === "out") thud(own);
    }
    if (big) await pace.over(event.type === "out" && own ? 1800 : 550);
  }

  /** @param {RaceEvent} event one with a cost @param {boolean} own */
  showHarm(event, own) {
    const cost = ("cost" in event && event.cost) || {};
    this.board.shout(harmed(event), pointsInWords(cost));
    if (cost.tyres || cost.brakes || (event.type === "move" && event.overshoot)) squeal(350, own);
    else thud(own);
  }
}
