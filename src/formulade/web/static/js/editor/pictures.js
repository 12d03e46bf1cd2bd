/** Sends a board's picture to the server, and asks which page of a PDF is meant. */
import { call, messageOf, request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

/** @typedef {{ id: string, url: string, picture: { url: string, pages: number } }} Pictured */

/** @param {File} file */
export const isPicture = ({ type }) => /^(image\/(?!svg)|application\/pdf)/.test(type);

/** A circuit's name, from that of its file. @param {File} file */
export const nameOf = ({ name }) => encodeURIComponent(name.replace(/\.[^.]*$/, ""));

/** A new circuit, to be traced. Null if the user thought better of it. @param {File} file */
export async function beginWithPicture(file) {
  /** @type {Pictured} */
  const saved = await call("POST", `/api/boards/picture?name=${nameOf(file)}`, file);
  if (await pickPage(saved, file)) return saved.url;
  await request("DELETE", `/api/circuits/${saved.id}`);
  return null;
}

/** @param {string} circuit @param {File} file */
export async function setPicture(circuit, file) {
  let page = 1;
  if (file.type === "application/pdf") {
    // Leafing through it must not cost the circuit the picture that it has.
    const trial = await call("POST", `/api/boards/picture?name=${nameOf(file)}`, file);
    page = await pickPage(trial, file).finally(() => request("DELETE", `/api/circuits/${trial.id}`));
  }
  if (page) await request("PUT", `/api/boards/${circuit}/picture?page=${page}`, file);
}

/** Its number, or 0 for none. Each page that is looked at becomes the circuit's picture. @param {Pictured} saved @param {File} file */
async function pickPage({ id, picture: { url, pages } }, file) {
  if (pages === 1) return 1;
  const question = _("Which page has the board?");
  const shown = h("img", { class: "pdf-page", src: `${url}&small=1`, alt: "" });
  const page = h("input", { type: "number", min: 1, max: pages, value: 1, required: true });
  const problem = h("p", { class: "problem", role: "alert" });
  const use = h("button", { class: "primary" }, _("Use this page"));
  const dialog = h("dialog", { "aria-label": question }, h("h2", {}, question), shown);
  const cancel = h("button", { type: "button", onclick: () => dialog.close() }, _("Cancel"));
  const label = h("label", {}, _("Page, from 1 to {last}", { last: pages }), page);
  const form = h("form", { class: "stack fields" }, label, problem, h("div", { class: "row spread" }, cancel, use));
  dialog.append(form);

  let [stored, turning] = ["1", Promise.resolve()];
  /** One request at a time, and only for the page that is asked for by then. */
  function turn() {
    turning = turning.then(async () => {
      const wanted = page.value;
      if (wanted === stored || !page.validity.valid || !dialog.open) return;
      shown.ariaBusy = "true";
      try {
        const { picture } = await call("PUT", `/api/boards/${id}/picture?page=${page.valueAsNumber}`, file);
        [stored, shown.src, problem.textContent] = [wanted, `${picture.url}&small=1`, ""];
      } catch (error) {
        problem.textContent = messageOf(error);
      }
      shown.ariaBusy = null;
    });
    return turning;
  }
  page.oninput = turn;
  form.onsubmit = async (event) => {
    event.preventDefault();
    await turn();
    if (stored === page.value) dialog.close("yes");
  };
  document.body.append(dialog);
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  await turning;
  dialog.remove();
  return dialog.returnValue === "yes" ? Number(stored) : 0;
}
