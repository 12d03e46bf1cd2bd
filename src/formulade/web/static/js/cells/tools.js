/** What the pointer and the keyboard do on the canvas with each tool. A press that takes hold of nothing moves the camera. */
import { watchCanvasKeys, watchGrips } from "../editor/bench.js";
import { watchGestures } from "../lib/gestures.js";
import * as edits from "./edits.js";
import { across, distance, dot, least, minus, plus, times } from "./geometry.js";

/**
 * @typedef {object} Bench
 * @property {import("./work.js").Work} work
 * @property {import("../editor/canvas.js").Lens} camera
 * @property {string} tool
 * @property {string | null} cursor the cell that the keyboard is on
 * @property {(tool: string) => void} take
 * @property {() => void} refresh
 */

const TOOLS = ["select", "add", "arrows", "corner", "pit", "boxes", "grid", "line"];

/**
 * The tools that turn something on and off in a cell.
 * @param {Bench["work"]} work
 * @returns {Record<string, { has(cell: BareCell): unknown, set(id: string, on: boolean): BareGraph }>}
 */
const brushes = (work) => ({
  corner: {
    has: ({ corner }) => corner && corner === work.corner,
    set(id, on) {
      work.corner ??= edits.freshCorner(work.graph);
      return edits.setCorner(work.graph, id, on ? work.corner : null);
    },
  },
  pit: { has: ({ pit }) => pit, set: (id, on) => edits.setPit(work.graph, id, on) },
  boxes: {
    has: ({ id }) => work.graph.boxes.includes(id),
    set: (id, on) => edits.setListed(work.graph, "boxes", id, on),
  },
  grid: { has: ({ id }) => work.graph.grid.includes(id), set: (id, on) => edits.setListed(work.graph, "grid", id, on) },
  line: { has: ({ first }) => first, set: (id, on) => edits.setFirst(work.graph, id, on) },
});

/** @param {Bench["work"]} work @param {number[]} point */
function add(work, point) {
  const last = work.cell;
  work.chosen = edits.freshId(work.graph);
  work.edit(edits.addCell(work.graph, point, work.shapeOf, last));
}

/** A tap, or the Enter key. @param {Bench} bench @param {number[]} point @param {BareCell | undefined} cell */
function use(bench, point, cell) {
  const { work, tool } = bench;
  const [brush, { chosen, graph }] = [brushes(work)[tool], work];
  if (tool === "corner" && cell?.corner && !work.corner) {
    work.corner = cell.corner;
    work.tell();
  } else if (brush) {
    if (cell) work.edit(brush.set(cell.id, !brush.has(cell)));
  } else if (tool === "add" && !cell) add(work, point);
  else if (tool === "arrows" && chosen && cell) {
    work.chosen = null;
    work.edit(edits.toggleArrow(graph, chosen, cell.id));
  } else if (tool === "merge") {
    if (chosen && cell) work.edit(edits.mergeCells(graph, chosen, cell.id, work.shapeOf));
    bench.take("select");
  } else {
    if (tool === "select") work.corner = cell?.corner ?? null;
    work.choose(cell?.id ?? null);
  }
}

/** What can be done to the chosen cell, by its button's id. @param {Bench} bench @returns {Record<string, () => void>} */
export function cellDeeds(bench) {
  const { work } = bench;
  /** @param {(graph: BareGraph, id: string) => BareGraph} edit */
  const deed = (edit) => () => work.chosen && work.edit(edit(work.graph, work.chosen));
  return {
    split: deed((graph, id) => edits.splitCell(graph, id, work.shapeOf)),
    "split-lengthwise": deed((graph, id) => edits.splitCell(graph, id, work.shapeOf, true)),
    merge: () => work.chosen && bench.take("merge"),
    join: deed((graph, id) => edits.joinUp(graph, id, work.shapeOf)),
    trim: deed((graph, id) => edits.trimCell(graph, id, work.shapeOf)),
    remove: deed((graph, id) => edits.removeCell(graph, id)),
  };
}

