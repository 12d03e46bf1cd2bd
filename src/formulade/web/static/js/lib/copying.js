import { byId, fill } from "./dom.js";
import { _ } from "./i18n.js";

const SAID_MS = 2000;

/** Each button with `data-copy` copies the field that has that id. */
export function offerCopying() {
  for (const button of document.querySelectorAll("button[data-copy]")) {
    button.addEventListener("click", () => {
      /** @type {HTMLTextAreaElement} */ (byId(String(button.getAttribute("data-copy")))).select();
      // Unlike `navigator.clipboard`, this works over plain HTTP too.
      if (document.execCommand("copy")) fill(button, _("Copied"));
      setTimeout(() => fill(button, _("Copy")), SAID_MS);
    });
  }
}
