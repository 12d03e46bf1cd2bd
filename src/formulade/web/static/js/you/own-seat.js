/** The visitor's own place in a form's list of drivers. */
import { _ } from "../lib/i18n.js";
import { change } from "../lib/pairs.js";
import { prefer, preference } from "../lib/preferences.js";
import { adopt, introduce, you } from "../lib/you.js";

/**
 * Brings remembered seats up to date with a name or a colour that has been chosen since.
 * @param {RaceSeat[]} seats @param {string} list which they are @param {string} unnamed a newcomer's seat
 */
export function withYou(seats, list, unnamed = _("Player")) {
  const [now, before] = [you(), preference(`${list}.you`, { name: unnamed, colour: "" })];
  const people = seats.filter(({ driver, second }) => driver === "person" && !second);
  const [seat] = [now?.name, before.name, unnamed].flatMap((name) => people.filter((each) => each.name === name));
  if (!(now && seat)) return seats;
  change(seats, seat, "name", now.name);
  if (now.colour === before.colour) return seats;
  const twin = people.find(({ colour }) => colour === now.colour);
  if (twin) change(seats, twin, "colour", seat.colour);
  change(seats, seat, "colour", now.colour);
  return seats;
}

/** To call as those seats are remembered. @param {string} list */
export const rememberYou = (list) => prefer(`${list}.you`, you());

/** @param {Element} field @param {string} value */
function typeIn(field, value) {
  for (const type of ["input", "change"]) Object.assign(field, { value }).dispatchEvent(new Event(type));
}

/**
 * Before a form is sent: asks who "Player" is, and types that in. False if they would not say.
 * @param {HTMLElement} list whose rows each have a colour and then a name
 */
export async function namePlayer(list) {
  const name = [...list.querySelectorAll("input")].find(({ value }) => value === _("Player"));
  if (!name || you()) return true;
  const given = await introduce();
  if (!given) return false;
  const colour = name.closest("li")?.querySelector("[type=color]");
  typeIn(name, given.name);
  if (colour) typeIn(colour, given.colour);
  return true;
}

/** The only person at this screen has said who they are. @param {RaceSeat[]} seats */
export async function adoptOnlyPerson(seats) {
  const people = seats.filter(({ driver, second }) => driver === "person" && !second);
  if (people.length === 1) await adopt(people[0].name, people[0].colour);
}
