/** The race so far, as moments that each hold the whole scene, so that any of them can be shown at once. */

/** @type {Scene} */
const NOTHING_YET = {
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
};

/** The die that an event shows, if any. @param {RaceEvent} event @returns {Roll | null} */
export function rollIn(event) {
  if (event.roll === undefined) return null;
  const die = event.type === "roll" ? event.gear : 0;
  return { seat: event.car, die, value: event.roll, purpose: event.test ?? event.type };
}

/** A bot's qualifying lap is not sat through: only its time is told. @param {Moment} moment */
export const isOffStage = ({ scene: { stage, turn, drivers } }) =>
  stage === "qualifying" && turn !== null && drivers[turn] !== "person";

/** @param {Moment} moment */
export const newsOf = (moment) =>
  moment.events.filter(({ type }) => !isOffStage(moment) || ["lap_time", "driver"].includes(type));

export class Story {
  /** How many frames have come, taken back or not. */
  seen = 0;
  /** The moments that still stand. @type {Moment[]} */
  line = [];

  get scene() {
    return this.line.at(-1)?.scene ?? NOTHING_YET;
  }

  /** @param {Frame} frame */
  add({ events, cars, changes }) {
    const scene = { ...this.scene, ...changes, cars: Object.assign([...this.scene.cars], cars) };
    for (const event of events) {
      scene.roll = rollIn(event) ?? scene.roll;
      if (event.type === "turn") scene.turn = event.car;
      if (event.type === "qualifying_lap") Object.assign(scene, { turn: event.car, roll: null, trails: {} });
      if (event.type === "grid") Object.assign(scene, { turn: null, trails: {} });
      if (event.type === "flag") scene.turn = null;
      if (event.type === "move") {
        const earlier = ["tow", "pit_exit"].includes(event.cause) ? (scene.trails[event.car] ?? []) : [];
        scene.trails = { ...scene.trails, [event.car]: [...earlier, ...event.path] };
      }
      if (event.type === "take_back") {
        this.line = this.line.filter((moment) => moment.number <= event.to);
        const { turn, roll, trails } = this.scene;
        Object.assign(scene, { turn, roll, trails });
      }
    }
    const moment = { number: this.seen++, events, scene };
    this.line.push(moment);
    return moment;
  }
}
