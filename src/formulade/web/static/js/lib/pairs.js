/** Two cars for one person. Seats, or a championship's drivers, that have the same `pair` are theirs. */

/** @typedef {{ name: string, driver: string, pair?: number | null, second?: boolean }} Pairable */
/** @typedef {"nobody" | "people" | "everyone"} WhoHasTwo */

const LONGEST_NAME = 40;

/** The same person's other car. @template {{ pair?: number | null }} T @param {T[]} cars @param {T} car */
export const mateOf = (cars, car) =>
  typeof car.pair === "number" ? cars.find((other) => other !== car && other.pair === car.pair) : undefined;

/** @param {{ driver: string }} car */
export const isBot = ({ driver }) => driver !== "person" && driver !== "guest";

/** @param {Pairable[]} cars @returns {WhoHasTwo} */
export function whoHasTwo(cars) {
  const seconds = cars.filter(({ second }) => second);
  return seconds.some(isBot) ? "everyone" : seconds.length ? "people" : "nobody";
}

/** @param {WhoHasTwo} who @param {Pairable} car */
export const getsTwo = (who, car) => who === "everyone" || (who === "people" && !isBot(car));

/** @param {string} first */
const secondName = (first) => `${[...first.trim()].slice(0, LONGEST_NAME - 3).join("")} II`;

/** Puts a copy after it, and gives that. @template {Pairable} T @param {T[]} cars @param {T} first */
export function addSecond(cars, first) {
  // At random, as others may be making pairs in the same championship.
  Object.assign(first, { pair: crypto.getRandomValues(new Uint32Array(1))[0], second: false });
  const second = { ...structuredClone(first), name: secondName(first.name), second: true };
  cars.splice(cars.indexOf(first) + 1, 0, second);
  return second;
}

/**
 * Changes a car. The second car shares all with the first but its name, which follows until it is given its own.
 * @template {Pairable} T @param {T[]} cars @param {T} car @param {keyof T & string} key @param {string} value
 */
export function change(cars, car, key, value) {
  const second = !car.second && mateOf(cars, car);
  if (second && key !== "name") Object.assign(second, { [key]: value });
  else if (second && second.name === secondName(car.name)) second.name = secondName(value);
  Object.assign(car, { [key]: value });
}
