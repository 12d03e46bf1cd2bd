/** A centre line being drawn, freehand or point by point. Each press adds a stroke: a click's has one point. */
import { call } from "../lib/api.js";
import { refit, tidy } from "./edits.js";
import { separation, Track } from "./track.js";

const CLOSING_PIXELS = 28;
const STEP_PIXELS = 5;
const SAMPLES = 600;

/** Evenly spaced, so that a few clicks and a slow hand describe a loop alike. @param {number[][]} points */
function evenly(points) {
  const sides = points.map((from, n) => [from, points[(n + 1) % points.length]]);
  const step = sides.reduce((sum, [from, to]) => sum + separation(from, to), 0) / SAMPLES;
  return sides.flatMap(([from, to]) => {
    const length = Math.ceil(separation(from, to) / step);
    return Array.from({ length }, (_none, n) => from.map((start, axis) => start + ((to[axis] - start) * n) / length));
  });
}

/** @param {number[][]} stroke @param {number[]} spot @param {number} zoom */
export const extended = (stroke, spot, zoom) =>
  stroke.length && separation(stroke[stroke.length - 1], spot) * zoom <= STEP_PIXELS
    ? stroke
    : [...stroke, spot.map(tidy)];

/** Whether it has gone away and come back. @param {number[][]} points @param {number} zoom */
export function isClosed(points, zoom) {
  const away = points.map((point) => separation(point, points[0]) * zoom);
  return away.length > 3 && away[away.length - 1] < CLOSING_PIXELS && Math.max(...away) > 2 * CLOSING_PIXELS;
}

/** The server's layout of it, lying where it was drawn. @param {number[][]} points @param {string} name @returns {Promise<Layout>} */
export async function fitted(points, name) {
  const layout = await call("POST", "/api/outlines/fit", { name, points: evenly(points) });
  refit(layout, new Track(await call("POST", "/api/circuits/draft", layout), layout).spots, points);
  return layout;
}
