import { svg } from "../lib/dom.js";
import { poseOf } from "./race-data.js";

/** Rings and stars the coach's destination, in place of any before it. @param {SVGElement} layer @param {string | null} cell */
export function markBest(layer, cell) {
  layer.querySelector(".recommendation")?.remove();
  if (!cell) return;
  const [x, y] = poseOf(cell);
  const star = svg("text", { x: 6.5, y: -3.5 }, "★");
  layer.append(
    svg(
      "g",
      { class: "recommendation", "data-cell": cell, transform: `translate(${x} ${y})` },
      svg("circle", { r: 10 }),
      star,
    ),
  );
}
