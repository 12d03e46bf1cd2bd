/** A worse answer and a better one, marked on the board. */
import { svg } from "../lib/dom.js";
import { pointsOf, poseOf } from "./race-data.js";

/** The cells to mark, with the words on each. @param {Facts} facts @param {string} sign @returns {[string, string][]} */
function endsOf(facts, sign) {
  if (facts.kind === "move") return [[facts.path[facts.path.length - 1], sign]];
  if (facts.kind === "pit") return [];
  // Of the rolls that end on one cell, the lowest is the one that needs no brakes.
  const lowestLast = Object.entries(facts.ends).reverse();
  return [...new Map(lowestLast.map(([roll, cell]) => [cell, roll]))];
}

/** @param {Facts} facts @param {string} side */
const pathOf = (facts, side) => facts.kind === "move" && svg("polyline", { class: side, points: pointsOf(facts.path) });

/** @param {[string, string][]} ends @param {string} side @param {[string, string][]} others @param {number} aside */
function discs(ends, side, others, aside) {
  return ends.map(([cell, words]) => {
    const [x, y] = poseOf(cell);
    const shift = others.some(([other]) => other === cell) ? aside : 0;
    return svg(
      "g",
      { class: `end ${side}`, "data-cell": cell, transform: `translate(${x + shift} ${y + shift})` },
      svg("circle", { r: 7.5 }),
      svg("text", { y: 3 }, words),
    );
  });
}

/** The paths lie under the cars, and the ends over them. @param {Facts} made @param {Facts} better */
export function comparison(made, better) {
  const [worse, best] = [endsOf(made, "✕"), endsOf(better, "★")];
  const driven = [made, better].flatMap((facts) => (facts.kind === "move" ? facts.path : []));
  return {
    paths: [pathOf(better, "better"), pathOf(made, "made")],
    ends: [...discs(worse, "made", best, -4.5), ...discs(best, "better", worse, 4.5)],
    cells: [...driven, ...[...worse, ...best].map(([cell]) => cell)],
  };
}
