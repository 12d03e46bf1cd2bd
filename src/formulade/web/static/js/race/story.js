/** The race so far, as moments that each hold the whole scene, so that any of them can be shown at once. */
import { withPasses } from "./passes.js";
import { race } from "./race-data.js";

/** @type {Scene} */
const NOTHING_YET = {
  frame: 0,
  stage: "draw",
  round: 0,
  weather: null,
  raining: false,
  debris: [],
  order: [],
  drivers: [],
  cars: [],
  ghost: null,
  turn: null,
  roll: null,
  trails: {},
  grid: [],
  chased: [],
};

/** The die that an event shows, if any. @param {RaceEvent} event @returns {Roll | null} */
export function rollIn(event) {
  if (!("roll" in event)) return null;
  const die = event.type === "roll" ? event.gear : 0;
  return { seat: event.car, die, value: event.roll, purpose: event.type === "test" ? event.test : event.type };
}

/** @param {Moment} moment @param {string[]} types */
export const has = ({ events }, ...types) => events.some(({ type }) => types.includes(type));

/** Of a lap off stage, only the time is told. @param {Moment} moment */
export const newsOf = ({ events, offStage }) =>
  events.filter(({ type }) => !offStage || ["lap_time", "grid"].includes(type));

export class Story {
  /** How many frames have been played, taken back or not. */
  seen = 0;
  /** The moments that still stand. @type {Moment[]} */
  line = [];
  /** The viewer's own seats, whose qualifying laps come before anyone else's. @type {number[]} */
  seats = [];

  get scene() {
    return this.line.at(-1)?.scene ?? NOTHING_YET;
  }

  /** Online, several laps are driven at once, and the board shows one. @param {number} lap its seat */
  follows(lap) {
    const { turn, cars, drivers } = this.scene;
    if (drivers[lap] !== "person") return false;
    return turn === null || turn === lap || this.seats.includes(lap) || Boolean(cars[turn].timing?.over);
  }

  /** @param {Frame} frame */
  add({ events: all, cars, changes, lap }) {
    const offStage =
      lap !== null && !race.trial && (race.online ? !this.follows(lap) : this.scene.drivers[lap] !== "person");
    const scene = { ...this.scene, ...changes, frame: this.seen, cars: Object.assign([...this.scene.cars], cars) };
    // A given grid is lined up anew whenever a seat changes hands. It is news only at the start.
    const told = scene.stage === "lobby" ? all.filter(({ type }) => type !== "grid") : all;
    const events = this.scene.stage === "race" ? withPasses(told, this.scene, scene) : told;
    if (scene.stage === "race" && this.scene.stage !== "race") scene.grid = scene.order;
    // Seats that nobody took are dropped at the start.
    scene.cars.length = scene.order.length;
    const unseen = offStage && race.online;
    if (lap !== null && !unseen && scene.turn !== lap) Object.assign(scene, { turn: lap, roll: null, trails: {} });
    for (const event of events) if (!unseen || event.type === "grid") this.follow(event, scene);
    if (scene.stage === "qualifying" && scene.turn !== null) scene.round = scene.cars[scene.turn].timing?.round ?? 0;
    const moment = { number: this.seen++, events, scene, offStage };
    this.line.push(moment);
    return moment;
  }

  /** Keeps what no frame states: whose turn it is, the last roll, and each car's last move. @param {RaceEvent} event @param {Scene} scene */
  follow(event, scene) {
    scene.roll = rollIn(event) ?? scene.roll;
    if (event.type === "turn")
      Object.assign(scene, { turn: event.car, chased: scene.order.slice(0, scene.order.indexOf(event.car)) });
    if (event.type === "overtake") scene.chased = scene.chased.filter((seat) => !event.passed.includes(seat));
    if (event.type === "grid") Object.assign(scene, { turn: null, trails: {} });
    if (event.type === "flag") scene.turn = null;
    if (event.type === "move") {
      const earlier = ["tow", "pit_exit"].includes(event.cause) ? (scene.trails[event.car] ?? []) : [];
      scene.trails = { ...scene.trails, [event.car]: [...earlier, ...event.path] };
    }
    if (event.type === "take_back" || event.type === "rewind") {
      const { turn, roll, trails, chased } = this.line.findLast((moment) => moment.number <= event.to)?.scene ?? scene;
      Object.assign(scene, { turn, roll, trails, chased });
      // What was said, and that something was undone, is not itself undone.
      this.line = this.line.filter((moment) => moment.number <= event.to || has(moment, "chat", "rewind", "pause"));
    }
  }
}
