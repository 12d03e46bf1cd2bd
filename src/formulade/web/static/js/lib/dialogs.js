import { messageOf } from "./api.js";
import { byId, h } from "./dom.js";
import { _ } from "./i18n.js";

const TOAST_MS = 9000;
let timer = 0;

/** @param {string} message empty to clear it */
export function toast(message) {
  const box = byId("toast");
  box.textContent = message;
  box.onclick = () => toast("");
  clearTimeout(timer);
  if (message) timer = setTimeout(toast, TOAST_MS, "");
}

/** Runs a task, and shows why if it fails. @param {() => Promise<unknown>} task */
export const attempt = (task) =>
  task().catch((error) => {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    toast(messageOf(error));
  });

/** @param {string} question @param {string} yes @returns {Promise<boolean>} */
export function confirm(question, yes) {
  const buttons = [h("button", { value: "" }, _("Cancel")), h("button", { class: "primary", value: "yes" }, yes)];
  const form = h("form", { method: "dialog", class: "row spread" }, ...buttons);
  const dialog = h("dialog", { "aria-label": question }, h("h2", {}, question), form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}
