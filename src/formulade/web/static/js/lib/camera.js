/** Which part of a board is in view. It redraws at most once a frame. */
import { layPicture } from "./board-picture.js";
import { h } from "./dom.js";

/** @typedef {{ x: number, y: number, scale: number }} View */
/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box */

const CLOSEST = 7;
const GLIDE_MS = 380;
const REST_MS = 90;
/** Chromium keeps a layer's first stretch as its resolution, and hangs on one like that of a board once hidden. */
const MOST_STRETCH = 6;

/** @param {number[][]} points @param {number} margin @returns {Box} */
export function boxAround(points, margin) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return {
    left: Math.min(...xs) - margin,
    top: Math.min(...ys) - margin,
    right: Math.max(...xs) + margin,
    bottom: Math.max(...ys) + margin,
  };
}

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export class Camera {
  /** @param {HTMLElement} frame holds the scenery, then any other svg layers @param {Box} bounds */
  constructor(frame, bounds) {
    this.frame = frame;
    this.bounds = bounds;
    this.measure();
    this.view = this.whole;
    /** Where it is gliding to, or else where it is. */
    this.goal = this.view;
    this.request = 0;
    this.draw();
  }

  width = 1;
  height = 1;
  /** The scale at which the scenery was last painted. */
  painted = 0;
  sharpening = 0;
  onDraw = () => {};

  measure() {
    this.width = this.frame.clientWidth || this.width;
    this.height = this.frame.clientHeight || this.height;
  }

  get whole() {
    return this.fitting(this.bounds);
  }

  /** @param {Box} box @param {number} [spare] pixels to keep clear on the right @returns {View} */
  fitting({ left, top, right, bottom }, spare = 0) {
    const scale = Math.min((this.width - spare) / (right - left), this.height / (bottom - top));
    return { x: (left + right) / 2, y: (top + bottom) / 2, scale };
  }

  /** The point of the board under a point of the screen. @param {number} clientX @param {number} clientY */
  toBoard(clientX, clientY) {
    const [{ left, top }, { x, y, scale }] = [this.frame.getBoundingClientRect(), this.view];
    return [x + (clientX - left - this.width / 2) / scale, y + (clientY - top - this.height / 2) / scale];
  }

  /** @param {View} view @param {boolean} [glide] */
  go({ x, y, scale }, glide = false) {
    const { left, top, right, bottom } = this.bounds;
    const goal = { x: clamp(x, left, right), y: clamp(y, top, bottom), scale: this.allowed(scale) };
    const [from, began] = [this.view, performance.now()];
    const smooth = glide && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.goal = goal;
    if (!smooth) this.view = goal;
    const step = () => {
      const left = smooth ? Math.max(1 - (performance.now() - began) / GLIDE_MS, 0) ** 3 : 0;
      const between = (/** @type {keyof View} */ key) => goal[key] + (from[key] - goal[key]) * left;
      this.view = { x: between("x"), y: between("y"), scale: between("scale") };
      this.draw();
      if (left) this.request = requestAnimationFrame(step);
    };
    cancelAnimationFrame(this.request);
    this.request = requestAnimationFrame(step);
  }

  /** For a caller that is drawing a frame already. @param {View} view */
  jump(view) {
    cancelAnimationFrame(this.request);
    this.view = this.goal = view;
    this.draw();
  }

  /** @param {number} scale */
  allowed(scale) {
    return clamp(scale, this.whole.scale * 0.8, Math.max(CLOSEST, this.whole.scale));
  }

  /** @param {number} dx @param {number} dy in pixels */
  pan(dx, dy) {
    const { x, y, scale } = this.view;
    this.go({ x: x - dx / scale, y: y - dy / scale, scale });
  }

  /** @param {number} factor @param {number[]} [about] the point of the board that stays put */
  zoom(factor, about) {
    const from = about ? this.view : this.goal;
    const [[x, y], scale] = [about ?? [from.x, from.y], this.allowed(from.scale * factor)];
    const shrink = from.scale / scale;
    this.go({ x: x + (from.x - x) * shrink, y: y + (from.y - y) * shrink, scale }, !about);
  }

  draw() {
    const { x, y, scale } = this.view;
    const [width, height] = [this.width / scale, this.height / scale];
    const [left, top] = [x - width / 2, y - height / 2];
    const [across, down] = [(this.bounds.left - left) * scale, (this.bounds.top - top) * scale];
    if (scale > this.painted * MOST_STRETCH) this.painted = scale;
    for (const layer of this.frame.children) {
      if (layer !== this.frame.firstElementChild && !layer.matches(".slide")) {
        layer.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
        continue;
      }
      // Painting is slow, so the layer slides as a finished picture, and is painted again once a zoom rests.
      const { style } = /** @type {HTMLElement} */ (layer);
      style.width = `${(this.bounds.right - this.bounds.left) * this.painted}px`;
      style.height = `${(this.bounds.bottom - this.bounds.top) * this.painted}px`;
      style.transform = `translate(${across}px, ${down}px) scale(${scale / this.painted})`;
    }
    this.onDraw();
    clearTimeout(this.sharpening);
    if (scale !== this.painted) {
      this.sharpening = setTimeout(() => {
        this.painted = 0;
        this.draw();
      }, REST_MS);
    }
  }
}

/** A camera over a finished board. @param {HTMLElement} frame holds the server's picture, then the svg of the pieces */
export function cameraOver(frame) {
  const layers = /** @type {SVGSVGElement[]} */ ([...frame.children]);
  const { x, y, width, height } = layers[0].viewBox.baseVal;
  for (const layer of layers) layer.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
  // As an image, the scenery's thousands of shapes cost a frame nothing.
  const [scenery, ...pieces] = layers;
  const drawing = new Blob([new XMLSerializer().serializeToString(scenery)], { type: "image/svg+xml" });
  const picture = h("img", { src: URL.createObjectURL(drawing), alt: "", draggable: "false" });
  // Moving an svg lays all its text out again. Moving a box around it does not.
  frame.replaceChildren(...[picture, ...pieces].map((layer) => h("div", { class: "slide" }, layer)));
  const bounds = { left: x, top: y, right: x + width, bottom: y + height };
  layPicture(frame, bounds);
  return new Camera(frame, bounds);
}
