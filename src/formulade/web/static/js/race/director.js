/** Points the camera at the play, unless the viewer has taken hold of it. */
import { cameraOver, clamp } from "../lib/camera.js";
import { byId } from "../lib/dom.js";
import { prefer, preference } from "../lib/preferences.js";
import { eased } from "./easing.js";
import { poseOf } from "./race-data.js";
import { isInView, scalesFor, shotOf } from "./shot.js";

const ZOOM_STEP = 1.4;
/** A view within this much of the right scale is left as it is. */
const CLOSE_ENOUGH = 0.85;

export class Director {
  /** Set when the viewer moves the camera, until their next answer. */
  held = false;
  /** @type {(() => void) | null} */
  lastShot = null;

  /** @param {HTMLElement} frame */
  constructor(frame) {
    this.camera = cameraOver(frame);
    byId("zoom-in").onclick = () => this.byKey("+");
    byId("zoom-out").onclick = () => this.byKey("-");
    byId("whole-board").onclick = () => this.byKey("0");
    byId("follow").onclick = () => this.follow(!this.following);
    this.follow(this.following);
    this.window = this.measure();
    new ResizeObserver(() => {
      this.window = this.measure();
      this.camera.draw();
      this.lastShot?.();
    }).observe(frame);
  }

  /** @returns {import("./shot.js").Window} */
  measure() {
    this.camera.measure();
    const [{ width, height }, map] = [this.camera, byId("map")];
    const buttons = byId("lens").offsetWidth;
    const inset = map.offsetLeft;
    return { width, height, buttons, map: { width: inset + map.offsetWidth, height: inset + map.offsetHeight } };
  }

  get following() {
    return preference("follow", true);
  }

  /** @param {boolean} on */
  follow(on) {
    prefer("follow", on);
    byId("follow").ariaPressed = String(on);
    this.held = false;
    this.lastShot?.();
  }

  /** @param {string} key */
  byKey(key) {
    if (key === "0") this.camera.go(this.camera.whole, true);
    else if (key === "+" || key === "=") this.camera.zoom(ZOOM_STEP);
    else if (key === "-") this.camera.zoom(1 / ZOOM_STEP);
    else return false;
    this.held = true;
    return true;
  }

  /** Whether these cells are in view, or about to be. @param {string[]} cells */
  sees(cells) {
    return isInView(cells.map(poseOf), this.camera.goal, this.window);
  }

  /**
   * Brings `cells` into view, and as many of `wanted` as it can from close up. It stays still if that will do.
   * @param {string[]} cells @param {string[]} [wanted]
   */
  show(cells, wanted = []) {
    this.lastShot = () => this.show(cells, wanted);
    if (this.held || !this.following || !cells.length) return;
    const { goal } = this.camera;
    const { view, shown } = shotOf(cells.map(poseOf), wanted.map(poseOf), this.window);
    const closeEnough = goal.scale >= Math.min(view.scale * CLOSE_ENOUGH, scalesFor(this.window)[1] * 1.15);
    if (!closeEnough || !isInView(shown, goal, this.window)) this.camera.go(view, true);
  }

  /**
   * Goes along with a car, and ends with it in the middle.
   * @param {{ pose: Pose }} car @param {string[]} path @returns {(done: number) => void} to call whenever the car has moved
   */
  ride(car, path) {
    const [from, [startX, startY]] = [this.camera.view, poseOf(path[0])];
    const [closest, widest] = scalesFor(this.window);
    const scale = clamp(from.scale, widest, closest);
    this.lastShot = () => this.show(path.slice(-1));
    return (done) => {
      if (this.held || !this.following) return;
      const [[x, y], left] = [car.pose, 1 - eased(done)];
      const [aside, below] = [(from.x - startX) * left, (from.y - startY) * left];
      this.camera.jump({ x: x + aside, y: y + below, scale: scale + (from.scale - scale) * left });
    };
  }
}
