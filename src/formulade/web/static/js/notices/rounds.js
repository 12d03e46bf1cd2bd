/** The page of rounds to share: choosing one, and copying it. */
import { byId, fill } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

const SAID_MS = 2000;
const choice = /** @type {HTMLSelectElement} */ (byId("round"));
choice.onchange = () => location.replace(`?round=${choice.value}`);

for (const button of document.querySelectorAll("button[data-copy]")) {
  button.addEventListener("click", () => {
    /** @type {HTMLTextAreaElement} */ (byId(String(button.getAttribute("data-copy")))).select();
    // Unlike `navigator.clipboard`, this works over plain HTTP too.
    if (document.execCommand("copy")) fill(button, _("Copied"));
    setTimeout(() => fill(button, _("Copy")), SAID_MS);
  });
}
