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

/** Gives a test for whether a point is on a corner's sign. @param {HTMLElement} frame */
export function flagFinder(frame) {
  /** @type {DOMRect[] | undefined} */
  let boxes;
  return (/** @type {number[]} */ [x, y]) => {
    boxes ??= [...frame.querySelectorAll("[data-flag]")].map((flag) => /** @type {SVGGElement} */ (flag).getBBox());
    return boxes.some((box) => x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height);
  };
}
