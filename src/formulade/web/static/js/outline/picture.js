/** Draws a lap over the other lines of its file. */
import { svg } from "../lib/dom.js";

/** @typedef {number[][]} Points */

const ARROWS = 9;

/** @param {Points} points */
const pathOf = (points) => `M${points.join(" ")}`;

/** The box round a lap, with a margin. @param {Points} points */
function frame(points) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [width, height] = [Math.max(...xs) - left, Math.max(...ys) - top];
  const margin = 0.06 * Math.max(width, height);
  return [left - margin, top - margin, width + 2 * margin, height + 2 * margin].join(" ");
}

/** The share of the lap at which it passes nearest to a place. @param {Points} points @param {{x: number, y: number}} place */
export function shareNearest(points, place) {
  const distances = points.map(([x, y]) => Math.hypot(x - place.x, y - place.y));
  return distances.indexOf(Math.min(...distances)) / points.length;
}

/** @param {Points} points */
export const thumbnail = (points) =>
  svg("svg", { viewBox: frame(points), "aria-hidden": "true" }, svg("path", { class: "lap", d: `${pathOf(points)}Z` }));

/**
 * @param {SVGSVGElement} picture @param {Points[]} lines @param {Points} points
 * @param {{start: number, reversed: boolean}} driven `start` is a share of the lap
 */
export function drawLap(picture, lines, points, { start, reversed }) {
  picture.setAttribute("viewBox", frame(points));
  const pixel = 1 / (picture.getScreenCTM()?.a || 1);
  /** @param {number} share @param {string} kind @param {string} d */
  const mark = (share, kind, d) => {
    const index = Math.round(share * points.length);
    const [[x, y], [nextX, nextY]] = [index, index + 2].map((place) => points[place % points.length]);
    const heading = (Math.atan2(nextY - y, nextX - x) * 180) / Math.PI + (reversed ? 180 : 0);
    return svg("path", { class: kind, d, transform: `translate(${x} ${y}) rotate(${heading}) scale(${pixel})` });
  };
  picture.replaceChildren(
    svg("path", { class: "others", d: lines.map(pathOf).join("") }),
    svg("path", { class: "lap", d: `${pathOf(points)}Z` }),
    ...Array.from({ length: ARROWS }, (_unused, n) => mark(start + (n + 0.5) / ARROWS, "arrow", "M-6-7 8 0-6 7-3 0Z")),
    mark(start, "start", "M-3-12h6v24h-6Z"),
  );
}
