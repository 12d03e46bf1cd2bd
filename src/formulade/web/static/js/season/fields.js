/** What the championship's forms have in common. */
import { call, messageOf } from "../lib/api.js";
import { byId, fill, h, iconButton } from "../lib/dom.js";
import { showWait } from "../lib/waiting.js";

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

/** Sends, and goes where the server says. A refusal leaves the form as it was typed.
 * @param {HTMLElement} form @param {string} method @param {string} url @param {unknown} body */
export async function send(form, method, url, body) {
  const focused = document.activeElement;
  const endWait = showWait("");
  form.inert = true;
  try {
    location.assign((await call(method, url, await body)).url);
  } catch (error) {
    endWait();
    form.inert = false;
    byId("problem").textContent = messageOf(error);
    if (focused instanceof HTMLElement) focused.focus();
  }
}

/** @param {string} id @param {string} method @param {string} url @param {() => unknown} body */
export function sendOnSubmit(id, method, url, body) {
  const form = byId(id);
  form.addEventListener("input", () => fill(byId("problem")));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(form, method, url, body());
  });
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
