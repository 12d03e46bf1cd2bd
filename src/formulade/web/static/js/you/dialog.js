/** The dialog that asks for a name and a colour. */
import { call, request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { _ } from "../lib/i18n.js";
import { carPicture } from "../lib/livery.js";
import { offeredName } from "../lib/you.js";
import { swatches } from "./swatches.js";

/** @typedef {import("../lib/you.js").You} You */

/** @param {You} offered @param {boolean} first whether they have yet to give a name @returns {Promise<You | null>} */
export function editName({ name, colour }, first) {
  // Someone in a hurry can go on without typing.
  const placeholder = first ? _("Driver {n}", { n: 11 + Math.floor(Math.random() * 89) }) : "";
  const field = h("input", { name: "name", value: name, placeholder, maxlength: 40, autocomplete: "nickname" });
  field.required = !first;
  const [car, title] = [carPicture(colour), first ? _("Who is driving?") : _("Your name and colour")];
  const choose = (/** @type {string} */ chosen) => {
    colour = chosen;
    car.setAttribute("color", chosen);
  };
  const hint = first
    ? _("You are asked only once, and can change both on your page.")
    : _(
        "Races and championships that have begun keep your old name and colour. In your career, the change shows from the next cup.",
      );
  /** @type {HTMLFormElement} */
  const form = h(
    "form",
    { class: "stack" },
    h("div", { class: "pole-slot" }, car),
    h("h2", {}, title),
    h("label", { class: "stack tight" }, h("strong", {}, _("Your name")), field),
    swatches(colour, choose),
    h("p", { class: "hint" }, hint),
    h("p", { class: "problem tight", role: "alert" }),
    h(
      "div",
      { class: "row spread" },
      h("button", { type: "button", onclick: () => dialog.close() }, _("Cancel")),
      h("button", { class: "primary" }, first ? _("Let’s go") : _("Save")),
    ),
  );
  const dialog = h("dialog", { "aria-label": title }, form);
  document.body.append(dialog);
  dialog.showModal();
  // The second click of a double click may land on a button.
  form.onclick = ({ detail, target }) => detail < 2 || target === field;
  return new Promise((resolve) => {
    onSubmit(form, async () => {
      const given = { name: field.value.trim() || placeholder, colour };
      await request("PUT", "/api/me", given);
      resolve(given);
      dialog.close();
    });
    dialog.onclose = () => {
      dialog.remove();
      resolve(null);
    };
  });
}

/** They may have answered in another tab meanwhile. @returns {Promise<You | null>} */
export async function askName() {
  const { known, name, colour } = await call("GET", "/api/me");
  return known ? { name, colour } : editName({ name: name || offeredName(), colour }, true);
}
