/** What the line-up and the result have in common: the drivers who can be put in, and their fields. */
import { byId, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { carPicture } from "../lib/livery.js";
import { bound, input, suggestTeams } from "./fields.js";

const NEWCOMER_COLOUR = "#999999";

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

/** The championship's drivers, and any substitute whose name is typed. */
export class Entrants {
  /** @param {SeasonDriver[]} drivers @param {(name: string) => void} add is given each name that is typed */
  constructor(drivers, add) {
    this.listed = new Map(drivers.map((driver) => [driver.name, driver]));
    this.names = new Set(this.listed.keys());
    suggestTeams(drivers);
    const addTyped = () => {
      const typed = input("newcomer").value.trim().replace(/\s+/g, " ");
      const name = [...this.names].find((known) => known.toLowerCase() === typed.toLowerCase()) ?? typed;
      input("newcomer").value = "";
      if (!name) return;
      this.names.add(name);
      add(name);
    };
    byId("add-newcomer").onclick = addTyped;
    byId("newcomer").onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      addTyped();
    };
  }

  /** @param {string} driver @returns {RoundEntry} */
  entry(driver) {
    return { driver, team: this.listed.get(driver)?.team ?? "", listed: this.listed.has(driver) };
  }

  /** @param {string} name */
  car(name) {
    const driver = this.listed.get(name);
    return carPicture(driver?.colour ?? NEWCOMER_COLOUR, driver?.second);
  }

  /** @param {string} name */
  who(name) {
    return h("span", { class: "who" }, this.car(name), h("strong", {}, name));
  }
}
