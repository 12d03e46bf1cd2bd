/** Changes to a layout that touch more than one field. Each alters the layout that it is given. */
import { boxAround } from "../lib/camera.js";
import { embedded } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { separation, wrap } from "./track.js";

/** @typedef {import("./track.js").Track} Track */

/** @type {EditorData} */
export const data = embedded("data");
export const MOST_CORNERS = 24;
/** The line has 13 straight cells before it and 3 after, so turning round moves it by the difference. */
const GRID_CELLS = 10;

/** @param {number} value */
export const tidy = (value) => Math.round(value * 10) / 10;

/** @param {LayoutCorner} corner */
export const cellsOf = (corner) => corner.cells ?? data.usual_cells[corner.stops];

/** @param {string} side */
export const otherSide = (side) => (side === "left" ? "right" : "left");

/** @param {Layout} layout @param {(place: number) => number} moved */
function renumber(layout, moved) {
  const place = (/** @type {number} */ old) => wrap(Math.round(moved(old) * 1000), layout.points.length * 1000) / 1000;
  layout.line = place(layout.line);
  layout.over &&= layout.over.map(place);
  for (const corner of layout.corners) corner.at = place(corner.at);
}

/** @param {Layout} layout @param {number} index the side that leaves this point */
export function halfway({ points }, index) {
  const [from, to] = [points[index], points[(index + 1) % points.length]];
  return [tidy((from[0] + to[0]) / 2), tidy((from[1] + to[1]) / 2)];
}

/** @param {Layout} layout @param {number} after */
export function addPoint(layout, after) {
  layout.points.splice(after + 1, 0, halfway(layout, after));
  renumber(layout, (place) => place + Math.min(Math.max(place - after, 0), 1));
}

/** @param {Layout} layout @param {number} index */
export function removePoint(layout, index) {
  const { points } = layout;
  const size = points.length;
  const [before, after] = [-1, 1].map((side) => separation(points[index], points[wrap(index + side, size)]));
  const share = before / (before + after || 1);
  points.splice(index, 1);
  renumber(layout, (place) => {
    const past = wrap(place - (index - 1), size);
    return index - 1 + (past < 1 ? past * share : past < 2 ? share + (past - 1) * (1 - share) : past - 1);
  });
}

/**
 * The points once one is moved. Those within `reach` along the line follow it, the nearer the more.
 * @param {number[][]} points @param {number} index @param {number[]} by @param {number} reach
 */
export function pulled(points, index, [dx, dy], reach) {
  const shares = points.map((_point, n) => Number(n === index));
  for (const way of [-1, 1]) {
    for (let [n, far] = [index, 0]; ; ) {
      const next = wrap(n + way, points.length);
      far += separation(points[n], points[next]);
      if (far >= reach || next === index) break;
      shares[next] = Math.max(shares[next], (1 + Math.cos((Math.PI * far) / reach)) / 2);
      n = next;
    }
  }
  return points.map((point, n) =>
    shares[n] ? [tidy(point[0] + dx * shares[n]), tidy(point[1] + dy * shares[n]), ...point.slice(2)] : point,
  );
}

/** @param {Layout} layout @param {Track} track */
export function reverse(layout, track) {
  layout.line = track.along(layout.line, -GRID_CELLS);
  layout.points.reverse();
  layout.corners.reverse();
  renumber(layout, (place) => layout.points.length - 1 - place);
  layout.pit_side = otherSide(layout.pit_side);
  for (const corner of layout.corners) corner.inside &&= otherSide(corner.inside);
}

/** Gives the new corner's index, in driving order. @param {Layout} layout @param {number} at */
export function addCorner(layout, at) {
  const { corners, line, points } = layout;
  let n = corners.length + 1;
  while (corners.some(({ name }) => name === _("Turn {n}", { n }))) n++;
  const corner = { name: _("Turn {n}", { n }), at, stops: 1 };
  corners.push(corner);
  corners.sort((a, b) => wrap(a.at - line, points.length) - wrap(b.at - line, points.length));
  return corners.indexOf(corner);
}

/** The corners that still go by a number, each with the name that its turn in the lap gives it. @param {Layout} layout */
function numbered({ corners, line, points }) {
  return [...corners]
    .sort((a, b) => wrap(a.at - line, points.length) - wrap(b.at - line, points.length))
    .flatMap((corner, index) => {
      const n = Number(corner.name.match(/\d+/)?.[0]);
      // The command line names them in English.
      const plain = n && [`Turn ${n}`, _("Turn {n}", { n })].includes(corner.name);
      return plain ? [{ corner, inStep: n === index + 1, name: _("Turn {n}", { n: index + 1 }) }] : [];
    });
}

/**
 * Keeps Turn 1, Turn 2… in driving order as corners come, go and move, unless they had a numbering of their own.
 * @param {Layout} layout @param {Layout} before
 */
export function recount(layout, before) {
  const [was, is] = [before, layout].map(({ line, corners }) => String([line, corners.map(({ at }) => at)]));
  if (was === is || !numbered(before).every(({ inStep }) => inStep)) return;
  for (const { corner, name } of numbered(layout)) corner.name = name;
}

/** The place with most room for another corner. @param {Layout} layout @param {Track} track */
export function roomiest(layout, track) {
  const taken = layout.corners.map((corner) => [track.distance(corner.at), cellsOf(corner) / 2]);
  taken.push([track.distance(layout.line) - GRID_CELLS / 2, GRID_CELLS]);
  const room = Array.from({ length: layout.lap }, (_none, cell) =>
    Math.min(...taken.map(([middle, half]) => track.between(cell, middle) - half)),
  );
  return track.at(room.indexOf(Math.max(...room))).place;
}

/**
 * Moves and scales a layout so that what filled one box fills another.
 * @param {Layout} layout @param {number[][]} from @param {number[][]} onto
 */
export function refit(layout, from, onto) {
  const [old, box] = [boxAround(from, 0), boxAround(onto, 0)];
  const [was, is] = [old, box].map(({ left, top, right, bottom }) => Math.hypot(right - left, bottom - top));
  const scale = is / was;
  const moved = (/** @type {number[]} */ [x, y, ...radius]) => [
    tidy((x - (old.left + old.right) / 2) * scale + (box.left + box.right) / 2),
    tidy((y - (old.top + old.bottom) / 2) * scale + (box.top + box.bottom) / 2),
    ...radius.map((each) => Math.max(tidy(each * scale), 0.1)),
  ];
  layout.points = layout.points.map(moved);
  layout.scenery.water = layout.scenery.water.map(moved).map(([x, y]) => [x, y]);
}

/** Something to drag into shape, for those who would rather not draw. @param {string} name @returns {Layout} */
export const plainLoop = (name) => ({
  format: 1,
  name,
  lap: 120,
  points: [
    [1250, 150, 150],
    [1250, 750, 150],
    [150, 750, 150],
    [150, 150, 150],
  ],
  line: 3.6,
  pit_side: "right",
  corners: [0, 1, 2, 3].map((at) => ({ name: _("Turn {n}", { n: at + 1 }), at, stops: 1 + (at % 2) })),
  weather: { rain: 3, changeable: 8 },
  scenery: { theme: "park", water: [] },
});
