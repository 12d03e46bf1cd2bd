/** The form that makes a championship, or changes one. */
import { byId, embedded, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { RaceOptions } from "../setup/options.js";
import { editCalendar } from "./calendar.js";
import { input, offerCommonPoints, sendOnSubmit } from "./fields.js";
import { editRoster } from "./roster.js";
import { askAboutTeamNames } from "./team-names.js";

/** @type {SeasonForm} */
const data = embedded("data");
const form = /** @type {HTMLFormElement} */ (byId("plan"));
const options = new RaceOptions(form, data.options);

// To a race these are both a given grid. Only the championship tells them apart.
const reverse = h("option", { value: "given" }, _("By reverse standings"));
options.field("grid").querySelector('[value="given"]')?.replaceChildren(_("By hand, before each race"));
options.field("grid").append(reverse);
if (data.reverse_grid) reverse.selected = true;

offerCommonPoints();
editCalendar(data);
editRoster(data, options);
const renamedTeams = data.rounds.some(({ run }) => run) ? askAboutTeamNames(data.drivers) : () => ({});

const after = data.after ? `?after=${data.after}` : "";
const url = data.id ? `/api/seasons/${data.id}?revision=${data.revision}` : `/api/seasons${after}`;
sendOnSubmit("plan", data.id ? "PUT" : "POST", url, async () => {
  await options.ready;
  return {
    name: input("season-name").value,
    points: input("points").value,
    out_points: Number(input("out-points").value),
    rounds: data.rounds,
    drivers: data.drivers.map((driver) => ({ ...driver, build: options.buildOf(driver) })),
    renamed_teams: renamedTeams(),
    options: options.value,
    reverse_grid: reverse.selected,
    turn_seconds: Number(new FormData(form).get("turn_seconds")) || null,
  };
});
