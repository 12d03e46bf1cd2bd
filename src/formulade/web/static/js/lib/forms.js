/** Sends a form once, and shows what is wrong beside its field, until that is put right. */
import { messageOf, Refusal } from "./api.js";
import { once } from "./busy.js";
import { toastError } from "./dialogs.js";
import { h } from "./dom.js";
import { forgetDraft } from "./drafts.js";
import { _ } from "./i18n.js";

/** The note that stands beside each field at fault. @type {Map<Element, HTMLElement>} */
const notes = new Map();
let notesMade = 0;

/** A field's name as the page gives it. @param {Element} field */
function nameOf(field) {
  const label = /** @type {HTMLInputElement} */ (field).labels?.[0];
  const words = [...(label?.childNodes ?? [])].find((node) => node !== field && node.textContent?.trim());
  return field.getAttribute("aria-label") ?? (words?.firstChild ?? words)?.textContent?.trim();
}

/** Marks a field, and says why beside it. @param {Element} field @param {string} message empty to clear it */
export function markField(field, message) {
  const old = notes.get(field);
  if (old?.textContent === message) return;
  old?.remove();
  notes.delete(field);
  field.ariaInvalid = message ? "true" : null;
  field.removeAttribute("aria-errormessage");
  if (!message) return;
  const note = h("p", { id: `problem-${++notesMade}`, class: "problem beside", role: "alert" }, message);
  field.setAttribute("aria-errormessage", note.id);
  notes.set(field, note);
  const [label, row] = [field.closest("label"), field.closest("li, td, .fields, .row, form, dialog")];
  // In a row of fields it takes a line of its own, so that they stay in line.
  if (row && !row.matches("form, dialog")) row.append(note);
  else (label ?? field).after(note);
}

/** @param {Element} field @param {string} complaint */
function named(field, complaint) {
  const name = nameOf(field);
  return name ? _("“{field}” {complaint}.", { field: name, complaint }) : complaint;
}

/** What a field's own `required`, `min`, `max` and `step` find wrong, or "". @param {HTMLInputElement} field */
export function faultOf(field) {
  const { validity, min, max } = field;
  if (validity.valid || validity.customError) return field.validationMessage;
  if (validity.badInput) return named(field, _("must be a number"));
  if (validity.valueMissing) return named(field, _("can't be empty"));
  if (validity.rangeUnderflow) return named(field, _("must be at least {limit}", { limit: min }));
  if (validity.rangeOverflow) return named(field, _("must be at most {limit}", { limit: max }));
  if (validity.stepMismatch && Number(field.step || 1) === 1) return named(field, _("must be a whole number"));
  return field.validationMessage;
}

/** @param {Element} field */
function bringIntoView(field) {
  field.closest("details")?.setAttribute("open", "");
  if (field instanceof HTMLElement) field.focus({ preventScroll: true });
  (notes.get(field) ?? field).scrollIntoView({ block: "center" });
}

/**
 * The field for a path such as `options.rules.points` or `seats[1].build.tyres`, by its `data-path` or its name.
 * The path's head may be left out, and a group of fields may stand for all that is under it.
 * @param {Element} form @param {string} path @returns {Element | undefined}
 */
function fieldAt(form, path) {
  const fields = [...form.querySelectorAll("[data-path], input[name], select[name], textarea[name]")].filter(
    (field) => !field.closest("[hidden]"),
  );
  const pathOf = (/** @type {Element} */ field) => field.getAttribute("data-path") ?? field.getAttribute("name");
  const found =
    fields.findLast((field) => pathOf(field) === path) ??
    fields.findLast((field) => [".", "["].some((next) => path.startsWith(pathOf(field) + next)));
  return found ?? (/^\w+\./.test(path) ? fieldAt(form, path.replace(/^\w+\./, "")) : undefined);
}

/** Where a form says what belongs to no one field. @param {Element} form */
const summaryOf = (form) => [...form.querySelectorAll(".problem[role=alert]:not(.beside)")].at(-1);

/** @param {Element} form */
export function clearProblems(form) {
  for (const [field] of notes) if (form.contains(field) || !field.isConnected) markField(field, "");
  summaryOf(form)?.replaceChildren();
}

/** Shows an error beside the field that it names, or else at the foot of the form. @param {Element} form @param {unknown} error */
export function showProblem(form, error) {
  clearProblems(form);
  const { field: path, complaint } = error instanceof Refusal ? error : { field: "", complaint: "" };
  const [field, summary] = [path && fieldAt(form, path), summaryOf(form)];
  if (field) {
    markField(field, complaint && nameOf(field) ? named(field, complaint) : messageOf(error));
    bringIntoView(field);
  } else if (summary) summary.textContent = messageOf(error);
  else toastError(error);
}

/** Runs `send` on submitting, one at a time. If it fails, the form stays as typed. @param {HTMLElement} form @param {() => unknown} send */
export function onSubmit(form, send) {
  let sending = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (sending || document.documentElement.ariaBusy) return;
    sending = true;
    clearProblems(form);
    // The Enter key can't tap twice, and the next line may follow at once.
    const button = event.submitter?.matches(":hover, :focus") ? event.submitter : h("button");
    await once(button, async () => send()).then(
      () => forgetDraft(form),
      (error) => showProblem(form, error),
    );
    sending = false;
  });
}

document.addEventListener(
  "invalid",
  (event) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    event.preventDefault();
    markField(field, faultOf(field));
    if (!field.form || field === field.form.querySelector(":is(input, select, textarea):invalid")) bringIntoView(field);
  },
  true,
);

/** A field that breaks its own limits keeps its note. The server's word may no longer hold, whatever was changed. @param {Event} event */
function reconsider({ type, target }) {
  if (!(target instanceof Element) || (type === "click" && !target.closest("button[type=button]"))) return;
  const form = target.closest("form");
  for (const [field] of notes) {
    if (field === target || form?.contains(field) || !field.isConnected)
      markField(field, field instanceof HTMLInputElement && field.isConnected ? faultOf(field) : "");
  }
  if (form) summaryOf(form)?.replaceChildren();
}
for (const type of ["input", "click"]) document.addEventListener(type, reconsider, true);
