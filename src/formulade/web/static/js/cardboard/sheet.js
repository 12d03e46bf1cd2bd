/** The one dialog that rises over the dashboard. What it shows follows the race while it is open. */
import { deafen, once } from "../lib/busy.js";
import { toastError } from "../lib/dialogs.js";
import { byId } from "../lib/dom.js";
import { clearProblems, showProblem } from "../lib/forms.js";
import { refill } from "../lib/refill.js";
import { table, watch } from "./link.js";

/**
 * @typedef {object} Sheet
 * @property {string} title
 * @property {(view: CardboardView) => (Node | false)[] | null} draw null once it no longer applies
 * @property {(value: string) => void} [pick] a button with `data-pick` was pressed, or such a list changed
 * @property {() => Promise<unknown>} [confirm] its submit button was pressed
 */

export const dialog = /** @type {HTMLDialogElement} */ (byId("sheet"));
const body = byId("sheet-body");
/** @type {Sheet | null} */
let sheet = null;

/** A sheet's button lies over the gears and the dice. @param {HTMLDialogElement} open */
export function closeOverPage(open) {
  if (open.open) deafen(byId("page"));
  open.close();
}

export function drawSheet() {
  const content = dialog.open && sheet?.draw(table.view);
  if (content) refill(body, ...content);
  else closeOverPage(dialog);
}

/** @param {Sheet} wanted */
export function openSheet(wanted) {
  sheet = wanted;
  byId("sheet-title").textContent = wanted.title;
  clearProblems(dialog);
  body.replaceChildren();
  for (const other of document.querySelectorAll("dialog")) other.close();
  dialog.showModal();
  drawSheet();
  deafen(dialog);
}

dialog.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  clearProblems(dialog);
  if (button.dataset.pick) sheet?.pick?.(button.dataset.pick);
  if (button.dataset.pick) drawSheet();
  else if (button.matches(".confirming"))
    once(button, async () => sheet?.confirm?.()).then(
      () => closeOverPage(dialog),
      (error) => (dialog.open ? showProblem(dialog, error) : toastError(error)),
    );
});
watch(drawSheet);
