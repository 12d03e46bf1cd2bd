/** Days are written 2027-03-04, and counted in UTC, where no clock change shortens one. */

const WEEK_MS = 7 * 86_400_000;

/** @param {string} day @param {number} ms */
const later = (day, ms) => new Date(Date.parse(day) + ms).toISOString().slice(0, 10);

/** @param {string} first @param {number} weeks between two @param {number} count */
export const everyFewWeeks = (first, weeks, count) =>
  Array.from({ length: count }, (_none, n) => later(first, n * weeks * WEEK_MS));

/** For a round that is added: it keeps the step of the last two. @param {{ date?: string, time?: string }[]} rounds */
export function nextStart(rounds) {
  const [before, last] = [rounds.at(-2)?.date ?? "", rounds.at(-1)];
  const step = Date.parse(last?.date ?? "") - Date.parse(before);
  return last?.date && step > 0 ? { date: later(last.date, step), time: last.time ?? "" } : { date: "", time: "" };
}
