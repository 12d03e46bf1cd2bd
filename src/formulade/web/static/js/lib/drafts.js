/** What was typed in a form and not yet sent. It outlasts a reload and the back button, in this tab alone. */

const arrival = /** @type {PerformanceNavigationTiming | undefined} */ (performance.getEntriesByType("navigation")[0]);

/** @type {WeakSet<Element>} */
const unsent = new WeakSet();

/** @param {Element} form */
export const forgetDraft = (form) => unsent.delete(form);

/**
 * Keeps what `read` gives whenever the page is left, and returns what was kept, if anything.
 * @template T @param {Element} form @param {() => T} read @param {string} [name] for a second draft of one form
 * @returns {T | undefined}
 */
export function draft(form, read, name = "") {
  const key = `formulade.draft ${location.pathname}${location.search} ${form.getAttribute("id")} ${name}`;
  for (const type of ["input", "change", "click"]) form.addEventListener(type, () => unsent.add(form), true);
  try {
    const kept = arrival?.type !== "navigate" && sessionStorage.getItem(key);
    const keep = () =>
      unsent.has(form) ? sessionStorage.setItem(key, JSON.stringify(read())) : sessionStorage.removeItem(key);
    // A phone may drop a page that is out of sight, with no further event.
    document.addEventListener("visibilitychange", keep);
    addEventListener("pagehide", keep);
    if (kept) unsent.add(form);
    return kept ? JSON.parse(kept) : undefined;
  } catch {
    return undefined; // Storage is forbidden.
  }
}

/** Keeps, and puts back, each field that has a name or an id. Call it once they are filled in. @param {HTMLFormElement} form */
export function keepTyped(form) {
  const fields = () =>
    /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("input, select, textarea")]).filter(
      (field) => (field.name || field.id) && !field.matches("[type=file], [type=password], [type=hidden], [readonly]"),
    );
  const ticked = (/** @type {HTMLInputElement} */ { type }) => type === "checkbox" || type === "radio";
  const key = (/** @type {HTMLInputElement} */ field) => `${field.name || field.id} ${ticked(field) && field.value}`;
  const state = (/** @type {HTMLInputElement} */ field) => (ticked(field) ? "checked" : "value");
  const kept = draft(form, () => Object.fromEntries(fields().map((each) => [key(each), each[state(each)]])), "fields");
  const changed = fields().filter((field) => kept && key(field) in kept && kept[key(field)] !== field[state(field)]);
  for (const field of changed) Object.assign(field, { [state(field)]: kept?.[key(field)] });
  for (const field of changed)
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
}
