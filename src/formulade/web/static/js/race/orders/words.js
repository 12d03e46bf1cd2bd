/** Orders, and what came of them, in words. */
import { _, ngettext } from "../../lib/i18n.js";
import { GEARS } from "../../lib/words.js";

/** @type {Record<NonNullable<OrdersReport["spoiler"]>, string>} */
const SPOILERS = {
  taken: _("another car is on your first choice"),
  blocked: _("other cars block the way to your first choice"),
  dearer: _("your first choice now costs more"),
  weather: _("the weather has changed"),
  gear: _("you could no longer take that gear, so you got the nearest"),
};

/** Empty if the first choice was played. @param {OrdersReport} report @param {boolean} asked whether the driver must now choose */
export function reportInWords({ choice, spoiler, round }, asked) {
  if (!spoiler) return "";
  const values = { why: SPOILERS[spoiler], n: choice, round };
  if (choice) return _("Round {round}: your choice no. {n} was played, as {why}.", values);
  return asked
    ? _("None of your cells can be played: {why}.", values)
    : _("Round {round}: none of your cells could be played, as {why}.", values);
}

/** @param {GivenOrders} orders */
export function rollInWords({ gear, rolls }) {
  if ("gear" in rolls) return _("You roll {roll} in {gear}", { roll: rolls.gear, gear: GEARS[gear] });
  return _("You roll {roll} at the start", { roll: rolls.start });
}

/** @param {GivenOrders} orders */
export function listInWords({ moves, otherwise, rolls }) {
  if (!moves.length) return "gear" in rolls ? _("As things stand, you will have no move.") : _("You will stall.");
  return otherwise === "ask"
    ? ngettext(
        "{n} cell chosen. If it is gone, you are asked.",
        "{n} cells chosen. If all are gone, you are asked.",
        moves.length,
      )
    : ngettext(
        "{n} cell chosen. If it is gone, your stand-in chooses.",
        "{n} cells chosen. If all are gone, your stand-in chooses.",
        moves.length,
      );
}
