/** Says why the cell pointed at is not on offer. The reasons are fetched when first wanted, once a question. */
import { call, messageOf } from "../lib/api.js";
import { byId, fill, h, svg } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { race } from "./race-data.js";

/** A mouse that is only passing over asks nothing. */
const REST_MS = 220;
/** Long enough to bring the mouse to the note's button. */
const PINNED_MS = 3000;

export class WhyNot {
  note = h("p", { class: "why-not", role: "status" });
  /** @type {string | null} */
  cell = null;
  /** @type {Promise<Record<string, import("./why-words.js").Reason>> | null} */
  reasons = null;
  timer = 0;
  pinnedUntil = 0;
  /** A page with no stored race behind it asks elsewhere. */
  ask = () => call("GET", `/api/races/${race.id}/reasons`);

  /** @param {SVGElement} layer @param {import("../lib/camera.js").Camera} camera */
  constructor(layer, camera) {
    this.layer = layer;
    this.camera = camera;
    byId("viewport").append(this.note);
  }

  /** @param {string | null} cell */
  point(cell) {
    if (cell === this.cell || performance.now() < this.pinnedUntil) return;
    this.#turnTo(cell);
    if (cell) this.timer = setTimeout(() => this.#explain(cell, false), REST_MS);
  }

  /** A tap or click keeps the note up, with a button for its rule. @param {string | null} cell */
  pin(cell) {
    this.#turnTo(cell);
    this.pinnedUntil = cell ? performance.now() + PINNED_MS : 0;
    if (cell) this.#explain(cell, true);
  }

  /** The question has been answered. */
  forget() {
    this.pin(null);
    this.reasons = null;
  }

  /** @param {string | null} cell */
  #turnTo(cell) {
    clearTimeout(this.timer);
    this.cell = cell;
    fill(this.note);
    fill(this.layer);
  }

  /** @param {string} cell @param {boolean} pinned */
  async #explain(cell, pinned) {
    this.reasons ??= this.ask();
    const asked = this.reasons;
    try {
      const [reasons, { inWords }] = await Promise.all([asked, import("./why-words.js")]);
      if (cell !== this.cell || asked !== this.reasons || !reasons[cell]) return;
      const [text, rule] = inWords(reasons[cell]);
      const { outline, pose } = race.cells[cell];
      this.note.classList.toggle("high", pose[1] > this.camera.view.y);
      fill(this.note, text, pinned && h("button", { "data-rule": rule }, _("The rule")));
      fill(this.layer, svg("polygon", { class: "refused", points: outline }));
    } catch (error) {
      this.reasons = null;
      if (cell === this.cell) fill(this.note, messageOf(error));
    }
  }
}
