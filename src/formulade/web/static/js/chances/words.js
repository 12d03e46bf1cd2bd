/** Chances and turning points in words. */
import { _ } from "../lib/i18n.js";
import { GEARS, percent } from "../lib/words.js";
import { nameOf, race } from "../race/race-data.js";
import { whyOut } from "../race/sentences.js";
import { favourites } from "./turns.js";

const MOST_SPOKEN = 3;

export const title = race.seats.length > 1 ? _("Chances of winning") : _("Chance of finishing");

/** @param {Swing} swing @param {boolean} gains */
function whatHappened({ seat, cause, corner, other = seat, gear = 0, roll, accident }, gains) {
  const e = { name: nameOf(seat), other: nameOf(other), corner, gear: GEARS[gear], roll };
  /** @type {Record<Swing["cause"], () => string>} */
  const causes = {
    out: () => _("{name} is out ({why})", { ...e, why: accident && whyOut(accident) }),
    spin: () => (corner ? _("{name} overshoots {corner} and spins", e) : _("{name} spins", e)),
    stall: () => _("{name} stalls on the grid", e),
    blocked: () => _("{name} is blocked and has to brake", e),
    overshoot: () => _("{name} overshoots {corner}", e),
    brakes: () => _("{name} has to brake", e),
    slow_stop: () => _("{name} has a slow pit stop", e),
    pits: () => _("{name} comes into the pits", e),
    skips_gears: () => _("{name} skips down to {gear}", e),
    short_of_corner: () => _("{name} falls short of {corner}", e),
    short_of_flag: () => _("{name} falls short of the flag", e),
    damage: () => _("{name}’s car is damaged", e),
    low_roll: () => _("{name} rolls only {roll} in {gear}", e),
    loses_ground: () => (roll ? _("{name} loses ground with {roll} in {gear}", e) : _("{name} loses ground", e)),
    obstructed: () => _("{name} finds {other} in the way", e),
    finishes: () => _("{name} takes the flag", e),
    leads: () => _("{name} takes the lead from {other}", e),
    flying_start: () => _("{name} makes a flying start", e),
    quick_stop: () => _("{name} has a quick pit stop", e),
    tow: () => _("{name} takes a tow from {other}", e),
    makes_corner: () => _("{name} gets the roll to stop in {corner}", e),
    high_roll: () => _("{name} rolls a good {roll} in {gear}", e),
    gains_ground: () => (roll ? _("{name} gains ground with {roll} in {gear}", e) : _("{name} gains ground", e)),
    clear_road: () => _("{name} is left a clear road by {other}", e),
    rain: () => (gains ? _("{name} gains as the rain starts", e) : _("{name} is caught by the rain", e)),
    dry: () => (gains ? _("{name} gains as the track dries", e) : _("{name} loses as the track dries", e)),
  };
  return causes[cause]();
}

/** The story, and the figures that follow it. @param {import("./turns.js").TurningPoint} point */
export const turningPointInWords = ({ turn, swing, from, to }) => [
  _("Round {round}: {what}", { round: turn.round, what: whatHappened(swing, to > from) }),
  _("{from} to {to}", { from: percent(from), to: percent(to) }),
];

/** @param {TurnChances} turn */
export const momentInWords = ({ round, seat }) =>
  seat === null ? _("At the start") : _("Round {round}, after {name}’s turn", { round, name: nameOf(seat) });

/** For a screen reader. @param {TurnChances} turn */
export function favouritesInWords(turn) {
  const named = favourites(turn).filter((seat, n) => !n || (n < MOST_SPOKEN && turn.win[seat] > 0));
  return `${momentInWords(turn)}${_(":")} ${named.map((seat) => `${nameOf(seat)} ${percent(turn.win[seat])}`).join(", ")}`;
}
