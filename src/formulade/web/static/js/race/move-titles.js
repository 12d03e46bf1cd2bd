/** What a move is called. */
import { _ } from "../lib/i18n.js";
import { cellsInWords, LANES } from "../lib/words.js";
import { poseOf, race } from "./race-data.js";

/** @typedef {{ path: string[] }} Route */

const endOf = (/** @type {Route} */ { path }) => path[path.length - 1];
const laneOf = (/** @type {Route} */ move) => race.cells[endOf(move)].side;

/** Of two cells close by in one lane. @param {string} cell @param {string} other */
function isBeyond(cell, other) {
  const [[x, y, heading], [fromX, fromY, fromHeading]] = [poseOf(cell), poseOf(other)];
  const along = (/** @type {number} */ degrees) =>
    (x - fromX) * Math.cos((degrees * Math.PI) / 180) + (y - fromY) * Math.sin((degrees * Math.PI) / 180);
  return along(heading) + along(fromHeading) > 0;
}

/**
 * Lanes differ in length through a corner, so moves of one length may end on several cells of a lane.
 * @param {Route} move @param {Route[]} among the moves that it must be told from
 */
export function moveTitle(move, among) {
  if (move.path.length < 2) return _("Stay here");
  const title = `${LANES[laneOf(move)]}, ${cellsInWords(move.path.length - 1)}`;
  const alike = among.filter((other) => other.path.length === move.path.length && laneOf(other) === laneOf(move));
  const ends = [...new Set([...alike, move].map(endOf))].sort().sort((a, b) => (isBeyond(a, b) ? -1 : 1));
  if (ends.length < 2) return title;
  const beyond = ends.indexOf(endOf(move));
  if (!beyond) return _("{move} (furthest)", { move: title });
  if (beyond === ends.length - 1) return _("{move} (nearest)", { move: title });
  return _("{move} (no. {n})", { move: title, n: beyond + 1 });
}
