/** The destinations on the board. It is told what they are and what they cost, and knows no rule. */
import { classes, fill, sprite, svg } from "../lib/dom.js";
import { pointsOf, poseOf, race } from "./race-data.js";

/** @param {MoveOption} option */
function face({ cost, spins, finishes, box, stop }) {
  const parts = Object.entries(cost);
  if (!parts.length) {
    const name = (finishes && "finish") || (spins && "spin") || (box && "box") || (stop && "corner") || "free";
    return [sprite(name, { x: -5, y: -5, width: 10, height: 10 })];
  }
  const size = parts.length > 1 ? 5.6 : 7;
  return parts.flatMap(([part, n], row) => {
    const y = (row - (parts.length - 1) / 2) * 6.2;
    const digits = size * (n > 9 ? 0.95 : 1.3);
    return [
      sprite(part, { x: -size - 0.1, y: y - size / 2, width: size, height: size }),
      svg("text", { x: size / 2, y: y + digits * 0.36, "font-size": digits }, n),
    ];
  });
}

export class Markers {
  /** @type {Map<MoveOption, SVGElement>} */
  marked = new Map();

  /** @param {SVGElement} under a layer below the cars @param {SVGElement} over one above them */
  constructor(under, over) {
    this.under = under;
    this.over = over;
  }

  /** @param {MoveOption[]} options */
  offer(options) {
    this.marked = new Map(
      options.map((option) => {
        const [[x, y], free] = [poseOf(option.move), option.free];
        const { outline, under = false } = race.cells[option.move];
        const marker = svg(
          "g",
          {
            class: classes({ marker: true, free, spins: option.spins, redlined: option.redlined, under }),
            "data-cell": option.move,
          },
          svg("polygon", { points: outline }),
          svg("g", { transform: `translate(${x} ${y})` }, svg("circle", { r: 8.2 }), ...face(option)),
        );
        return [option, marker];
      }),
    );
    fill(this.over, ...this.marked.values());
    fill(this.under);
    this.over.parentElement?.classList.toggle("choosing", options.length > 0);
  }

  /** Shows one destination's path. @param {MoveOption | null} chosen */
  trace(chosen) {
    for (const [option, marker] of this.marked) marker.classList.toggle("chosen", option === chosen);
    fill(this.under, chosen && svg("polyline", { class: "route", points: pointsOf(chosen.path) }));
  }

  /** Tints the cells where a gear's rolls may end. @param {Record<string, boolean>} cells */
  tint(cells) {
    const tinted = Object.entries(cells).map(([cell, free]) =>
      svg("polygon", { class: classes({ reach: true, free }), points: race.cells[cell].outline }),
    );
    fill(this.under, ...tinted);
  }

  /** The destination whose cell holds a point, or else the nearest within `radius`. @param {number[]} at @param {number} radius */
  nearest([x, y], radius) {
    const distance = (/** @type {MoveOption} */ { move }) => Math.hypot(poseOf(move)[0] - x, poseOf(move)[1] - y);
    const options = [...this.marked.keys()].sort((a, b) => distance(a) - distance(b));
    const holds = (/** @type {MoveOption} */ option) =>
      this.marked.get(option)?.querySelector("polygon")?.isPointInFill(new DOMPoint(x, y));
    return options.find(holds) ?? options.find((option) => distance(option) < radius) ?? null;
  }
}
