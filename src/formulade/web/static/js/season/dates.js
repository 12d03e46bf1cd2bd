/** The rounds' dates on the championship's form: season/date_choice.html, and two fields in each round's row. */
import { OWN_ZONE, offerZones } from "../clock/choice.js";
import { byId, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { bound, input } from "./fields.js";
import { everyFewWeeks } from "./weeks.js";

const LAST_DAY = "2999-12-31";

/** @param {SeasonFixture} round @param {number} n */
export const startFields = (round, n) =>
  h(
    "span",
    { class: "start" },
    h("input", { type: "date", max: LAST_DAY, "aria-label": _("Date of round {n}", { n }), ...bound(round, "date") }),
    h("input", { type: "time", "aria-label": _("Time of round {n}", { n }), ...bound(round, "time") }),
  );

/**
 * Gives a function that reads the time zone.
 * @param {SeasonPlan} plan @param {string[]} run the rounds whose dates are left alone @param {() => void} redraw
 */
export function editDates({ rounds, zone }, run, redraw) {
  const [choice, isDated] = [byId("date-choice"), () => rounds.some(({ date }) => date)];
  const showFields = () => byId("calendar").classList.toggle("dated", isDated() || choice.hasAttribute("open"));
  offerZones(input("season-zone"), isDated() || zone !== "UTC" ? zone : OWN_ZONE);
  choice.addEventListener("toggle", showFields);
  showFields();

  /** @param {SeasonFixture[]} some @param {string[]} days @param {string} time */
  function give(some, days, time) {
    for (const [n, round] of some.entries()) Object.assign(round, { date: days[n] ?? "", time });
    redraw();
  }

  byId("fill-dates").onclick = () => {
    const [first, toCome] = [input("first-day"), rounds.filter(({ key }) => !run.includes(key ?? ""))];
    first.required = true;
    if (first.reportValidity())
      give(toCome, everyFewWeeks(first.value, Number(input("weeks").value), toCome.length), input("usual-time").value);
    first.required = false;
  };
  byId("clear-dates").onclick = () => give(rounds, [], "");
  return () => (isDated() ? input("season-zone").value : zone);
}
