/** Draws the work: the cells, the handles to drag, the problems and the bots' mishaps. */
import { boxAround, Camera } from "../lib/camera.js";
import { byId, classes, fill, sprite, svg } from "../lib/dom.js";
import { cellsOf, data, halfway } from "./edits.js";
import { separation } from "./track.js";

/** @typedef {import("./work.js").Work} Work */
/** @typedef {import("./track.js").Track} Track */

export const BLANK_SHEET = [
  [0, 0],
  [1400, 900],
];
const TOOLS_PIXELS = 50;
const ROOM_FOR_A_PLUS = 70;

export class Lens extends Camera {
  draw() {
    super.draw();
    // Handles keep their size on the screen.
    this.frame.style.setProperty("--pixel", String(1 / this.view.scale));
  }

  /** Leaves room to pan well beyond these points. @param {number[][]} points */
  hold(points) {
    const { left, top, right, bottom } = boxAround(points, 0);
    this.bounds = boxAround(points, Math.max(right - left, bottom - top) / 2);
  }

  /** With room for the flags all round, and for the tools above them. @param {number[][]} points @param {boolean} [glide] */
  frameAll(points, glide) {
    this.hold(points);
    const { left, top, right, bottom } = boxAround(points, 1);
    const flags = Math.min(this.width, this.height) / 4 + 10;
    const scale = Math.min(
      (this.width - flags) / (right - left),
      (this.height - flags - TOOLS_PIXELS) / (bottom - top),
    );
    this.go({ x: (left + right) / 2, y: (top + bottom - TOOLS_PIXELS / scale) / 2, scale }, glide);
  }
}

/** @param {number[][]} points */
const line = (points) => (points.length ? `M${points.map(([x, y]) => `${x},${y}`).join(" ")}` : "");

/** It keeps its size on the screen. @param {number[]} spot @param {import("../lib/dom.js").Attributes} attributes @param {(SVGElement | false)[]} parts */
export const pin = ([x, y], attributes, ...parts) =>
  svg("g", { transform: `translate(${x} ${y})`, ...attributes }, svg("g", { class: "pin" }, ...parts));

/** @param {Work} work @param {string} kind @param {number} index @param {number[]} spot @param {SVGElement[]} parts */
function handle(work, kind, index, spot, ...parts) {
  const look = classes({ handle: true, chosen: work.indexOf(kind) === index });
  const reach = svg("circle", { class: "reach" });
  return pin(spot, { class: look, "data-kind": kind, "data-index": index }, reach, ...parts);
}

/** @param {Work} work @param {Layout} layout @param {number} zoom */
function pointHandles(work, layout, zoom) {
  const { points } = layout;
  const roomy = [...points.keys()].filter(
    (n) => separation(points[n], points[(n + 1) % points.length]) * zoom > ROOM_FOR_A_PLUS,
  );
  const plus = () => [svg("circle", { r: 6.5 }), svg("path", { d: "M-3.5 0h7M0-3.5v7" })];
  return [
    svg("path", { class: "polygon", d: `${line(points)}Z` }),
    ...roomy.map((n) => handle(work, "side", n, halfway(layout, n), ...plus())),
    ...points.map((point, n) => handle(work, "point", n, point, svg("circle", { r: 7 }))),
  ];
}

/** @param {Work} work @param {LayoutCorner} corner @param {number} n @param {Track} track @param {number} zoom */
function cornerHandles(work, corner, n, track, zoom) {
  const [middle, cells] = [track.distance(corner.at), cellsOf(corner)];
  const outwards = track.turn(middle, cells) > 0 ? -1 : 1;
  const [from, spot] = [track.at(middle).spot, track.beside(middle, outwards * (1.2 + 26 / zoom / track.cell))];
  const name = svg("text", { class: "name", y: spot[1] < from[1] ? -17 : 27 }, corner.name);
  const flag = [svg("rect", { x: -11, y: -11, width: 22, height: 22, rx: 5 }), svg("text", { y: 5 }, corner.stops)];
  const ends = work.indexOf("corner") === n ? [-cells / 2, cells / 2] : [];
  return [
    svg("path", { class: "stalk", d: line([track.beside(middle, outwards), spot]) }),
    handle(work, "corner", n, spot, ...flag, name),
    ...ends.map((end) => handle(work, "end", n, track.at(middle + end).spot, svg("path", { d: "M0-9L9 0 0 9-9 0z" }))),
  ];
}

