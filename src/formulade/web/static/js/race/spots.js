/** What lies at a point of the board. */
import { race } from "./race-data.js";

/** No cell reaches further than this from its centre. */
const WIDEST_CELL = 60;
const cells = Object.entries(race.cells);
const canvas = document.createElement("canvas").getContext("2d");

/** At a bridge, the upper one. @param {number[]} at */
export function cellAt([x, y]) {
  const found = cells.filter(
    ([, { pose, outline }]) =>
      Math.hypot(pose[0] - x, pose[1] - y) < WIDEST_CELL && canvas?.isPointInPath(new Path2D(`M${outline}Z`), x, y),
  );
  return (found.find(([, { under }]) => !under) ?? found[0])?.[0] ?? null;
}

/** Gives a test for whether a point is on a corner's sign. @param {HTMLElement} frame still holding the server's picture */
export function flagFinder(frame) {
  const boxes = [...frame.querySelectorAll("[data-flag]")].map((flag) =>
    String(flag.getAttribute("data-flag")).split(" ").map(Number),
  );
  return (/** @type {number[]} */ [x, y]) =>
    !frame.matches(".on-picture") &&
    boxes.some(([left, top, right, bottom]) => x >= left && x <= right && y >= top && y <= bottom);
}
