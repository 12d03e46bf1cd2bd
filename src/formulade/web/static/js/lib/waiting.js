/** Shows that the server is at work, once it has taken long enough to be noticed. */
import { byId } from "./dom.js";

const NOTICED_MS = 400;

/** @param {string} why empty for the moving stripe alone @returns {() => void} ends the wait */
export function showWait(why) {
  const box = byId("wait");
  const timer = setTimeout(() => {
    box.classList.add("on");
    box.textContent = why;
  }, NOTICED_MS);
  return () => {
    clearTimeout(timer);
    box.classList.remove("on");
    box.textContent = "";
  };
}