/** @param {Work} work @param {Layout} layout @param {Track} track @param {number} zoom */
function lineHandles(work, layout, track, zoom) {
  const [start, pits] = [track.distance(layout.line), layout.pit_side === "right" ? 1 : -1];
  const clear = 20 / zoom / track.cell;
  const flag = track.beside(start, -pits * (1.2 + clear));
  const arrow = [track.beside(start + 1.4, -0.5), track.at(start + 2.1).spot, track.beside(start + 1.4, 0.5)];
  const chequer = sprite("finish", { class: "chequer", x: -9, y: -9, width: 18, height: 18 });
  return [
    svg("path", { class: "start", d: line([track.beside(start, pits * 0.9), flag]) + line(arrow) }),
    handle(work, "line", 0, flag, svg("circle", { r: 14 }), chequer),
    handle(
      work,
      "pits",
      0,
      track.beside(start - 5, pits * (1.9 + clear)),
      svg("circle", { r: 11 }),
      svg("text", { y: 5 }, "P"),
    ),
  ];
}

/** @param {LayoutDraft} draft */
function cells({ layers, centre, scale }) {
  const bare = svg("path", { class: "bare", d: `${line(centre)}Z`, "stroke-width": data.track });
  const paths = layers.map(([kind, d]) => svg("path", { class: kind, d }));
  return svg("g", { transform: `scale(${1 / scale})` }, ...paths, !layers.length && centre.length > 0 && bare);
}

/** @param {BotLaps} report @param {number} scale */
function mishaps({ overshoots, outs }, scale) {
  const blot = (/** @type {number[]} */ [x, y, count]) =>
    svg("circle", { class: "overshoot", cx: x / scale, cy: y / scale, r: (6 * Math.sqrt(count) + 3) / scale });
  const cross = (/** @type {number[]} */ [x, y]) =>
    pin([x / scale, y / scale], { class: "out" }, svg("circle", { r: 9 }), svg("path", { d: "M-4-4l8 8M4-4l-8 8" }));
  return [...overshoots.map(blot), ...outs.map(cross)];
}

/** @type {LayoutDraft | null} */
let painted = null;

/** @param {Work} work @param {number} zoom */
export function paint(work, zoom) {
  const { layout, draft, steady, report, strokes } = work;
  const dots = strokes.map(([spot], n) => pin(spot, {}, svg("circle", { r: n ? 4 : 12 })));
  fill(byId("sketch"), svg("path", { d: line(strokes.flat()) }), ...dots);
  if (draft !== painted) fill(byId("cells"), draft && cells(draft));
  painted = draft;
  byId("water").setAttribute("d", line(layout?.scenery.water ?? []));
  const placed =
    layout && steady
      ? [
          ...layout.corners.flatMap((corner, n) => cornerHandles(work, corner, n, steady, zoom)),
          ...lineHandles(work, layout, steady, zoom),
        ]
      : [];
  fill(byId("handles"), ...(layout ? pointHandles(work, layout, zoom) : []), ...placed);
  const scale = draft?.scale ?? 1;
  const marks = (draft?.problems ?? []).map(({ at }, n) => {
    const parts = [svg("circle", { r: 24 }), svg("circle", { class: "tag", r: 10, cx: 19, cy: -19 })];
    return (
      at && pin([at[0] / scale, at[1] / scale], { class: "fault" }, ...parts, svg("text", { x: 19, y: -14.5 }, n + 1))
    );
  });
  fill(byId("marks"), ...marks);
  fill(byId("findings"), ...(report ? mishaps(report, scale) : []));
}
