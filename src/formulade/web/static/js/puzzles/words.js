/** What a puzzle asks, and what is said of the answer. */
import { _, ngettext } from "../lib/i18n.js";
import { driverInWords } from "../lib/words.js";

/** @type {Record<string, string>} */
const QUESTIONS = {
  gear: _("Which gear is best here?"),
  move: _("Where should this move end?"),
  slipstream: _("Should you take the slipstream, and where to?"),
  pit: _("Which pit stop is best here?"),
};

/** @type {Record<string, string>} */
const GOALS = {
  win: _("Drive for the best chance of winning."),
  places: _("A win is unlikely, so drive for the best place."),
  points: _("Drive for the most championship points."),
};

/** @param {Sent["PosedPuzzle"]} puzzle */
export const taskOf = ({ prompt, goal }) => [QUESTIONS[prompt.kind], GOALS[goal]];

export const SHORTCOMINGS = {
  too_slow: _("Too slow: the higher gear gains more than it risks."),
  too_fast: _("Too fast: too many of its rolls end badly."),
  dear_shift: _("Slowing down so much is not worth the wear."),
  spin: _("After a spin you start again in 1st gear."),
  no_stop: _("Here a pit stop, with its new tyres, is worth the time."),
  needless_stop: _("The pit lane costs more time than it gives back."),
  other_stop: _("This stop suits the rest of the race less well."),
  no_tow: _("It misses the free cells of a tow."),
  wear: _("It spends more wear than it needs to."),
  next_turn: _("It leaves you worse placed for the next turn."),
  ground: _("It gives away too much ground."),
  contact: _("It risks damage for no gain."),
};

export const THEMES = {
  gear: _("Choosing a gear"),
  line: _("Finding the line"),
  tow: _("Using a tow"),
  block: _("Blocking"),
  pits: _("Using the pits"),
  wear: _("Spending wear"),
};

/** What the answer means for the puzzles to come. @param {Sent["PuzzleVerdict"]} verdict */
export function sequelOf({ given, level, counted, run }) {
  const right = given.grade === "good";
  if (!counted) return _("You have seen this one, so this try does not count.");
  if (!level) return right ? _("You have put this mistake right.") : _("It will come back after a few other puzzles.");
  if (right && run > 1) return ngettext("{n} solved in a row", "{n} solved in a row", run);
  return level === "rookie" ? "" : _("The weakest bot that solves it: {level}.", { level: driverInWords(level) });
}
