/** What a race did to one's driving rating, for its results. */
import { call } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { levelMark } from "../lib/livery.js";
import { changeMark, provisionalMark } from "../lib/rating-marks.js";

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 10_000;

/** Hidden for someone whom the race did not rate. @param {string} raceId */
export function drivingRatingLine(raceId) {
  const line = h("p", { id: "driving-change", class: "row", role: "status", hidden: true });
  /** @param {number} wait */
  async function look(wait) {
    /** @type {{ due: boolean, rating: number | null, change: number | null, provisional: boolean, level: string } | null} */
    const found = await call("GET", `/api/races/${raceId}/driving-rating`).catch(() => null);
    if (!found || found.due) {
      setTimeout(() => line.isConnected && look(Math.min(1.3 * wait, LONGEST_WAIT_MS)), wait);
    }
    if (!found) return;
    const { due, rating, change, provisional, level } = found;
    line.hidden = !due && rating === null;
    fill(
      line,
      h("a", { href: "/me#driving" }, _("Driving rating")),
      due ? h("small", {}, _("Judging your choices…")) : h("b", {}, rating, provisional && provisionalMark()),
      change !== null && changeMark(change),
      levelMark(level, true),
    );
  }
  look(FIRST_WAIT_MS);
  return line;
}
