/** How fast things are shown. Every wait and animation goes through here, so that all can be cut short. */
import { fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { prefer, preference } from "../lib/preferences.js";

/** @type {Record<string, [label: string, factor: number]>} */
const PACES = {
  leisurely: [_("Leisurely"), 2.2],
  normal: [_("Normal"), 1],
  fast: [_("Fast"), 0.35],
  instant: [_("Instant"), 0],
};
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export const pace = {
  /** Set to get to the next question at once. */
  hurry: false,

  get factor() {
    // A hidden tab gets no animation frames, and nobody is watching it.
    return this.hurry || document.hidden ? 0 : (PACES[preference("pace", "normal")] ?? PACES.normal)[1];
  },

  get motion() {
    return !stillness.matches;
  },

  /**
   * Calls `draw` with 0 to 1 over `ms` at the normal pace. With reduced motion it draws the end, and waits.
   * @param {number} ms @param {(done: number) => void} [draw] @returns {Promise<void>}
   */
  over(ms, draw = () => {}) {
    const began = performance.now();
    return new Promise((resolve) => {
      const step = () => {
        const done = this.factor ? Math.min((performance.now() - began) / (ms * this.factor), 1) : 1;
        draw(this.motion ? done : 1);
        if (done < 1) requestAnimationFrame(step);
        else resolve();
      };
      step();
    });
  },
};

/** @param {number} done */
export const eased = (done) => done * done * (3 - 2 * done);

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
