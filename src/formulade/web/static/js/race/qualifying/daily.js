/** The end of a lap in the daily challenge. */
import { call } from "../../lib/api.js";
import { attempt } from "../../lib/dialogs.js";
import { h } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { race } from "../race-data.js";

/** How the score is made up and, for its driver, how it compares. @param {Car["timing"]} timing */
export function dailySheet(timing) {
  const sheet = h(
    "div",
    { class: "timing-sheet stack tight", role: "status" },
    h("h3", {}, _("Daily challenge")),
    timing && !timing.out && h("p", {}, _("Rolls: {rolls}. Wear: {wear}.", timing)),
  );
  if (race.host)
    attempt(async () => {
      /** @type {{ lines: string[] }} */
      const { lines } = await call("GET", `/api/daily?day=${race.daily}`);
      sheet.append(...lines.map((line, n) => h(n ? "p" : "strong", {}, line)));
    });
  return sheet;
}
