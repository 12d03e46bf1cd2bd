/** One car, looked at closely: its gauges and its move, building it, and the host's corrections. */
import { h, icon, iconButton } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { COMPOUNDS, GEARS, PARTS, total } from "../lib/words.js";
import { faultIn } from "../setup/build.js";
import { act, data, table } from "./link.js";
import { factsOf, gaugesOf } from "./parts.js";
import { moveCard } from "./reports.js";
import { GAUGES, STATUSES } from "./words.js";

/** @param {number} seat @returns {import("./sheet.js").Sheet} */
export const carSheet = (seat) => ({
  title: table.view.cars[seat].name,
  draw(view) {
    const car = view.cars[seat];
    return [
      h("p", { class: "row spread" }, h("b", {}, GEARS[car.gear]), factsOf(view, car)),
      gaugesOf(car),
      ...moveCard(car),
      view.host && h("button", { "data-open": "correct", "data-seat": seat }, icon("pencil"), _("Correct this car")),
    ];
  },
});

/** @param {string} gauge @param {string | number} shown @param {{ less: boolean, more: boolean, changed?: boolean }} state */
function stepper(gauge, shown, { less, more, changed }) {
  const part = GAUGES[gauge];
  return h(
    "div",
    { class: changed ? "stepper changed" : "stepper" },
    h("span", {}, gauge in PARTS && icon(gauge), " ", part),
    iconButton("minus", _("Less: {part}", { part }), { "data-pick": `${gauge} -1`, disabled: !less }),
    h("output", {}, shown),
    iconButton("plus", _("More: {part}", { part }), { "data-pick": `${gauge} 1`, disabled: !more }),
  );
}

/** @param {number} seat @returns {import("./sheet.js").Sheet} */
export function correctionSheet(seat) {
  /** Only what the host has touched is sent, so that a test rolled meanwhile stands. @type {Record<string, any>} */
  const changes = {};
  /** @returns {Record<string, any>} */
  const present = () => ({ ...table.view.cars[seat], ...table.view.cars[seat].wear });
  const differing = () => Object.entries(changes).filter(([gauge, value]) => value !== present()[gauge]);
  return {
    title: _("Correct {name}’s car", table.view.cars[seat]),
    pick(value) {
      const [gauge, how] = value.split(" ");
      changes[gauge] = Number(how) ? (changes[gauge] ?? present()[gauge]) + Number(how) : how;
    },
    confirm() {
      const only = (/** @type {boolean} */ worn) => differing().filter(([gauge]) => gauge in PARTS === worn);
      return act({ type: "correct", seat, wear: Object.fromEntries(only(true)), ...Object.fromEntries(only(false)) });
    },
    draw({ cars, laps, dice, host }) {
      if (!host) return null;
      const now = { ...present(), ...changes };
      /** @type {Record<string, [least: number, most: number]>} */
      const ranges = {
        ...Object.fromEntries(Object.entries(cars[seat].build).map(([part, full]) => [part, [0, full]])),
        gear: [0, Object.keys(dice).length],
        lap: [1, laps],
        ...(data.compounds && { fitted: [1, laps] }),
        ...(data.mechanics > 0 && { mechanics: [0, data.mechanics] }),
      };
      const steppers = Object.entries(ranges).map(([gauge, [least, most]]) =>
        stepper(gauge, now[gauge], {
          less: now[gauge] > least,
          more: now[gauge] < most,
          changed: now[gauge] !== present()[gauge],
        }),
      );
      /** @param {string} gauge @param {Record<string, string>} names */
      const choice = (gauge, names) =>
        h(
          "div",
          { class: "tyre-choice", role: "group", "aria-label": GAUGES[gauge] },
          ...Object.entries(names).map(([value, label]) =>
            h("button", { "data-pick": `${gauge} ${value}`, "aria-pressed": String(now[gauge] === value) }, label),
          ),
        );
      return [
        h("div", { class: "steppers" }, ...steppers),
        data.compounds && choice("compound", COMPOUNDS),
        choice("status", STATUSES),
        h("button", { class: "primary big confirming", disabled: !differing().length }, _("Correct, in view of all")),
      ];
    },
  };
}

/** @param {number} seat @returns {import("./sheet.js").Sheet} */
export function buildSheet(seat) {
  const build = { ...table.view.cars[seat].may_build?.build };
  return {
    title: _("Build {name}’s car", table.view.cars[seat]),
    pick(value) {
      const [part, by] = value.split(" ");
      build[part] += Number(by);
    },
    confirm: () => act({ type: "build", seat, build }),
    draw({ cars }) {
      const room = cars[seat].may_build;
      if (!room) return null;
      const { limits } = room;
      const fault = faultIn(build, limits);
      const steppers = Object.entries(build).map(([part, n]) =>
        stepper(part, n, { less: n > limits.least[part], more: n < limits.most[part] && total(build) < limits.points }),
      );
      return [
        room.refitted &&
          h(
            "p",
            { class: "notice" },
            _("You have {n} points in this race, so your build has been scaled to fit.", { n: limits.points }),
          ),
        h("div", { class: "steppers" }, ...steppers),
        h(
          "p",
          { class: fault ? "problem" : "hint" },
          fault || _("All {n} points are placed. Take from one part to give to another.", { n: limits.points }),
        ),
        h("button", { class: "primary big confirming", disabled: Boolean(fault) }, _("Save")),
      ];
    },
  };
}
