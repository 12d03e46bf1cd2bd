/** The form that makes a championship, or changes one. */
import { ClockChoice } from "../clock/choice.js";
import { roundsOf } from "../clock/estimate.js";
import { byId, embedded, h } from "../lib/dom.js";
import { draft } from "../lib/drafts.js";
import { onSubmit } from "../lib/forms.js";
import { _ } from "../lib/i18n.js";
import { RaceOptions } from "../setup/options.js";
import { namePlayer } from "../you/own-seat.js";
import { editCalendar } from "./calendar.js";
import { editDates } from "./dates.js";
import { givePaths, input, offerCommonPoints, send } from "./fields.js";
import { editPoints } from "./points.js";
import { editRoster } from "./roster.js";
import { askAboutTeamNames } from "./team-names.js";

/** @type {SeasonForm} */
const data = embedded("data");
const form = /** @type {HTMLFormElement} */ (byId("plan"));

/** The server saves what differs from `opened`, so a draft keeps the one that it began from. @type {SeasonPlan} */
const plan = draft(form, typed) ?? { ...structuredClone(data.plan), opened: data.plan };
const options = new RaceOptions(form, plan.options);
const clock = new ClockChoice(form, plan);

// To a race these are both a given grid. Only the championship tells them apart.
const reverse = h("option", { value: "given" }, _("By reverse standings"));
options.field("grid").querySelector('[value="given"]')?.replaceChildren(_("By hand, before each race"));
options.field("grid").append(reverse);
if (plan.reverse_grid) reverse.selected = true;

input("season-name").value = plan.name;
input("handicap").value = String(plan.handicap ?? 0);
input("points").value = plan.points;
input("out-points").value = String(plan.out_points);
offerCommonPoints();
const zone = editDates(plan, data.run, editCalendar(plan.rounds, data));
const morePoints = editPoints(form, plan);
editRoster(plan.drivers, data, options);
const renamedTeams = data.run.length ? askAboutTeamNames(plan) : () => ({});

/** For the calendar's average race. */
function estimate() {
  const races = plan.rounds.filter(({ circuit, laps }) => Object.hasOwn(data.lengths, circuit) && laps > 0);
  const rounds =
    races.reduce((sum, { circuit, laps }) => sum + roundsOf(data.lengths[circuit], laps), 0) / races.length;
  const people = plan.drivers.filter(({ driver, reserve }) => driver === "person" && !reserve).length;
  // Guests join after the form is saved, so there are two people at least.
  clock.estimate(races.length ? { rounds, people: Math.min(Math.max(people, 2), data.most_cars) } : null);
}
estimate();
for (const type of ["input", "change", "click"]) form.addEventListener(type, estimate);

/** @returns {SeasonPlan} */
function typed() {
  return {
    ...plan,
    name: input("season-name").value,
    points: input("points").value,
    out_points: Number(input("out-points").value),
    ...morePoints(),
    renamed_teams: renamedTeams(),
    options: options.value,
    reverse_grid: reverse.selected,
    handicap: Number(input("handicap").value),
    zone: zone(),
    ...clock.value,
  };
}

const url = data.id ? `/api/seasons/${data.id}` : `/api/seasons${data.after ? `?after=${data.after}` : ""}`;
onSubmit(form, async () => {
  await options.ready;
  if (!(data.id || data.after || (await namePlayer(byId("roster"))))) return;
  givePaths("calendar", "rounds");
  givePaths("roster", "drivers");
  await send(data.id ? "PUT" : "POST", url, typed());
});
