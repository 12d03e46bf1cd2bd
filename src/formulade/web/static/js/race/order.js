/** The running order, and the line of conditions at the top. */
import { byId, classes, fill, h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { numberDisc } from "../lib/livery.js";
import { refill } from "../lib/refill.js";
import { GEARS, PARTS, WEATHER } from "../lib/words.js";
import { isLow } from "./cockpit.js";
import { diePicture } from "./dice.js";
import { scoreInWords } from "./qualifying/sheet.js";
import { colourOf, isPerson, nameOf, race } from "./race-data.js";

/** @param {Car} car */
function gearAndWear(car) {
  const parts = Object.keys(car.wear);
  const digits = parts.map((part) =>
    h(
      "span",
      { class: classes({ worn: car.wear[part] < car.build[part], low: isLow(car, part) }), title: PARTS[part] },
      icon(part),
      car.wear[part],
    ),
  );
  const spoken = [GEARS[car.gear], ...parts.map((part) => `${PARTS[part]} ${car.wear[part]}`)].join(", ");
  return [
    diePicture(car.gear, car.gear || "–"),
    h("span", { class: "wear-digits", "aria-hidden": "true" }, ...digits),
    h("span", { class: "unseen" }, spoken),
  ];
}

/** What stands in place of the gauges once they no longer matter. @param {Car} car */
function fateOf({ status, timing }) {
  if (status === "out" || timing?.out) return _("Out");
  if (timing?.over) return scoreInWords(timing);
  return status === "finished" && _("Finished");
}

/** Each seat's row, and the car that it last showed. @type {{ row: HTMLElement, car?: Car }[]} */
const rows = race.seats.map(() => ({ row: h("li") }));

/** @param {Car} car @param {number} seat */
function rowOf(car, seat) {
  const { row, car: shown } = rows[seat];
  if (car === shown) return row;
  rows[seat].car = car;
  refill(
    row,
    h("span", { class: "place" }),
    numberDisc(seat, colourOf(seat)),
    h("span", { class: "name" }, nameOf(seat)),
    ...(fateOf(car) ? [h("span", { class: "fate" }, fateOf(car))] : gearAndWear(car)),
  );
  return row;
}

/** @param {Scene} scene */
export function showOrder(scene) {
  const list = byId("order");
  scene.order.forEach((seat, place) => {
    const car = scene.cars[seat];
    const [row, there] = [rowOf(car, seat), list.children[place]];
    row.className = classes({
      playing: scene.turn === seat,
      person: isPerson(scene, seat),
      gone: car.status === "out",
    });
    if (row.children[0].textContent !== String(place + 1)) fill(row.children[0], place + 1);
    if (row !== there) list.insertBefore(row, there ?? null);
  });
  while (list.children.length > scene.order.length) list.lastChild?.remove();
}

/** @param {Scene} scene */
export function showConditions({ stage, round, weather, raining }) {
  const unsettled = raining ? _("Changeable: wet") : _("Changeable: dry");
  const sky = weather === "changeable" ? unsettled : WEATHER[weather ?? ""];
  refill(
    byId("conditions"),
    stage === "qualifying" && h("span", { class: "wide" }, race.trial ? _("Time trial") : _("Qualifying")),
    stage === "race" && h("span", {}, _("Round {round}", { round })),
    weather && h("span", { title: sky }, icon(raining ? "rain" : weather), " ", h("span", { class: "wide" }, sky)),
  );
}
