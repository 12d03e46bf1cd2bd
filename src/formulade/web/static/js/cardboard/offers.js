/** The server's offers, sorted under the buttons that a driver would look for them behind. */
import { _, ngettext } from "../lib/i18n.js";
import { COMPOUNDS, cellsInWords, pointsInWords } from "../lib/words.js";
import { nameOf } from "../race/race-data.js";

/** @type {Record<string, { picture: string, label: string, question: string }>} */
export const REPORTS = {
  overshoot: { picture: "corner", label: _("Overshot"), question: _("How many cells past the corner?") },
  brake: { picture: "brakes", label: _("Braked"), question: _("How many cells short of the roll?") },
  blocked: { picture: "short", label: _("Blocked"), question: _("How many cells short of the roll?") },
  debris: { picture: "debris", label: _("Debris"), question: _("How many cells with debris did you drive onto?") },
  touch: { picture: "chassis", label: _("Touched"), question: _("Which cars are beside, ahead of or behind yours?") },
  tow: { picture: "tow", label: _("Slipstream"), question: _("Whose slipstream are you in?") },
  redline: { picture: "engine", label: _("Redlined"), question: _("Did you drive one cell more?") },
  pit: { picture: "box", label: _("Pitted"), question: _("What do the mechanics do?") },
  lap: { picture: "finish", label: _("Crossed the line"), question: _("Crossing it at the start doesn’t count.") },
  retire: { picture: "out", label: _("Retire"), question: _("Take this car out of the race?") },
};

/** @param {TableAction} action */
function reportOf(action) {
  if (action.type === "brake") return action.blocked ? "blocked" : "brake";
  if (action.type === "crash") return action.reason === "rear_end" ? "blocked" : "overshoot";
  if (action.type === "tow_into_corner") return "tow";
  return action.type === "pit_lane" ? "pit" : action.type;
}

/** @param {CarOnBoard} car @param {string} report */
export const offersUnder = (car, report) =>
  car.offers
    .filter(({ action }) => reportOf(action) === report)
    .sort((a, b) => Number(a.action.type === "pit_lane") - Number(b.action.type === "pit_lane"));

/** @param {CarOnBoard} car */
export const reportsFor = (car) =>
  Object.keys(REPORTS).filter((report) => (report === "touch" ? car.may_touch : offersUnder(car, report)).length);

/** @param {PricedOffer} offer */
export function labelOf({ action, outcome }) {
  switch (action.type) {
    case "overshoot":
    case "brake":
      if (!action.cells) return _("None after all");
      return outcome === "out" || outcome === "forgiven"
        ? _("{n} or more", { n: action.cells })
        : cellsInWords(action.cells);
    case "debris":
      return cellsInWords(action.cells);
    case "crash":
      return {
        missed_stops: _("Left it two stops short"),
        into_next_corner: _("No stop, and into the next corner"),
        through_next_corner: _("Right through the next corner"),
        rear_end: _("Ran into {name}", { name: nameOf(action.other ?? action.seat) }),
      }[action.reason];
    case "tow":
      return nameOf(action.other);
    case "tow_into_corner":
      return _("The tow took me into a corner");
    case "pit":
      return action.repair
        ? _("Long stop: {repair}", { repair: pointsInWords(action.repair, "+") })
        : _("Short stop: tyres only");
    case "pit_lane":
      return _("In the pit lane, not on my box");
    case "tyres":
      return COMPOUNDS[action.compound];
    case "lap":
      return outcome === "finish" ? _("Take the chequered flag") : _("Begin the next lap");
    default:
      return REPORTS[action.type].label;
  }
}

/** @type {Record<string, string>} */
export const OUTCOMES = { spin: _("spin"), forgiven: _("spin"), out: _("go out"), finish: _("finish") };

/** What follows a report that costs nothing yet. @param {TableAction} action */
export function testsCalled(action) {
  const rolls = action.type === "debris" ? action.cells : action.type === "touch" ? action.cars.length + 1 : 0;
  return rolls ? ngettext("{n} test", "{n} tests", rolls) : "";
}
