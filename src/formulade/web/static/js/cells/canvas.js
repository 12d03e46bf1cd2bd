/** Draws a board's cells, arrows and marks over its picture, as a few long paths, which repaint quickly. */
import { pin } from "../editor/canvas.js";
import { byId, classes, fill, svg } from "../lib/dom.js";
import { ngettext } from "../lib/i18n.js";
import { cellOf, cellsOfCorner } from "./edits.js";
import { across, distance, least, mean, minus, plus, times, unit } from "./geometry.js";

/** @typedef {import("./work.js").Work} Work */

const COMPASS = [...Array(12).keys()].map((n) => [Math.cos((n * Math.PI) / 6), Math.sin((n * Math.PI) / 6)]);

/** @param {number[][]} points */
export const line = (points) => `M${points.map(([x, y]) => `${x.toFixed(2)},${y.toFixed(2)}`).join(" ")}`;

/** @param {number[][][]} outlines @param {string} look */
export const shapes = (outlines, look) =>
  svg("path", { class: look, d: outlines.map((each) => `${line(each)}Z`).join("") });

/** It stops short of both centres, so that the board's own painted arrows show. @param {number[]} from @param {number[]} to @param {number} step */
export function arrow(from, to, step) {
  const way = unit(minus(to, from));
  const [tail, tip] = [plus(from, times(way, step / 4)), minus(to, times(way, step / 4))];
  const [back, wing] = [minus(tip, times(way, step / 7)), times(across(way), step / 12)];
  return line([tail, tip]) + line([plus(back, wing), tip, minus(back, wing)]);
}

/** @param {BoardPicture | null} picture */
export function showPicture(picture) {
  const image = byId("picture");
  image.toggleAttribute("hidden", !picture);
  byId("canvas").classList.toggle("pictured", !!picture);
  if (!picture || image.getAttribute("href") === picture.url) return;
  for (const [name, value] of Object.entries({ href: picture.url, width: picture.width, height: picture.height }))
    image.setAttribute(name, String(value));
}

/** @param {Work} work */
function ground({ graph, check, shapeOf }) {
  /** @type {Record<string, number[][][]>} */
  const looks = {};
  for (const cell of graph.cells) {
    const lane = cell.pit ? "pit" : (cell.lane ?? check.cells[cell.id]?.lane ?? "none");
    const look = classes({ [`lane-${lane}`]: true, bend: cell.corner });
    looks[look] ??= [];
    looks[look].push(shapeOf(cell));
  }
  return Object.keys(looks)
    .sort((a, b) => Number(a.includes("bend")) - Number(b.includes("bend")))
    .map((look) => shapes(looks[look], look));
}

/** @param {Work} work @param {(from: string, to: string) => boolean} wanted @param {string} look */
function arrows({ graph, step }, wanted, look) {
  const centres = new Map(graph.cells.map(({ id, centre }) => [id, centre]));
  const drawn = graph.cells.flatMap(({ id, centre, next }) =>
    next.filter((to) => wanted(id, to)).map((to) => arrow(centre, centres.get(to) ?? centre, step)),
  );
  return ["halo", look].map((each) => svg("path", { class: each, d: drawn.join("") }));
}

/** The grid's numbers, the boxes and the line. @param {Work} work */
function badges({ graph, check, step }) {
  const grid = check.grid.length === graph.grid.length ? check.grid : graph.grid;
  /** @param {string} id @param {string} look @param {string | number} text */
  const badge = (id, look, text) => {
    const [x, y] = cellOf(graph, id)?.centre ?? [];
    const transform = `translate(${x} ${y}) scale(${step / 40})`;
    return (
      x !== undefined &&
      svg("g", { class: `badge ${look}`, transform }, svg("circle", { r: 9 }), svg("text", { y: 4 }, text))
    );
  };
  return [
    ...graph.cells.filter(({ first }) => first).map(({ id }) => badge(id, "first", "⚑")),
    ...grid.map((id, n) => badge(id, "slot", n + 1)),
    ...graph.boxes.map((id) => badge(id, "box", "P")),
  ];
}

/** Each corner's stops and its ways, as its printed flag gives them, on clear ground beside it. @param {Work} work */
function flags({ graph, check, step, corner: chosen }) {
  const taken = graph.cells.map(({ centre }) => centre);
  return Object.entries(graph.corners).flatMap(([key, { stops }]) => {
    const centres = cellsOfCorner(graph, key).map(({ centre }) => centre);
    if (!centres.length) return [];
    const middle = least(centres, (centre) => distance(centre, mean(centres))) ?? centres[0];
    const spots = COMPASS.map((way) => plus(middle, times(way, 2.6 * step)));
    const spot = least(spots, (each) => -Math.min(...taken.map((other) => distance(other, each)))) ?? middle;
    taken.push(spot);
    const { longest, shortest } = check.corners[key] ?? {};
    const flag = pin(
      spot,
      { class: classes({ flag: true, chosen: key === chosen }) },
      svg("rect", { x: -27, y: -16, width: 54, height: 19, rx: 9 }),
      svg("text", { y: -2 }, ngettext("{n} stop", "{n} stops", stops)),
      !!longest && svg("text", { class: "ways", y: 18 }, `${longest} / ${shortest}`),
    );
    return [svg("path", { class: "pole", d: line([mean([middle, spot]), spot]) }), flag];
  });
}

/** @param {Work} work */
function faults({ check: { problems, doubts } }) {
  return [...problems, ...doubts].map(({ at }, n) => {
    const parts = [svg("circle", { r: 22 }), svg("circle", { class: "tag", r: 10, cx: 18, cy: -18 })];
    const look = classes({ fault: true, doubt: n >= problems.length });
    return at && pin(at, { class: look }, ...parts, svg("text", { x: 18, y: -13.5 }, n + 1));
  });
}

/** @type {unknown[]} */
let painted = [];

/** @param {Work} work @param {{ cursor: string | null, unsure: string[] }} pointed the keyboard's cell, and those that the walk asks about */
export function paint(work, { cursor, unsure }) {
  const { graph, check, corner, chosen, shapeOf } = work;
  showPicture(work.picture);
  if ([graph, check, corner].some((each, n) => each !== painted[n])) {
    painted = [graph, check, corner];
    fill(byId("board-cells"), ...ground(work));
    fill(byId("arrows"), ...arrows(work, () => true, "plain"));
    fill(byId("badges"), ...badges(work));
    fill(byId("marks"), ...flags(work), ...faults(work));
  }
  const lit = (/** @type {(cell: BareCell) => boolean} */ wanted, /** @type {string} */ look) =>
    shapes(graph.cells.filter(wanted).map(shapeOf), look);
  fill(
    byId("lit"),
    lit((cell) => !!corner && cell.corner === corner, "in-corner"),
    lit(({ id }) => unsure.includes(id), "unsure"),
    lit(({ id }) => id === chosen, "chosen"),
    lit(({ id }) => id === cursor && id !== chosen, "cursor"),
  );
  fill(
    byId("own-arrows"),
    ...arrows(work, (_from, to) => to === chosen, "inwards"),
    ...arrows(work, (from) => from === chosen, "outwards"),
  );
}
