/** A straight of three lanes, named as `L0`, `M0`, `R0`, `L1`…, and a story to play on it. Import it before the modules. */
import { embedded } from "./page.js";

const LENGTH = 120;
export const NAMES = ["Ada", "Bruno", "Cleo", "Dino", "Elsa"];
const cells = [..."LMR"].flatMap((letter, lane) =>
  Array.from({ length: LENGTH }, (_, n) => [letter + n, { pose: [30 * n - (lane % 2) * 15, 20 * lane, 0], lane }]),
);
embedded.data = { online: false, cells: Object.fromEntries(cells), seats: NAMES.map((name) => ({ name })) };

export const load = (name) => import(`../../src/formulade/web/static/js/race/${name}.js`);
const { Story } = await load("story");

export const carAt = (cell, status = "racing") => ({ cell, status, gear: 3, distance: Number(cell.slice(1)) });

/** From one cell to another, changing lane at the first steps. */
export function pathOf(from, to) {
  const [start, end, lanes] = [Number(from.slice(1)), Number(to.slice(1)), [from, to].map(([l]) => "LMR".indexOf(l))];
  const laneAt = (n) => lanes[0] + Math.sign(lanes[1] - lanes[0]) * Math.min(n, Math.abs(lanes[1] - lanes[0]));
  return Array.from({ length: end - start + 1 }, (_, n) => "LMR"[laneAt(n)] + (start + n));
}

/** Ada, in seat 0, is the only person. */
export class Race extends Story {
  constructor(...starts) {
    super();
    const drivers = starts.map((_, seat) => (seat ? "club" : "person"));
    this.play([], { ...starts.map((cell) => carAt(cell)) }, { stage: "race", drivers });
  }

  /** The order is worked out as the engine would. */
  play(events, cars = {}, changes = {}) {
    const all = Object.assign([...this.scene.cars], cars);
    const rank = (seat) => (all[seat].status === "out" ? -1 : all[seat].distance);
    const order = [...all.keys()].sort((a, b) => rank(b) - rank(a));
    return this.add({ events, cars, changes: { order, ...changes }, lap: null });
  }

  /** A whole turn. It gives the moment of its move. */
  drive(car, to, more = {}, ...after) {
    this.play([{ type: "turn", car }]);
    const move = { type: "move", car, path: pathOf(this.scene.cars[car].cell, to), cause: "roll", cost: {}, ...more };
    return this.play([move, ...after], { [car]: carAt(to) });
  }

  retire(car) {
    return this.play([{ type: "out", car, reason: "engine" }], { [car]: carAt(this.scene.cars[car].cell, "out") });
  }
}
