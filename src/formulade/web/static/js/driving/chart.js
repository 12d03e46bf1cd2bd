/** The driving rating from race to race, across a band for each level of bot. */
import { byId, embedded, svg } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { driverInWords } from "../lib/words.js";

const [WIDTH, HEIGHT, RIGHT, INSET] = [460, 280, 128, 14];
const ROOM_BELOW = 150;

/** @type {{ ratings: number[], places: Record<string, number>, top: number }} */
const { ratings, places, top } = embedded("driving-data");
const levels = Object.entries(places);
const bottom = Math.max(Math.min(...ratings, levels[0][1]) - ROOM_BELOW, 0);
const y = (/** @type {number} */ rating) => (HEIGHT * (top - rating)) / (top - bottom);
const x = (/** @type {number} */ n) =>
  INSET + (WIDTH - RIGHT - 2 * INSET) * (ratings.length > 1 ? n / (ratings.length - 1) : 0.5);

/** It has the ratings that are nearer to its level than to any other. */
const bands = levels.map(([level, place], n) => {
  const upper = y(levels[n + 1] ? (place + levels[n + 1][1]) / 2 : top);
  const lower = y(levels[n - 1] ? (place + levels[n - 1][1]) / 2 : bottom);
  const baseline = (n === levels.length - 1 ? Math.min(y(place), y(levels[n - 1][1]) - 15) : y(place)) + 4;
  return svg(
    "g",
    { class: "band" },
    svg("rect", { x: 0, y: upper, width: WIDTH - RIGHT, height: lower - upper }),
    svg("line", { x1: 0, x2: WIDTH - RIGHT, y1: upper, y2: upper }),
    svg("text", { class: "label", x: WIDTH - RIGHT + 6, y: baseline }, driverInWords(level)),
    svg("text", { x: WIDTH, y: baseline, "text-anchor": "end" }, place),
  );
});
const label = _("Your driving rating, race by race: {ratings}", { ratings: ratings.join(", ") });
byId("driving-chart").append(
  svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    ...bands,
    svg("polyline", { points: ratings.map((rating, n) => `${x(n)},${y(rating)}`).join(" ") }),
    ...ratings.map((rating, n) =>
      svg("circle", { cx: x(n), cy: y(rating), r: n === ratings.length - 1 ? 5 : 3 }, svg("title", {}, rating)),
    ),
  ),
);
