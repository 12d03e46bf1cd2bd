/** What stands beside either kind of rating. */
import { classes, h } from "./dom.js";
import { _ } from "./i18n.js";

export const provisionalMark = () => h("abbr", { class: "provisional", title: _("Provisional") }, "?");

/** @param {number} change */
export function changeMark(change) {
  const sign = change > 0 ? "+" : change < 0 ? "−" : "";
  return h("span", { class: classes({ "rating-up": change > 0, "rating-down": change < 0 }) }, sign, Math.abs(change));
}
