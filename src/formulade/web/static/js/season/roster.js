import { byId, fill, h, iconButton, select } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { carPicture } from "../lib/livery.js";
import { change, isBot, mateOf, whoHasTwo } from "../lib/pairs.js";
import { Cast } from "../lib/rivals.js";
import { driverInWords, USUAL_BOT } from "../lib/words.js";
import { carEditor } from "../setup/build.js";
import { TwoCars } from "../setup/two-cars.js";
import { bound, focusOn, opener, suggestTeams, toldApart } from "./fields.js";
import { pairUp, rename } from "./team-cars.js";

/**
 * The drivers on the championship's form. It edits them in place.
 * @param {SeasonDriver[]} drivers @param {SeasonForm} data @param {import("../setup/options.js").RaceOptions} options
 */
export function editRoster(drivers, { circuits, bots, colours, rivals, run }, options) {
  const list = byId("roster");
  const twoCars = new TwoCars(whoHasTwo(drivers), () => draw(drivers.slice()));
  /** @type {SeasonDriver[]} */
  const spare = [];
  const cast = new Cast(rivals, drivers);
  /** Once a round is run, a driver's name goes with their results. @param {SeasonDriver} driver */
  const mayGo = (driver) => !(run.length && driver.was);

  /** Draws a row afresh, and its second car's. @param {SeasonDriver} car */
  function redraw(car) {
    for (const driver of drivers)
      if (driver === car || mateOf(drivers, driver) === car) rowOf(driver).replaceWith(row(driver));
  }

  /** @param {SeasonDriver[]} some those who are first given the cars that the switch says */
  function draw(some = []) {
    pairUp(drivers, some, twoCars.who, run.length > 0, spare);
    fill(list, ...drivers.map(row));
    suggestTeams(drivers);
  }

  /** @param {SeasonDriver} driver */
  const rowOf = (driver) => list.children[drivers.indexOf(driver)];

  /** A field that the second car follows. @param {SeasonDriver} driver @param {"colour" | "name" | "team" | "driver"} key */
  const shared = (driver, key) => ({
    ...bound(driver, key),
    oninput(/** @type {{ target: HTMLInputElement }} */ { target }) {
      if (key === "name") rename(drivers, driver, target.value);
      else change(drivers, driver, key, target.value);
      const [second, team] = [!driver.second && mateOf(drivers, driver), rowOf(driver).querySelector("[list]")];
      if (second) rowOf(second).replaceWith(row(second));
      if (key === "name" && team instanceof HTMLInputElement) team.value = driver.team;
      if (key !== "driver") return;
      if (isBot(driver) && cast.named(driver) && mayGo(driver)) cast.seat(driver);
      if (twoCars.who === "nobody") redraw(driver);
      else draw([driver]);
      focusOn(rowOf(driver), "select");
    },
    onchange: () => key !== "team" && !isBot(driver) && cast.makeWay(mayGo).forEach(redraw),
  });

  /** @param {SeasonDriver} driver @param {HTMLElement} note */
  function more(driver, note) {
    const onchange = (/** @type {{ target: HTMLInputElement }} */ { target }) => {
      driver.reserve = target.checked;
      note.hidden = !driver.reserve;
    };
    const home = select([["", _("None")], ...toldApart(circuits)], driver.home, bound(driver, "home"));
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
      const [at, cars] = [drivers.indexOf(driver), [driver, (!driver.second && mateOf(drivers, driver)) || []].flat()];
      if (drivers.length === cars.length) return;
      for (const car of cars) {
        rowOf(car).remove();
        drivers.splice(drivers.indexOf(car), 1);
      }
      focusOn(list.children[Math.min(at, drivers.length - 1)], '[name="remove"]');
    };
    const team = { list: "teams", maxlength: 200, placeholder: _("Team"), "aria-label": _("Team") };
    const first = driver.second && mateOf(drivers, driver);
    return h(
      "li",
      { class: first ? "entrant second" : "entrant" },
      first
        ? carPicture(driver.colour, true)
        : h("input", { type: "color", "aria-label": _("Colour"), ...shared(driver, "colour") }),
      h("input", { required: true, maxlength: 40, "aria-label": _("Name"), ...shared(driver, "name") }),
      first
        ? h("span", { class: "whose" }, _("{name}’s second car", { name: first.name }))
        : h("input", { ...team, ...shared(driver, "team") }),
      !first &&
        select(
          ["person", ...bots].map((kind) => [kind, driverInWords(kind)]),
          driver.driver,
          { "aria-label": _("Who drives"), ...shared(driver, "driver") },
        ),
      opener(_("Build, home circuit and reserve"), panel, () => more(driver, note)),
      iconButton("close", _("Remove this driver"), { name: "remove", onclick: remove }),
      note,
      panel,
    );
  }

  /** @param {string} kind */
  function add(kind) {
    const rival = kind === "person" ? undefined : cast.choose(kind);
    const name = rival?.name ?? _("Driver {n}", { n: drivers.length + 1 });
    const unused = colours.find((colour) => drivers.every((driver) => driver.colour !== colour));
    const colour = rival?.colour ?? unused ?? colours[drivers.length % colours.length];
    const driver = {
      name,
      colour,
      driver: rival?.driver ?? kind,
      build: null,
      points: null,
      team: "",
      home: "",
      reserve: false,
      was: null,
      pair: null,
      second: false,
    };
    drivers.push(driver);
    draw([driver]);
    const field = rowOf(driver).querySelectorAll("input")[1];
    field.focus();
    field.select();
  }

  byId("add-person").onclick = () => add("person");
  byId("add-bot").onclick = () => add(USUAL_BOT);
  list.addEventListener("change", () => suggestTeams(drivers));
  draw();
}
