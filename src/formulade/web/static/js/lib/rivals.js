/** Seats the cast of computer drivers in a form's list of cars. Cars that the user has named are left alone. */
import { change, isBot } from "./pairs.js";
import { LEVELS } from "./words.js";

/** @typedef {import("./pairs.js").Pairable & { colour: string }} Painted */

const ALIKE = 80;

/** @param {string} one @param {string} other both as #rrggbb */
const distance = (one, other) =>
  Math.hypot(...[1, 3, 5].map((at) => Number(`0x${one.slice(at, at + 2)}`) - Number(`0x${other.slice(at, at + 2)}`)));

/** @param {Painted[]} cars @param {string} name */
const isCalled = (cars, name) => cars.some((car) => car.name.trim().toLowerCase() === name.toLowerCase());

/** @template {Painted} T */
export class Cast {
  /** @param {Rival[]} rivals @param {T[]} cars which it edits in place */
  constructor(rivals, cars) {
    this.rivals = rivals;
    this.cars = cars;
  }

  /** The rival whose name a car has. @param {Painted} car */
  named(car) {
    return this.rivals.find(({ name }) => name === car.name);
  }

  /** Each of these cars keeps out one colour that could be mistaken for its own. @param {Painted[]} cars */
  coloursUnlike(cars) {
    const free = new Set(this.rivals.map(({ colour }) => colour));
    for (const { colour } of cars.filter(({ second }) => !second)) {
      const alike = [...free].filter((each) => distance(each, colour) < ALIKE);
      free.delete(alike.sort((a, b) => distance(a, colour) - distance(b, colour))[0]);
    }
    return free;
  }

  /** Who is free to join: at that level if possible, then in a colour that is free, then in the `liked` one.
   * @param {string} level @param {Painted[]} beside @param {string} [liked] */
  choose(level, beside = this.cars, liked = "") {
    const free = this.coloursUnlike(beside);
    const cost = (/** @type {Rival} */ { driver, colour }) =>
      (free.has(colour) ? 0 : 100) + 2 * Math.abs(LEVELS.indexOf(driver) - LEVELS.indexOf(level)) + +(colour !== liked);
    const [rival] = this.rivals.filter(({ name }) => !isCalled(beside, name)).sort((a, b) => cost(a) - cost(b));
    return rival && { ...rival, colour: free.has(rival.colour) ? rival.colour : undefined };
  }

  /** Gives a bot's car to the rival of its level. A colour that the user chose stays. @param {T} car */
  seat(car) {
    const was = this.named(car);
    const others = this.cars.filter((other) => other !== car);
    const rival = this.choose(car.driver, others, was?.colour ?? car.colour);
    if (!rival) return;
    if (rival.colour && (!was || was.colour === car.colour)) change(this.cars, car, "colour", rival.colour);
    change(this.cars, car, "name", rival.name);
    return rival;
  }

  /** Replaces the rivals whose name or colour someone else has taken, and gives their cars.
   * @param {(car: T) => boolean} [mayGo] */
  makeWay(mayGo = () => true) {
    const rivals = this.cars.filter((car) => isBot(car) && this.named(car)?.colour === car.colour && mayGo(car));
    const others = this.cars.filter((car) => !rivals.includes(car));
    const free = this.coloursUnlike(others);
    const going = rivals.filter(({ name, colour }) => !free.has(colour) || isCalled(others, name));
    for (const car of going) change(this.cars, car, "driver", this.seat(car)?.driver ?? car.driver);
    return going;
  }
}
