import { byId, fill, h, iconButton } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { Entrants } from "./entries.js";
import { focusOn, shift } from "./fields.js";

/** Names put in order, by pressing them in the pool. It edits `data.entries` in place. */
export class Order {
  /** @type {Map<RoundEntry, HTMLElement>} */
  rows = new Map();

  /** @param {ResultForm} data @param {{ fields: (entry: RoundEntry) => Node[], drawn: () => void }} page */
  constructor(data, page) {
    this.data = data;
    this.page = page;
    this.entrants = new Entrants(data.drivers, (name) => this.add(name));
    const here = [...data.expected, ...data.entries].map(({ driver }) => driver);
    this.offered = new Set([...here, ...(data.others_offered ? this.entrants.names : [])]);
  }

  /** @param {string} name */
  add(name) {
    const { entries, expected } = this.data;
    const isTheirs = (/** @type {RoundEntry} */ { driver }) => driver === name;
    if (entries.some(isTheirs)) return;
    this.offered.add(name);
    this.announce(name, entries.push({ ...this.entrants.entry(name), ...expected.find(isTheirs) }));
    this.draw();
  }

  /** @param {string} name @param {number} place */
  announce(name, place) {
    fill(byId("said"), `${place}. ${name}`);
  }

  draw() {
    const { entries } = this.data;
    const placed = new Set(entries.map(({ driver }) => driver));
    const waiting = [...this.offered].filter((name) => !placed.has(name));
    const buttons = waiting.map((name, index) => {
      const onclick = () => {
        this.add(name);
        const { children, lastElementChild } = byId("pool");
        /** @type {HTMLElement} */ (children[index] ?? lastElementChild ?? byId("save")).focus({ preventScroll: true });
      };
      return h("button", { type: "button", onclick }, this.entrants.car(name), name);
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
    const row = h(
      "li",
      {},
      h("b", {}),
      this.entrants.who(name),
      h(
        "span",
        { class: "tools" },
        iconButton("up", _("Move {name} up", { name }), { name: "-1", onclick: () => move(-1) }),
        iconButton("down", _("Move {name} down", { name }), { name: "1", onclick: () => move(1) }),
        iconButton("close", _("Take {name} out", { name }), { name: "remove", onclick: remove }),
      ),
      ...this.page.fields(entry),
    );
    this.rows.set(entry, row);
    return row;
  }
}
