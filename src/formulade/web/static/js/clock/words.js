/** Clocks, deadlines and absences in words, always in the viewer's own time. */
import { _, locale } from "../lib/i18n.js";
import { durationInWords } from "../race/online/duration.js";

/** @typedef {Pick<Update, "turn_seconds" | "round_clock">} Clock */

const TIME = /** @type {const} */ ({ hour: "numeric", minute: "2-digit" });
const DATE = /** @type {const} */ ({ day: "numeric", month: "short" });
const WEEK_MS = 7 * 86_400_000;

/** @param {NonNullable<Clock["round_clock"]>} clock */
function hourInWords({ hour, minute, zone }) {
  const now = new Date();
  try {
    const [hourThere, minuteThere] = now.toLocaleTimeString("en-GB", { timeZone: zone }).split(":").map(Number);
    const at = new Date(Number(now) + 60_000 * (60 * (hour - hourThere) + minute - minuteThere));
    return _("{time} your time", { time: at.toLocaleString(locale, TIME) });
  } catch {
    // The zone is newer than this browser.
    return `${new Date(now.setHours(hour, minute)).toLocaleString(locale, TIME)} (${zone})`;
  }
}

/** What follows "The clock:". @param {Clock} clock */
export function clockInWords({ turn_seconds, round_clock }) {
  const time = round_clock && hourInWords(round_clock);
  const parts = [
    round_clock?.skip_weekends
      ? _("a round each weekday, by {time}", { time })
      : round_clock && _("a round a day, by {time}", { time }),
    turn_seconds && _("{time} for each turn", { time: durationInWords(1000 * turn_seconds) }),
  ];
  return parts.filter(Boolean).join("; ") || _("no time limit");
}

/** @param {number} at */
export const deadlineInWords = (at) =>
  new Date(at).toLocaleString(locale, { ...(at - Date.now() < WEEK_MS ? { weekday: "short" } : DATE), ...TIME });

/** @param {number} at */
export const dayInWords = (at) => new Date(at).toLocaleString(locale, DATE);

/** An absence ends at its driver's midnight, which may not be the viewer's. @param {number} at */
export const returnInWords = (at) =>
  new Date(at).setHours(0, 0, 0, 0) === at ? dayInWords(at) : new Date(at).toLocaleString(locale, { ...DATE, ...TIME });
