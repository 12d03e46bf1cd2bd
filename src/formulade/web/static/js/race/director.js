/** Points the camera at the play, unless the viewer has taken hold of it. */
import { boxAround, cameraOver, clamp } from "../lib/camera.js";
import { byId } from "../lib/dom.js";
import { prefer, preference } from "../lib/preferences.js";
import { poseOf } from "./race-data.js";

const ZOOM_STEP = 1.4;
/** Pixels for a unit of the board: where cells are comfortable to read, and the least at which they can be picked. */
const [COMFORTABLE, LEGIBLE] = [1.75, 0.75];
/** The camera's buttons take this much of the right edge. */
const BUTTONS_REM = 3;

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
    new ResizeObserver(() => {
      this.camera.measure();
      this.camera.draw();
      this.lastShot?.();
    }).observe(frame);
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

  /**
   * Brings `cells` into view, and `wanted` too if they can all still be read. It moves no more than it must.
   * @param {string[]} cells @param {string[]} [wanted]
   */
  show(cells, wanted = []) {
    this.lastShot = () => this.show(cells, wanted);
    if (this.held || !this.following || !cells.length) return;
    const { camera } = this;
    const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    const [spare, screenSize] = [BUTTONS_REM * rem, rem / 16];
    const comfortable = Math.min(COMFORTABLE * screenSize, Math.max(camera.width / 300, 1.3));
    const [must, all] = [cells, [...cells, ...wanted]].map((some) => boxAround(some.map(poseOf), 26));
    const least = Math.min(LEGIBLE * screenSize, camera.fitting(must, spare).scale);
    const scale = Math.max(clamp(camera.fitting(all, spare).scale, least, comfortable), camera.whole.scale);

    /** @param {import("../lib/camera.js").Box} box @param {import("../lib/camera.js").View} view */
    const including = (box, view) => {
      const [wide, high] = [camera.width / 2 / view.scale, camera.height / 2 / view.scale];
      return {
        x: clamp(view.x, box.right - wide + spare / view.scale, box.left + wide),
        y: clamp(view.y, box.bottom - high, box.top + high),
        scale: view.scale,
      };
    };
    const [now, still] = [camera.goal, including(all, camera.goal)];
    const goodAsItIs = still.x === now.x && still.y === now.y && now.scale <= camera.fitting(all, spare).scale;
    if (goodAsItIs && now.scale >= scale * 0.75) return;
    // Centred, but with no more empty grass than it takes.
    const centred = { ...camera.fitting(all), scale };
    const [wide, high, { left, top, right, bottom }] = [
      camera.width / 2 / scale,
      camera.height / 2 / scale,
      camera.bounds,
    ];
    const within = (/** @type {number} */ at, /** @type {number} */ low, /** @type {number} */ high) =>
      low < high ? clamp(at, low, high) : (low + high) / 2;
    const [x, y] = [within(centred.x, left + wide, right - wide), within(centred.y, top + high, bottom - high)];
    const roomy = scale <= camera.fitting(all, spare).scale;
    camera.go(including(roomy ? all : must, { x, y, scale }), true);
  }
}
