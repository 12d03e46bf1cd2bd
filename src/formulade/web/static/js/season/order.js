import { byId, embedded, fill, h, iconButton } from "../lib/dom.js";
import { draft } from "../lib/drafts.js";
import { _ } from "../lib/i18n.js";
import { carPicture } from "../lib/livery.js";
import { bound, focusOn, input, shift, suggestTeams } from "./fields.js";

const NEWCOMER_COLOUR = "#999999";

/** The page's data, with what had been entered before a reload. @param {HTMLElement} form @returns {RoundForm} */
export function roundData(form) {
  /** @type {RoundForm} */
  const data = embedded("data");
  for (const entry of data.entries)
    Object.assign(entry, { listed: true, was: typeof entry.position === "number" ? entry.position : undefined });
  const kept = draft(form, () => ({ url: data.url, entries: data.entries, pole: data.pole, stored: data.stored }));
  return Object.assign(data, { stored: data.entries.flatMap(({ was }) => was ?? []) }, kept);
}

/** @param {RoundEntry[]} entries */
export const listedIn = (entries) => entries.filter(({ listed }) => listed).map(({ driver }) => driver);

/** @param {RoundEntry} entry */
export const teamField = (entry) =>
  h("input", {
    list: "teams",
    maxlength: 200,
    placeholder: _("Team"),
    "aria-label": _("Team of {name}", { name: entry.driver }),
    ...bound(entry, "team"),
  });

/** Names put in order, by pressing them in the pool. It edits `data.entries` in place. */
export class Order {
  /** @type {Map<RoundEntry, HTMLElement>} */
  rows = new Map();

  /**
   * @param {RoundForm} data
   * @param {{ movable: boolean, fields: (entry: RoundEntry) => Node[], drawn: () => void }} page
   */
  constructor(data, page) {
    this.data = data;
    this.page = page;
    this.known = new Map(data.drivers.map(({ name, colour, team }) => [name, { colour, team }]));
    suggestTeams(data.drivers);
    byId("add-newcomer").onclick = () => this.addTyped();
    byId("newcomer").onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      this.addTyped();
    };
  }

  addTyped() {
    const typed = input("newcomer").value.trim().replace(/\s+/g, " ");
    const name = [...this.known.keys()].find((known) => known.toLowerCase() === typed.toLowerCase()) ?? typed;
    if (!name) return;
    if (!this.known.has(name)) this.known.set(name, { colour: NEWCOMER_COLOUR, team: "" });
    if (this.data.entries.every(({ driver }) => driver !== name)) this.add(name);
    input("newcomer").value = "";
  }

  /** @param {string} driver */
  add(driver) {
    const { entries, seats = Infinity } = this.data;
    const full = entries.length >= seats;
    const listed = this.data.drivers.some(({ name }) => name === driver);
    if (!full) this.announce(driver, entries.push({ driver, team: this.known.get(driver)?.team ?? "", listed }));
    this.draw();
    fill(byId("problem"), full && _("Every seat is taken. Take a driver out first."));
  }

  /** @param {string} name @param {number} place */
  announce(name, place) {
    fill(byId("said"), `${place}. ${name}`);
  }

  draw() {
    const { entries } = this.data;
    const placed = new Set(entries.map(({ driver }) => driver));
    const waiting = [...this.known].filter(([name]) => !placed.has(name));
    const buttons = waiting.map(([name, { colour }], index) => {
      const onclick = () => {
        this.add(name);
        const { children, lastElementChild } = byId("pool");
        /** @type {HTMLElement} */ (children[index] ?? lastElementChild ?? byId("save")).focus({ preventScroll: true });
      };
      return h("button", { type: "button", onclick }, carPicture(colour), name);
    });
    fill(byId("pool"), ...buttons);
    fill(byId("order"), ...entries.map((entry) => this.rows.get(entry) ?? this.row(entry)));
    byId("nobody").hidden = entries.length > 0;
    this.page.drawn();
  }

  /** @param {RoundEntry} entry @param {string | number} place */
  label(entry, place) {
    this.rows.get(entry)?.firstElementChild?.replaceChildren(String(place));
  }

  /** @param {RoundEntry} entry */
  row(entry) {
    const { entries } = this.data;
    const name = entry.driver;
    const move = (/** @type {number} */ by) => {
      if (!shift(entries, entry, by)) return;
      this.draw();
      this.announce(name, entries.indexOf(entry) + 1);
      focusOn(row, `[name="${by}"]`);
    };
    const remove = () => {
      const index = entries.indexOf(entry);
      entries.splice(index, 1);
      this.draw();
      focusOn(this.rows.get(entries[index] ?? entries.at(-1)) ?? byId("pool"), '[name="remove"], #pool > button');
    };
    const { movable, fields } = this.page;
    const row = h(
      "li",
      {},
      h("b", {}),
      h("span", { class: "who" }, carPicture(this.known.get(name)?.colour ?? NEWCOMER_COLOUR), h("strong", {}, name)),
      h(
        "span",
        { class: "tools" },
        movable && iconButton("up", _("Move {name} up", { name }), { name: "-1", onclick: () => move(-1) }),
        movable && iconButton("down", _("Move {name} down", { name }), { name: "1", onclick: () => move(1) }),
        iconButton("close", _("Take {name} out", { name }), { name: "remove", onclick: remove }),
      ),
      ...fields(entry),
    );
    this.rows.set(entry, row);
    return row;
  }
}