/** @param {Bench} bench @param {PointerEvent} event @returns {import("../editor/bench.js").Grip | null} */
function gripFor(bench, event) {
  const { work, camera, tool } = bench;
  const from = camera.toBoard(event.clientX, event.clientY);
  const [cell, brush, gesture] = [work.cellAt(from), brushes(work)[tool], `drag ${event.timeStamp}`];
  if (!cell) return null;
  const lift = (/** @type {boolean} */ moved) => moved || use(bench, from, cell);
  if (["select", "add"].includes(tool) && cell.id === work.chosen) {
    const before = work.graph;
    return { move: (spot) => work.edit(edits.moveCell(before, cell.id, minus(spot, from)), gesture), lift };
  }
  // A finger that lands on the track is more often there to move the view.
  if (event.pointerType === "touch") return null;
  if (tool === "arrows") {
    let end = from;
    return {
      move(spot) {
        [end, bench.cursor] = [spot, work.cellAt(spot)?.id ?? null];
        work.choose(cell.id);
      },
      lift: () => use(bench, end, work.cellAt(end)),
    };
  }
  if (!brush || tool === "line") return null;
  const on = !brush.has(cell);
  /** @param {number[]} spot */
  const move = (spot) => {
    for (const each of [cell, work.cellAt(spot)]) {
      const now = edits.cellOf(work.graph, each?.id ?? null);
      if (now && !!brush.has(now) !== on) work.edit(brush.set(now.id, on), gesture);
    }
  };
  return { move, lift };
}

/** @param {Bench} bench */
export function watchPointer(bench) {
  const { camera, work } = bench;
  watchGrips(
    camera,
    (event) => gripFor(bench, event),
    () => {
      bench.cursor = null;
      bench.refresh();
    },
  );
  watchGestures(camera, { moved: bench.refresh, point() {}, tap: (spot) => use(bench, spot, work.cellAt(spot)) });
}

/** Takes the keyboard to the next cell in a direction, or to the middle of the view. @param {Bench} bench @param {number[]} way */
function stepCursor(bench, way) {
  const { work, camera } = bench;
  const [from, { x, y, scale }] = [edits.cellOf(work.graph, bench.cursor ?? work.chosen)?.centre, camera.goal];
  const next = from
    ? least(
        work.graph.cells.filter(({ centre }) => dot(minus(centre, from), way) > work.step / 5),
        ({ centre }) => distance(centre, from) + Math.abs(dot(minus(centre, from), across(way))),
      )
    : least(work.graph.cells, ({ centre }) => distance(centre, [x, y]));
  if (!next) return;
  bench.cursor = next.id;
  if (distance(next.centre, [x, y]) * scale > Math.min(camera.width, camera.height) / 3)
    camera.go({ x: next.centre[0], y: next.centre[1], scale }, true);
  if (bench.tool === "select") use(bench, next.centre, next);
  else bench.refresh();
}

/** @param {Bench} bench */
export function watchKeys(bench) {
  const { work, camera } = bench;
  const deeds = cellDeeds(bench);
  const here = () => edits.cellOf(work.graph, bench.cursor ?? work.chosen);
  function addAhead() {
    const [from, { x, y }] = [here()?.centre, camera.goal];
    bench.cursor = null;
    add(work, from ? plus(from, times(edits.flowAt(work.graph, from), work.step * 1.2)) : [x, y]);
  }
  const keys = {
    ...Object.fromEntries(TOOLS.map((tool, n) => [n + 1, () => bench.take(tool)])),
    enter: () => (bench.tool === "add" ? addAhead() : use(bench, [], here())),
    a: addAhead,
    s: deeds.split,
    l: deeds["split-lengthwise"],
    m: deeds.merge,
    j: deeds.join,
    t: deeds.trim,
    delete: deeds.remove,
    backspace: deeds.remove,
    escape() {
      work.chosen = work.corner = bench.cursor = null;
      bench.take("select");
    },
  };
  watchCanvasKeys(camera, keys, (dx, dy, shifted) => {
    if (!shifted) stepCursor(bench, [dx, dy]);
    else if (work.chosen)
      work.edit(edits.moveCell(work.graph, work.chosen, times([dx, dy], work.step / 15)), `nudge ${work.chosen}`);
  });
}
