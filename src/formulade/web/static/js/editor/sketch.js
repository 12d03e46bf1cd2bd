/** A centre line being drawn, freehand or point by point, until it closes and the server makes a layout of it. */
import { call } from "../lib/api.js";
import { byId, fill, svg } from "../lib/dom.js";
import { prefer, preference } from "../lib/preferences.js";
import { line, pin } from "./canvas.js";
import { data, refit, tidy } from "./edits.js";
import { apart, Track } from "./track.js";

const CLOSING_PIXELS = 28;
const STEP_PIXELS = 5;
const SAMPLES = 600;

/** Evenly spaced, so that a few clicks and a slow hand describe a loop alike. @param {number[][]} points */
function evenly(points) {
  const sides = points.map((from, n) => [from, points[(n + 1) % points.length]]);
  const step = sides.reduce((sum, [from, to]) => sum + apart(from, to), 0) / SAMPLES;
  return sides.flatMap(([from, to]) => {
    const length = Math.ceil(apart(from, to) / step);
    return Array.from({ length }, (_none, n) => from.map((start, axis) => start + ((to[axis] - start) * n) / length));
  });
}

export class Sketch {
  /** Each press adds a stroke: a click's has one point. @type {number[][][]} */
  strokes = preference(`sketch.${data.source}`, []);

  get points() {
    return this.strokes.flat();
  }

  /** @param {number[]} spot */
  begin(spot) {
    this.strokes.push([spot.map(tidy)]);
    this.show();
  }

  /** @param {number[]} spot @param {number} zoom */
  extend(spot, zoom) {
    const stroke = this.strokes[this.strokes.length - 1];
    if (stroke && apart(stroke[stroke.length - 1], spot) * zoom > STEP_PIXELS) stroke.push(spot.map(tidy));
    this.show();
  }

  /** Whether it has gone away and come back. @param {number} zoom */
  closed(zoom) {
    const away = this.points.map((point, _n, all) => apart(point, all[0]) * zoom);
    return away.length > 3 && away[away.length - 1] < CLOSING_PIXELS && Math.max(...away) > 2 * CLOSING_PIXELS;
  }

  /** @param {number} [strokes] how many to keep */
  cut(strokes = 0) {
    this.strokes.length = strokes;
    this.show();
  }

  show() {
    const { points, strokes } = this;
    const dots = strokes.map(([spot], n) => pin(spot, {}, svg("circle", { r: n ? 4 : 12 })));
    fill(byId("sketch"), svg("path", { d: line(points) }), ...dots);
    prefer(`sketch.${data.source}`, strokes);
  }

  /** The layout, lying where it was drawn. @param {string} name @returns {Promise<Layout>} */
  async fitted(name) {
    const { points } = this;
    const layout = await call("POST", "/api/circuits/fit", { name, points: evenly(points) });
    refit(layout, new Track(await call("POST", "/api/circuits/draft", layout), layout).spots, points);
    return layout;
  }
}
