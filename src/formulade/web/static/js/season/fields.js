/** What the championship's forms have in common. */
import { call, Refusal } from "../lib/api.js";
import { goTo } from "../lib/busy.js";
import { confirm } from "../lib/dialogs.js";
import { byId, fill, h, iconButton } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { _ } from "../lib/i18n.js";
import { showWait } from "../lib/waiting.js";

const STALE = 409;

/** @param {string} id */
export const input = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** Attributes that keep `object[key]` equal to the field. @param {any} object @param {string} key */
export const bound = (object, key) => ({
  value: object[key],
  "data-field": key,
  oninput: (/** @type {{ target: HTMLInputElement }} */ { target }) => {
    object[key] = target.type === "number" ? Number(target.value) : target.value;
  },
});

/**
 * Sends a change, and goes where the server says. If one that was made meanwhile clashes with it, it asks.
 * @param {string} method @param {string} url @param {unknown} body
 */
export async function send(method, url, body) {
  try {
    goTo((await call(method, url, body).finally(showWait(""))).url);
  } catch (error) {
    const clash = method === "PUT" && error instanceof Refusal && error.status === STALE;
    if (!(clash && (await confirm(`${error.message} ${_("Save yours over it?")}`, _("Save mine"))))) throw error;
    goTo((await call(method, `${url}${url.includes("?") ? "&" : "?"}insist=1`, body)).url);
  }
}

/** @param {HTMLElement} form @param {string} method @param {string} url @param {() => unknown} read */
export const sendOnSubmit = (form, method, url, read) => onSubmit(form, async () => send(method, url, await read()));

/** Lets a refusal find a list's rows and their fields, as in `drivers[2].name`. @param {string} id @param {string} list */
export function givePaths(id, list) {
  for (const [n, row] of [...byId(id).children].entries()) {
    row.setAttribute("data-path", `${list}[${n}]`);
    for (const field of row.querySelectorAll("[data-field]"))
      field.setAttribute("data-path", `${list}[${n}].${field.getAttribute("data-field")}`);
  }
}

/** Keeps the list of common points tables and the typed one in step. */
export function offerCommonPoints() {
  const [common, typed] = [input("common-points"), input("points")];
  const follow = () => {
    common.value = typed.value;
    // A table that is not on the list leaves the choice blank, and "" is the option for that.
    if (!common.value) common.value = "";
  };
  common.onchange = () => {
    if (common.value) typed.value = common.value;
    else typed.select();
  };
  typed.oninput = follow;
  follow();
}

/** @param {{ team: string }[]} members */
export function suggestTeams(members) {
  const teams = new Set(members.map(({ team }) => team).filter(Boolean));
  fill(byId("teams"), ...[...teams].map((value) => h("option", { value })));
}

/** A button that shows and hides `panel`, which is filled when first opened.
 * @param {string} label @param {HTMLElement} panel @param {() => Node[]} contents */
export function opener(label, panel, contents) {
  panel.hidden = true;
  const onclick = () => {
    if (!panel.firstChild) fill(panel, ...contents());
    panel.hidden = !panel.hidden;
    button.ariaExpanded = String(!panel.hidden);
  };
  const button = iconButton("menu", label, { name: "more", "aria-expanded": "false", onclick });
  return button;
}

/** Moves `item` one place, and says whether there was room. @template T @param {T[]} list @param {T} item @param {number} by */
export function shift(list, item, by) {
  const from = list.indexOf(item);
  if (!list[from + by]) return false;
  [list[from], list[from + by]] = [list[from + by], item];
  return true;
}

/** @param {Element | undefined} within @param {string} selector */
export const focusOn = (within, selector) =>
  /** @type {HTMLElement | null} */ (within?.querySelector(selector))?.focus();

/** Circuits as a list's choices: a board that was brought is often named as a built-in one is. @param {[string, string][]} circuits @returns {[string, string][]} */
export function toldApart(circuits) {
  const first = (/** @type {string} */ title) => circuits.findIndex(([, other]) => other === title);
  return circuits.map(([name, title], n) => [
    name,
    first(title) < n ? _("{circuit} (your own)", { circuit: title }) : title,
  ]);
}
