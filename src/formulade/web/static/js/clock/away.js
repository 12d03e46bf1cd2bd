/** The fields of away_form.html. */
import { request } from "../lib/api.js";
import { byId, fill, h } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { driverInWords, LEVELS } from "../lib/words.js";

/** @typedef {{ until?: string | null, stand_in?: string }} Absence */

/** The server takes one more, so that no hour of the last day is too late. */
const LONGEST_DAYS = 89;

/** As a date field has it. @param {number} from @param {number} daysOn */
function dateOf(from, daysOn = 0) {
  const date = new Date(from);
  return new Date(Date.UTC(date.getFullYear(), date.getMonth(), date.getDate() + daysOn)).toISOString().slice(0, 10);
}

/** @param {Absence} absence */
export const tellEveryRace = (absence) => request("POST", "/api/away", absence);

export class AwayForm {
  form = /** @type {HTMLFormElement} */ (byId("away"));

  /** @param {(absence: Absence) => Promise<unknown>} leave */
  constructor(leave) {
    fill(this.field("stand_in"), ...LEVELS.map((value) => h("option", { value }, driverInWords(value))));
    onSubmit(this.form, () =>
      leave({
        until: new Date(`${this.field("until").value}T00:00`).toISOString(),
        stand_in: this.field("stand_in").value || undefined,
      }),
    );
  }

  /** @param {string} name */
  field = (name) => /** @type {HTMLInputElement} */ (this.form.elements.namedItem(name));

  /** @param {string} level @param {number} [until] */
  show(level, until) {
    this.field("stand_in").value = level;
    const [min, max] = [dateOf(Date.now(), 1), dateOf(Date.now(), LONGEST_DAYS)];
    Object.assign(this.field("until"), { min, max, value: until ? dateOf(until) : "" });
  }
}
