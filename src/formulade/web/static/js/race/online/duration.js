import { language } from "../../lib/i18n.js";

/** Each unit, and its length in milliseconds. @type {[string, number][]} */
const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
  ["second", 1000],
];

/** In the largest unit of which there are two or more. @param {number} milliseconds */
export function durationInWords(milliseconds) {
  const [unit, size] = UNITS.find(([, size]) => milliseconds >= 2 * size) ?? UNITS[3];
  return Math.round(milliseconds / size).toLocaleString(language, { style: "unit", unit, unitDisplay: "long" });
}
