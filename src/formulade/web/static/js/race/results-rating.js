/** On the results: why the race was unrated, or what it did to its drivers' results ratings. */
import { call } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { changeMark, provisionalMark } from "../lib/rating-marks.js";
import { discOf, nameOf, race } from "./race-data.js";
import { whyUnrated } from "./rated.js";

/** @param {Sent["RatingChange"]} result */
function rowOf({ seat, rating, change, provisional }) {
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, discOf(seat), " ", nameOf(seat)),
    h("td", {}, rating, provisional && provisionalMark(), " ", changeMark(change)),
  );
}

export function resultsRatings() {
  if (whyUnrated()) return h("p", { id: "why-unrated", class: "hint" }, whyUnrated());
  const box = h("div", { id: "results-ratings", hidden: true });
  /** @param {Sent["RatingChange"][]} results */
  const show = (results) => {
    const table = h("table", { class: "ratings-table" }, h("tbody", {}, ...results.map(rowOf)));
    fill(box, h("h3", {}, _("Results rating")), table);
    box.hidden = !results.length;
  };
  // The result stands without them, and they are on each driver's own page too.
  if (race.online) call("GET", `/api/races/${race.id}/results-ratings`).then(show, () => {});
  return box;
}
