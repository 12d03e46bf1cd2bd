/** Draws the points chart. */
import { lineChart } from "../lib/chart.js";
import { embedded } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { shortened } from "../lib/words.js";

/** @type {{ rounds: number[], series: import("../lib/chart.js").Series[] }} */
const { rounds, series } = embedded("data");

const values = series.flatMap((each) => each.values);
const [least, most] = [values.reduce((a, b) => Math.min(a, b), 0), values.reduce((a, b) => Math.max(a, b), 1)];
const rough = Math.max((most - least) / 5, 1);
const power = 10 ** Math.floor(Math.log10(rough));
const step = power * ([1, 2, 5].find((n) => n * power >= rough) ?? 10);
const [bottom, top] = [Math.floor(least / step) * step, Math.ceil(most / step) * step];
const ticks = Array.from({ length: (top - bottom) / step + 1 }, (_tick, n) => bottom + n * step);

/** When names are too long for the chart, it uses the surnames that nobody shares. @param {string} name */
function brief(name) {
  const last = (/** @type {string} */ words) => words.slice(words.lastIndexOf(" ") + 1);
  const shared = series.some((other) => other.name !== name && last(other.name) === last(name));
  return shared || series.every((each) => shortened(each.name) === each.name) ? name : last(name);
}

document.getElementById("chart")?.append(
  lineChart(
    series.map((each, n) => ({ ...each, name: brief(each.name), starred: n === 0 })),
    { label: _("Points, round by round"), steps: ["", ...rounds.map(String)], top, bottom, ticks },
  ),
);
