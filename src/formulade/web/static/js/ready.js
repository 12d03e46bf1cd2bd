/**
 * Holds presses back from whatever is busy: the whole page until its modules have run, and later a button at work.
 * It is a classic script, so that it runs before anything can be pressed.
 */
{
  const page = document.documentElement;
  /** The button pressed too early, which is pressed again once it can answer. @type {HTMLElement | null} */
  let early = null;
  page.ariaBusy = page.ariaDisabled = "true";

  /** @param {Event} event */
  const holdBack = (event) => {
    const control = event.target instanceof Element && event.target.closest("button, input, textarea");
    if (!(control instanceof HTMLElement && event.isTrusted && control.closest("[aria-busy][aria-disabled]"))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (control.matches("button")) early = control;
  };
  for (const type of ["click", "beforeinput"]) addEventListener(type, holdBack, true);

  let whole = true;
  /** @param {Event} event */
  const noteFailure = ({ target }) => {
    if (target instanceof HTMLScriptElement) whole = false;
  };
  addEventListener("error", noteFailure, true);
  /** What a module waits for before it can answer. @type {Promise<unknown>[]} */
  const waits = [];
  const noteWait = (/** @type {any} */ { detail }) => waits.push(detail);
  addEventListener("loading", noteWait);

  addEventListener("DOMContentLoaded", async () => {
    removeEventListener("loading", noteWait);
    const notice = document.getElementById("incomplete");
    notice?.toggleAttribute("hidden", whole);
    // A link to an address that ends in #start would only scroll.
    notice?.addEventListener("click", (event) => {
      event.preventDefault();
      location.reload();
    });
    if (!whole) return;
    // The pause lets that module run on to its end.
    if (waits.length) await Promise.all(waits).then(() => new Promise((resolve) => setTimeout(resolve)));
    page.ariaBusy = page.ariaDisabled = null;
    early?.click();
  });
}
