/** The engine's reasons why a cell is not on offer, in plain words. */
import { _ } from "../lib/i18n.js";
import { cellsInWords } from "../lib/words.js";

/** @typedef {{ why: string, cells: number, corner: string | null, zigzag: boolean }} Reason */

/** @param {Reason} reason @returns {[text: string, rule: string]} */
export function inWords({ why, cells, corner, zigzag }) {
  const values = { cells: cellsInWords(cells), corner };
  const tooNear = _("Too near: you would stop {cells} short, and you can’t brake that much.", values);
  /** @type {Record<string, [string, string]>} */
  const words = {
    occupied: [_("Another car is on that cell."), "lanes"],
    standing: [_("You are here, and you must drive at least one cell."), "braking"],
    too_near: [zigzag ? `${tooNear} ${_("You may not zigzag to use up cells.")}` : tooNear, "braking"],
    cannot_pay: [_("You would overshoot {corner} by {cells}, and you can’t pay for that move.", values), "overshoot"],
    tow_toll: [_("Entering the corner on a tow takes more brakes than you have."), "slipstream"],
    missed_stops: [_("You would leave {corner} two or more stops short, and go out.", values), "overshoot"],
    into_next_corner: [
      _("You would miss {corner} and run into the next corner: you would go out.", values),
      "overshoot",
    ],
    through_next_corner: [_("You would overshoot {corner} and the next corner too, and go out.", values), "overshoot"],
    zigzag: [_("No zigzags: you would have to go back to a lane that you left."), "lanes"],
    third_change: [_("On a straight, you may change lane only twice in one move."), "lanes"],
    keep_lane: [_("You would overshoot the corner, and then you must keep to your lane."), "overshoot"],
    blocked: [_("Other cars are in the way."), "blocking"],
    pits_shut: [_("The pit lane is shut on this lap."), "pits"],
    pits_on_tow: [_("You can’t enter the pit lane on a tow."), "slipstream"],
    pits_gear: [_("Your gear is too high for the pit lane."), "pits"],
    past_box: [_("That is past your own box, where your move ends."), "pits"],
    past_finish: [_("Your race ends on the first cell past the line."), "finish"],
    too_far: [_("Too far for this move: that is {cells} away.", values), "gears"],
    behind: [_("That is behind you. Cars only go forwards."), "lanes"],
    pit_wall: [_("The pit wall is in the way. The pit lane has one way in and one way out."), "pits"],
    arrows: [_("The corner’s arrows don’t lead there from your cell."), "lanes"],
    sideways: [_("Cars can’t move sideways: every step goes forwards."), "lanes"],
  };
  return words[why];
}
