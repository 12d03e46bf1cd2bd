/** The fields of clock_choice.html. */
import { fill, h } from "../lib/dom.js";
import { durationInWords } from "../race/online/duration.js";
import { lengthInWords } from "./estimate.js";

/** @typedef {import("./words.js").Clock} Clock */

export const OWN_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

/** The chosen one comes first, and then the browser's own. @param {HTMLElement} list @param {string} chosen */
export function offerZones(list, chosen) {
  const zones = new Set([chosen, OWN_ZONE, ...Intl.supportedValuesOf("timeZone")]);
  fill(list, ...[...zones].map((value) => h("option", { value }, value.replaceAll("_", " "))));
}

export class ClockChoice {
  /** @type {import("./estimate.js").Size | null} */
  #size = null;

  /** @param {HTMLFormElement} form @param {Partial<Clock>} [initial] */
  constructor(form, initial = {}) {
    this.form = form;
    form.addEventListener("input", () => this.#show());
    this.choose(initial);
  }

  /** @param {string} name */
  field = (name) => /** @type {HTMLInputElement} */ (this.form.elements.namedItem(name));

  /** @param {Partial<Clock>} clock */
  choose({ turn_seconds, round_clock }) {
    const [turns, zone] = [this.field("turn_seconds"), round_clock?.zone ?? OWN_ZONE];
    if (turn_seconds && !turns.querySelector(`[value="${turn_seconds}"]`))
      turns.append(h("option", { value: turn_seconds }, durationInWords(1000 * turn_seconds)));
    if (turn_seconds) turns.value = String(turn_seconds);
    offerZones(this.field("zone"), zone);
    if (round_clock) {
      this.field("deadline").valueAsNumber = 60_000 * (60 * round_clock.hour + round_clock.minute);
      this.field("skip_weekends").checked = round_clock.skip_weekends;
    }
    this.field("clock_kind").value = round_clock ? "round" : turn_seconds ? "turn" : "none";
    this.#show();
  }

  get value() {
    return this.#clockOf(this.field("clock_kind").value);
  }

  /** Each choice then says how long such a race takes. @param {import("./estimate.js").Size | null} size */
  estimate(size) {
    this.#size = size;
    this.#show();
  }

  /** @param {string | undefined} kind @returns {Clock} */
  #clockOf(kind) {
    const [hour, minute = 0] = this.field("deadline").value.split(":").map(Number);
    const daily = { hour, minute, zone: this.field("zone").value, skip_weekends: this.field("skip_weekends").checked };
    return {
      turn_seconds: kind === "turn" ? Number(this.field("turn_seconds").value) : null,
      round_clock: kind === "round" ? daily : null,
    };
  }

  #show() {
    for (const choice of /** @type {NodeListOf<HTMLElement>} */ (this.form.querySelectorAll("#clock-choice > div"))) {
      const { kind } = choice.dataset;
      choice.querySelector("fieldset")?.toggleAttribute("disabled", kind !== this.field("clock_kind").value);
      choice.querySelector("small")?.replaceChildren(this.#size ? lengthInWords(this.#clockOf(kind), this.#size) : "");
    }
  }
}
