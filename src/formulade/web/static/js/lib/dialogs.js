import { messageOf, Refusal } from "./api.js";
import { once } from "./busy.js";
import { byId, h } from "./dom.js";
import { _ } from "./i18n.js";

const TOAST_MS = 9000;
let timer = 0;

/** @param {string} message empty to clear it */
export function toast(message) {
  const box = byId("toast");
  box.textContent = message;
  box.onclick = dismiss;
  clearTimeout(timer);
  removeEventListener("reached", dismiss);
  if (message) timer = setTimeout(dismiss, TOAST_MS);
}

const dismiss = () => toast("");

/** Says why something failed. If the server was away, that goes as soon as it is back. @param {unknown} error */
export function toastError(error) {
  toast(messageOf(error));
  if (error instanceof Refusal && (error.status === 0 || error.status > 500)) addEventListener("reached", dismiss);
}

/** Runs a task, and shows why if it fails. @param {() => Promise<unknown>} task */
export const attempt = (task) =>
  task().catch((error) => {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    toastError(error);
  });

/** A button's task: a double tap runs it once, and the last failure's message goes. @param {Element} button @param {() => Promise<unknown>} task */
export function press(button, task) {
  dismiss();
  return attempt(() => once(button, task));
}

/** @param {string} question @param {string} yes @param {string} no for a question about undoing, which French and Italian call cancelling @returns {Promise<boolean>} */
export function confirm(question, yes, no = _("Cancel")) {
  const buttons = [h("button", { value: "" }, no), h("button", { class: "primary", value: "yes" }, yes)];
  const form = h("form", { method: "dialog", class: "row spread" }, ...buttons);
  const dialog = h("dialog", { "aria-label": question }, h("h2", {}, question), form);
  document.body.append(dialog);
  dialog.showModal();
  // The second click of a double click may land on an answer.
  form.onclick = ({ detail }) => detail < 2;
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}
