/** The game's own words. */
import { _, language, ngettext } from "./i18n.js";

/** @type {Record<string, string>} */
export const PARTS = {
  tyres: _("Tyres"),
  brakes: _("Brakes"),
  fuel: _("Fuel"),
  chassis: _("Chassis"),
  engine: _("Engine"),
  suspension: _("Suspension"),
  pool: _("Wear points"),
};

/** @type {Record<string, (n: number) => string>} */
const AMOUNTS = {
  tyres: (n) => ngettext("{n} tyre", "{n} tyres", n),
  brakes: (n) => ngettext("{n} brake", "{n} brakes", n),
  fuel: (n) => _("{n} fuel", { n }),
  chassis: (n) => _("{n} chassis", { n }),
  engine: (n) => _("{n} engine", { n }),
  suspension: (n) => _("{n} suspension", { n }),
  pool: (n) => ngettext("{n} point", "{n} points", n),
};

/** @type {Record<string, string>} */
export const COMPOUNDS = { hard: _("Hard"), soft: _("Soft"), wet: _("Wet") };

/** @type {Record<string, string>} */
export const WEATHER = { sun: _("Sun"), changeable: _("Changeable"), rain: _("Rain") };

export const GEARS = [_("Standing"), _("1st"), _("2nd"), _("3rd"), _("4th"), _("5th"), _("6th")];
/** @type {Record<string, string>} */
export const LANES = {
  left: _("Left"),
  middle_left: _("Middle left"),
  middle: _("Middle"),
  middle_right: _("Middle right"),
  right: _("Right"),
  only: _("Single lane"),
  pits: _("Pits"),
};

/** @param {Points} points @param {string} [sign] */
export const pointsInWords = (points, sign = "−") =>
  Object.entries(points)
    .map(([part, n]) => sign + AMOUNTS[part](n))
    .join(", ");

/** @param {Points} points */
export const total = (points) => Object.values(points).reduce((sum, n) => sum + n, 0);

const PERCENT = new Intl.NumberFormat(language, { style: "percent" });

/** It says 0% or 100% only of what is certain. @param {number} chance */
export function percent(chance) {
  const [least, certain] = [0.01, 0.00005];
  if (chance > certain && chance < least) return `<${PERCENT.format(least)}`;
  return chance > 1 - least && chance < 1 - certain ? `>${PERCENT.format(1 - least)}` : PERCENT.format(chance);
}

/** Rounded to whole percents that add up to 100. At a tie, the later is rounded up. @param {number[]} chances */
export function inWholePercents(chances) {
  const exact = chances.map((chance) => Math.round(1e6 * chance) / 1e4);
  const spare = Math.round(exact.reduce((sum, n) => sum + (n % 1), 0));
  const rest = (/** @type {number} */ n) => Math.round(1e4 * (exact[n] % 1));
  const raised = [...exact.keys()].sort((a, b) => rest(b) - rest(a) || b - a).slice(0, spare);
  return exact.map((n, index) => (Math.floor(n) + Number(raised.includes(index))) / 100);
}

/** @param {number} n */
export const cellsInWords = (n) => ngettext("{n} cell", "{n} cells", n);

/** @param {string} driver */
export function driverInWords(driver) {
  /** @type {Record<string, string>} */
  const levels = {
    rookie: _("Rookie"),
    amateur: _("Amateur"),
    club: _("Club"),
    pro: _("Pro"),
    champion: _("Champion"),
    legend: _("Legend"),
  };
  return { person: _("Person"), guest: _("Guest"), ...levels }[driver] ?? driver;
}

/** The bots' levels, weakest first. */
export const LEVELS = ["rookie", "amateur", "club", "pro", "champion", "legend"];

/** The level that a new bot starts at. */
export const USUAL_BOT = "amateur";

const LONGEST_LABEL = 12;

/** A name cut to fit on a drawing, where text can't be clipped for us. @param {string} name */
export function shortened(name) {
  const letters = [...name];
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : name;
}
