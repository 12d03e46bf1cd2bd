/** Makes a double tap act once. ready.js holds presses back from what is marked here. */

const DOUBLE_TAP_MS = 400;
const LEAVING_MS = 10_000;

/** @param {Element} element @param {boolean} busy */
function mark(element, busy) {
  element.ariaBusy = element.ariaDisabled = busy ? "true" : null;
}

/**
 * Runs a task, with its button deaf meanwhile. An answer may come between two taps, so it stays deaf that long.
 * @template T @param {Element} button @param {() => Promise<T>} task
 */
export async function once(button, task) {
  const secondTap = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
  mark(button, true);
  try {
    return await task();
  } finally {
    secondTap.then(() => mark(button, false));
  }
}

/** For what has just come under a finger: the second tap of a double tap does not reach it. @param {Element} element */
export const deafen = (element) => once(element, async () => {});

/** If the page is still loading, it is not ready until this has come. @template T @param {Promise<T>} needed */
export function loading(needed) {
  dispatchEvent(new CustomEvent("loading", { detail: needed }));
  return needed;
}

/** Leaves for another page, or loads this one again. Nothing can be pressed meanwhile. @param {string} [url] */
export function goTo(url) {
  mark(document.documentElement, true);
  // The visitor may stop the browser, and stay.
  setTimeout(mark, LEAVING_MS, document.documentElement, false);
  if (url) location.assign(url);
  else location.reload();
}
