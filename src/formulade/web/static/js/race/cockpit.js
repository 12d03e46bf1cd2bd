/** One car's instruments: its gauges, tyres, lap and stops. */
import { byId, classes, h, icon, spokenAs } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { paint } from "../lib/livery.js";
import { refill } from "../lib/refill.js";
import { COMPOUNDS, PARTS } from "../lib/words.js";
import { colourOf, discOf, isPaired, lapOf, nameOf, race } from "./race-data.js";

/** @typedef {Pick<Car, "wear" | "build">} Worn */

/** @param {Worn} car @param {string} part */
export const isLow = (car, part) =>
  car.wear[part] <= (part === "pool" ? car.build[part] / 5 : 0) + 1 && car.wear[part] < car.build[part];

/** @param {string} topic the rule card that it opens */
const opens = (topic) => ({ "data-rule": topic, role: "button", tabindex: -1 });

/** @param {Worn} car @param {string} part @param {number} spending @param {import("../lib/dom.js").Attributes} [attributes] */
export function gauge(car, part, spending, attributes = {}) {
  const [left, full] = [car.wear[part], car.build[part]];
  const pips = Array.from({ length: full }, (_, n) =>
    h("i", { class: classes({ full: n < left, spending: n < left && n >= left - spending }) }),
  );
  return h(
    "div",
    {
      class: classes({ gauge: true, low: isLow(car, part) }),
      ...attributes,
      "data-part": part,
    },
    ...spokenAs(
      _("{part}: {left} of {full}", { part: PARTS[part], left, full }),
      icon(part),
      h("b", {}, left, spending > 0 && h("i", {}, `−${spending}`)),
      h("small", {}, PARTS[part]),
      h("span", { class: "pips" }, ...pips),
    ),
  );
}

/** @param {Scene} scene @param {number} seat @param {Points} [spending] the cost of the choice in hand */
export function showCockpit(scene, seat, spending = {}) {
  const car = scene.cars[seat];
  const inCorner = car.status === "racing" && race.cells[car.cell].corner;
  const of = race.corners[inCorner || ""];
  const stops = _("Stops {made}/{of}", { made: Math.min(car.stops, of), of });
  // The lessons are one lap of a longer race, whose count would contradict the teacher.
  const countsLaps = scene.stage === "race" && !race.lessons;
  const held = byId("cockpit").querySelector(":focus")?.getAttribute("data-rule");
  paint(byId("dashboard"), colourOf(seat));
  refill(
    byId("cockpit"),
    h(
      "p",
      { class: "driver" },
      discOf(seat),
      h("strong", {}, nameOf(seat)),
      isPaired(seat) && h("small", { class: "which-car" }, race.seats[seat].second ? _("2nd car") : _("1st car")),
      countsLaps &&
        car.status !== "out" &&
        h("b", { class: "position" }, _("P{place}", { place: scene.order.indexOf(seat) + 1 })),
    ),
    h(
      "p",
      { class: "facts" },
      countsLaps && h("span", opens("finish"), _("Lap {lap}/{laps}", { lap: lapOf(car), laps: race.laps })),
      "tyres" in car.wear &&
        h("span", { class: `compound-${car.compound}`, ...opens("compounds") }, icon("tyres"), COMPOUNDS[car.compound]),
      car.mechanics > 0 && h("span", { title: _("Mechanic points"), ...opens("pits") }, icon("box"), car.mechanics),
      inCorner &&
        h(
          "span",
          { class: classes({ owed: car.owed }), ...opens("corners") },
          icon(car.owed ? "corner" : "free"),
          stops,
        ),
    ),
    h(
      "div",
      { class: "gauges" },
      ...Object.keys(car.wear).map((part) => gauge(car, part, spending[part] ?? 0, opens(part))),
    ),
  );
  // Otherwise each redraw would take the keyboard away from the gauge that has it.
  if (held) /** @type {HTMLElement | null} */ (byId("cockpit").querySelector(`[data-rule="${held}"]`))?.focus();
}

/** A cost by symbol and number. @param {Points} cost */
export function costTag(cost) {
  const parts = Object.entries(cost).map(([part, n]) => h("span", {}, `−${n}`, icon(part)));
  return parts.length ? h("span", { class: "cost" }, ...parts) : h("span", { class: "cost free" }, _("free"));
}
