import { byId, h, iconButton, select } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { driverInWords, USUAL_BOT } from "../lib/words.js";
import { carEditor } from "../setup/build.js";
import { bound, focusOn, opener, suggestTeams } from "./fields.js";

/**
 * The drivers on the championship's form. It edits them in place.
 * @param {SeasonDriver[]} drivers @param {SeasonForm} data @param {import("../setup/options.js").RaceOptions} options
 */
export function editRoster(drivers, { circuits, bots, colours, names }, options) {
  const list = byId("roster");

  /** @param {SeasonDriver} driver @param {HTMLElement} note */
  function more(driver, note) {
    const onchange = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
      driver.reserve = target.checked;
      note.hidden = !driver.reserve;
    };
    const home = select([["", _("None")], ...circuits], driver.home, bound(driver, "home"));
    const reserve = h(
      "label",
      { class: "switch" },
      h("input", { type: "checkbox", checked: driver.reserve, onchange }),
      h("span", {}, _("Reserve"), h("small", {}, _("Races only when given a seat."))),
    );
    return [
      h("div", { class: "fields" }, h("label", {}, _("Home circuit"), home), reserve),
      carEditor(driver, options),
    ];
  }

  /** @param {SeasonDriver} driver */
  function row(driver) {
    const panel = h("div", { class: "more stack tight" });
    const note = h("p", { class: "hint reserve" }, `${_("Reserve")} · ${_("Races only when given a seat.")}`);
    note.hidden = !driver.reserve;
    const remove = () => {
      if (drivers.length < 2) return;
      drivers.splice(drivers.indexOf(driver), 1);
      focusOn(item.nextElementSibling ?? item.previousElementSibling ?? undefined, '[name="remove"]');
      item.remove();
    };
    const team = { list: "teams", maxlength: 200, placeholder: _("Team"), "aria-label": _("Team") };
    const item = h(
      "li",
      { class: "entrant" },
      h("input", { type: "color", "aria-label": _("Colour"), ...bound(driver, "colour") }),
      h("input", { required: true, maxlength: 40, "aria-label": _("Name"), ...bound(driver, "name") }),
      h("input", { ...team, ...bound(driver, "team") }),
      select(
        ["person", ...bots].map((kind) => [kind, driverInWords(kind)]),
        driver.driver,
        { "aria-label": _("Who drives"), ...bound(driver, "driver") },
      ),
      opener(_("Build, home circuit and reserve"), panel, () => more(driver, note)),
      iconButton("close", _("Remove this driver"), { name: "remove", onclick: remove }),
      note,
      panel,
    );
    return item;
  }

  /** @param {string} kind */
  function add(kind) {
    const unused = (/** @type {string[]} */ all, /** @type {"name" | "colour"} */ key) =>
      all.find((value) => drivers.every((driver) => driver[key] !== value));
    const name = (kind !== "person" && unused(names, "name")) || _("Driver {n}", { n: drivers.length + 1 });
    const colour = unused(colours, "colour") ?? colours[drivers.length % colours.length];
    const driver = {
      name,
      colour,
      driver: kind,
      build: null,
      points: null,
      team: "",
      home: "",
      reserve: false,
      was: null,
    };
    drivers.push(driver);
    const field = list.appendChild(row(driver)).querySelectorAll("input")[1];
    field.focus();
    field.select();
  }

  byId("add-person").onclick = () => add("person");
  byId("add-bot").onclick = () => add(USUAL_BOT);
  list.addEventListener("change", () => suggestTeams(drivers));
  list.append(...drivers.map(row));
  suggestTeams(drivers);
}
