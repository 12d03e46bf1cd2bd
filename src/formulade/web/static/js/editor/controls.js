/** What the pointer and the keyboard do on the canvas. A press that takes hold of nothing moves the camera. */
import { clamp } from "../lib/camera.js";
import { watchGestures } from "../lib/gestures.js";
import { watchCanvasKeys, watchGrips } from "./bench.js";
import { otherSide, pulled } from "./edits.js";
import { extended, isClosed } from "./sketch.js";
import { separation, wrap } from "./track.js";

/**
 * @typedef {object} Bench
 * @property {import("./work.js").Work} work
 * @property {import("./canvas.js").Lens} camera
 * @property {import("./tracing.js").Tracing} tracing
 * @property {string} tool
 * @property {(tool: string) => void} take
 * @property {() => void} closeLoop
 * @property {() => void} refresh
 */
/** @typedef {import("./bench.js").Grip} Grip */

const PULL_CELLS = 14;

/** @param {Bench["work"]} work */
const pullingReach = ({ pulling, track }) => (pulling && track ? PULL_CELLS * track.cell : 0);

/** @param {Bench} bench @param {Chosen} thing @param {number[]} from @param {string} gesture @returns {Grip} */
function gripHandle({ work }, { kind, index }, from, gesture) {
  if (kind === "side") work.addPoint(index, gesture);
  else work.choose(kind === "pits" ? null : { kind: kind === "end" ? "corner" : kind, index });
  const point = work.indexOf("point");
  const [was, reach] = [work.layout?.points, pullingReach(work)];

  /** @param {Layout} layout @param {number[]} spot */
  const drag = (layout, spot) => {
    if (point !== null && was) {
      layout.points = pulled(was, point, [spot[0] - from[0], spot[1] - from[1]], reach);
      return;
    }
    const track = work.steady;
    if (!track) return;
    const [distance, corner] = [track.nearest(spot), layout.corners[index]];
    if (kind === "line") layout.line = track.at(distance).place;
    if (kind === "corner") corner.at = track.at(distance).place;
    if (kind === "end") corner.cells = clamp(Math.round(2 * track.between(distance, track.distance(corner.at))), 3, 30);
    if (kind === "pits") {
      const [left, right] = [-1, 1].map((side) => separation(spot, track.beside(distance, side)));
      layout.pit_side = left < right ? "left" : "right";
    }
  };
  return {
    move: (spot) => work.edit((layout) => drag(layout, spot), gesture),
    lift(moved) {
      if (kind === "pits" && !moved)
        work.edit((layout) => Object.assign(layout, { pit_side: otherSide(layout.pit_side) }));
    },
  };
}

/** @param {Bench} bench @param {PointerEvent} event @returns {Grip | null} */
function gripFor(bench, event) {
  const { camera, work, tracing, tool } = bench;
  let from = camera.toBoard(event.clientX, event.clientY);
  if (tool === "draw") {
    const earlier = work.strokes;
    /** @param {number[]} spot */
    const move = (spot) => {
      const stroke = extended(work.strokes[earlier.length] ?? [], spot, camera.view.scale);
      work.step({ strokes: [...earlier, stroke] }, `draw ${event.timeStamp}`);
    };
    move(from);
    return { move, lift: () => isClosed(work.strokes.flat(), camera.view.scale) && bench.closeLoop() };
  }
  if (tool === "picture") {
    return {
      move(spot) {
        tracing.move(spot[0] - from[0], spot[1] - from[1]);
        from = spot;
      },
    };
  }
  const handle = event.target instanceof Element && event.target.closest(".handle");
  if (tool !== "shape" || !(handle instanceof SVGElement)) return null;
  const thing = { kind: handle.dataset.kind ?? "", index: Number(handle.dataset.index) };
  return gripHandle(bench, thing, from, `drag ${event.timeStamp}`);
}

/** @param {Bench} bench */
export function watchPointer(bench) {
  const { camera, work } = bench;
  watchGrips(camera, (event) => gripFor(bench, event), bench.refresh);
  let zoom = camera.view.scale;
  watchGestures(camera, {
    moved() {
      if (zoom !== camera.view.scale) bench.refresh();
      zoom = camera.view.scale;
    },
    point() {},
    tap(spot) {
      if (bench.tool !== "corner" || !work.steady) return work.choose(null);
      work.addCorner(work.steady.at(work.steady.nearest(spot)).place);
      bench.take("shape");
    },
  });
}

/** Moves a corner, or the line, along the track. @param {Bench["work"]} work @param {Chosen} thing @param {number} cells */
export function slide(work, { kind, index }, cells) {
  const track = work.steady;
  if (!track) return;
  work.edit((layout) => {
    if (kind === "line") layout.line = track.along(layout.line, cells);
    else layout.corners[index].at = track.along(layout.corners[index].at, cells);
  }, `slide ${kind} ${index}`);
}

/** @param {Bench} bench @param {number} dx @param {number} dy */
function nudge({ work, camera, tracing, tool }, dx, dy) {
  const [step, { chosen }] = [4 / camera.view.scale, work];
  if (tool === "picture") tracing.move(dx * step, dy * step);
  else if (!chosen) camera.pan(-40 * dx, -40 * dy);
  else if (chosen.kind !== "point") slide(work, chosen, dx - dy);
  else {
    work.edit((layout) => {
      layout.points = pulled(layout.points, chosen.index, [dx * step, dy * step], pullingReach(work));
    }, `nudge ${chosen.index}`);
  }
}

/** @param {Bench["work"]} work @param {number} step */
function chooseNext(work, step) {
  if (!work.layout) return;
  const things = [
    ...work.layout.points.map((_point, index) => ({ kind: "point", index })),
    ...work.layout.corners.map((_corner, index) => ({ kind: "corner", index })),
    { kind: "line", index: 0 },
  ];
  const now = things.findIndex(({ kind, index }) => work.indexOf(kind) === index);
  work.choose(things[wrap(now < 0 ? Math.min(step, 0) : now + step, things.length)]);
}

/** @param {Bench} bench */
export function watchKeys(bench) {
  const { work, camera } = bench;
  /** @type {Record<string, () => unknown>} */
  const keys = {
    n: () => chooseNext(work, 1),
    p: () => chooseNext(work, -1),
    a: () => work.chosen?.kind === "point" && work.addPoint(work.chosen.index),
    delete: () => work.remove(work.chosen),
    backspace: () => work.remove(work.chosen),
    enter: () => bench.tool === "draw" && bench.closeLoop(),
    escape() {
      work.choose(null);
      bench.take("shape");
    },
  };
  watchCanvasKeys(camera, keys, (dx, dy, far) => nudge(bench, dx * (far ? 5 : 1), dy * (far ? 5 : 1)));
}
