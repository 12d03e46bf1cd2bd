/** Roughly how long a race takes. docs/measurements.md has the runs that these figures are fitted to. */
import { _, language } from "../lib/i18n.js";

/** @typedef {{ rounds: number, people: number }} Size */

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];
const [SECONDS_A_TURN, SECONDS_FOR_THE_BOTS] = [10, 3];

/** @param {{ cells: number, stops: number }} circuit @param {number} laps */
export const roundsOf = ({ cells, stops }, laps) => 2 + laps * (cells / 19 + 0.85 * stops);

/** In the seconds of people who are all at their screens. @param {Size} size */
const atOneSitting = ({ rounds, people }) => rounds * (people * SECONDS_A_TURN + SECONDS_FOR_THE_BOTS);

/** How often each must look in. With orders a visit plays more than a round, but less so in a large field. @param {Size} size */
const visits = ({ rounds, people }) => (1.1 * rounds * (people - 0.5)) / (people + 2.7);

/** @param {number} seconds */
function roughly(seconds) {
  const say = (/** @type {number} */ n, /** @type {string} */ unit) =>
    n.toLocaleString(language, { style: "unit", unit, unitDisplay: "long" });
  if (seconds < 1.75 * HOUR) return say(5 * Math.max(Math.round(seconds / (5 * MINUTE)), 1), "minute");
  if (seconds < 2 * DAY) return say(Math.round(seconds / HOUR), "hour");
  return seconds < 70 * DAY ? say(Math.round(seconds / DAY), "day") : say(Math.round(seconds / (30.4 * DAY)), "month");
}

/** @param {Size} size */
export const sittingInWords = (size) =>
  _("About {rounds} rounds, or {time}.", { rounds: Math.round(size.rounds), time: roughly(atOneSitting(size)) });

/** @param {import("./words.js").Clock} clock @param {Size} size */
export function lengthInWords({ turn_seconds, round_clock }, size) {
  const live = roughly(atOneSitting(size));
  if (!turn_seconds && !round_clock)
    return _("About {live} if you all play together, or {usual} if everyone looks in once a day.", {
      live,
      usual: roughly(visits(size) * DAY),
    });
  const limit = round_clock ? DAY : Number(turn_seconds);
  if (limit < HOUR) return _("About {live}, with everyone at their screens.", { live });
  const week = round_clock?.skip_weekends ? 7 / 5 : 1;
  const [usual, slow] = [roughly(visits(size) * Math.min(limit, DAY) * week), roughly(size.rounds * limit * week)];
  return limit < DAY
    ? _("About {usual} if everyone looks in that often, or {slow} if someone is always late.", { usual, slow })
    : _("About {usual} if everyone looks in once a day, or {slow} if someone is always late.", { usual, slow });
}
