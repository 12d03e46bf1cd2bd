/** How fast things are shown. Every wait and animation goes through here, so that all can be cut short. */
import { fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { prefer, preference } from "../lib/preferences.js";

/** @type {Record<string, [label: string, factor: number, together: boolean]>} */
const PACES = {
  leisurely: [_("Leisurely"), 2.2, false],
  turns: [_("Turn by turn"), 1, false],
  normal: [_("Normal"), 1, true],
  fast: [_("Fast"), 0.45, true],
  instant: [_("Instant"), 0, true],
};
const chosen = () => PACES[preference("pace", "normal")] ?? PACES.normal;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export const pace = {
  /** Set to get to the next question at once. */
  hurry: false,

  get factor() {
    // A hidden tab gets no animation frames, and nobody is watching it.
    return this.hurry || document.hidden ? 0 : chosen()[1];
  },

  /** Whether the other cars' turns are shown at once, or one by one. */
  get together() {
    return chosen()[2];
  },

  get motion() {
    return !stillness.matches;
  },

  /**
   * Calls `draw` for each frame until it returns true, with the milliseconds gone at the normal pace.
   * They are infinite once nothing is to be waited for.
   * @param {(time: number) => boolean} draw @returns {Promise<void>}
   */
  async until(draw) {
    let [time, last] = [this.factor ? 0 : Infinity, performance.now()];
    while (!draw(time)) {
      await new Promise(requestAnimationFrame);
      const now = performance.now();
      [time, last] = [this.factor ? time + (now - last) / this.factor : Infinity, now];
    }
  },

  /**
   * Calls `draw` with 0 to 1 over `ms` at the normal pace. With reduced motion it draws the end, and waits.
   * @param {number} ms @param {(done: number) => void} [draw]
   */
  over(ms, draw = () => {}) {
    return this.until((time) => {
      draw(this.motion ? Math.min(time / ms, 1) : 1);
      return time >= ms;
    });
  },
};

export function offerPaces() {
  const lists = [...document.querySelectorAll("select")].filter((list) => list.matches(".pace-choice"));
  for (const list of lists) {
    fill(list, ...Object.entries(PACES).map(([value, [label]]) => h("option", { value }, label)));
    list.value = preference("pace", "normal");
    list.onchange = () => {
      prefer("pace", list.value);
      for (const other of lists) other.value = list.value;
    };
  }
}
