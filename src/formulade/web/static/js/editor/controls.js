/** What the pointer and the keyboard do on the canvas. A press that takes hold of nothing moves the camera. */
import { clamp } from "../lib/camera.js";
import { watchGestures } from "../lib/gestures.js";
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
/** @typedef {{ move(spot: number[]): void, lift?(moved: boolean): void }} Grip */

const SLOP_PIXELS = 4;
const PULL_CELLS = 14;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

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
  const { frame } = camera;
  /** @type {{ grip: Grip, id: number, from: number[], moved: boolean } | null} */
  let held = null;

  frame.addEventListener("pointerdown", (event) => {
    if (held) return event.stopImmediatePropagation();
    const grip = event.button === 0 && event.isPrimary && gripFor(bench, event);
    if (!grip) return;
    event.stopImmediatePropagation();
    frame.setPointerCapture(event.pointerId);
    held = { grip, id: event.pointerId, from: [event.clientX, event.clientY], moved: false };
  });
  frame.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (held?.id !== pointerId) return;
    held.moved ||= separation(held.from, [clientX, clientY]) > SLOP_PIXELS;
    if (held.moved) held.grip.move(camera.toBoard(clientX, clientY));
  });
  /** @param {PointerEvent} event */
  const lift = ({ pointerId, type }) => {
    if (held?.id !== pointerId) return;
    if (type === "pointerup") held.grip.lift?.(held.moved);
    held = null;
    frame.focus({ preventScroll: true });
    bench.refresh();
  };
  frame.addEventListener("pointerup", lift);
  frame.addEventListener("pointercancel", lift);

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
    "+": () => camera.zoom(1.4),
    "=": () => camera.zoom(1.4),
    "-": () => camera.zoom(1 / 1.4),
  };
  camera.frame.addEventListener("keydown", (event) => {
    const [arrow, act] = [ARROWS[event.key], keys[event.key.toLowerCase()]];
    if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || act)) return;
    event.preventDefault();
    const far = event.shiftKey ? 5 : 1;
    if (arrow) nudge(bench, arrow[0] * far, arrow[1] * far);
    else act();
  });
}
