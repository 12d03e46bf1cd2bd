import { byId } from "../lib/dom.js";

/** @typedef {import("../lib/pairs.js").WhoHasTwo} WhoHasTwo */

/** The switch in two_cars.html. */
export class TwoCars {
  /** @param {WhoHasTwo} who @param {() => void} changed */
  constructor(who, changed) {
    const [people, bots] = byId("two-cars").querySelectorAll("input");
    this.people = people;
    this.bots = bots;
    this.who = who;
    this.people.onchange = this.bots.onchange = changed;
  }

  /** @returns {WhoHasTwo} */
  get who() {
    return !this.people.checked ? "nobody" : this.bots.checked ? "everyone" : "people";
  }

  set who(who) {
    [this.people.checked, this.bots.checked] = [who !== "nobody", who === "everyone"];
  }
}
