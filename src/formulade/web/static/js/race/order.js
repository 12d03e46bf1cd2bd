/** The running order, and the line of conditions at the top. */

import { byId, classes, fill, h, icon, spokenAs } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { levelMark } from "../lib/livery.js";
import { refill } from "../lib/refill.js";
import { cellsInWords, GEARS, PARTS, WEATHER } from "../lib/words.js";
import { isLow } from "./cockpit.js";
import { diePicture } from "./dice.js";
import { pace } from "./pace.js";
import { gapAhead, placesGained } from "./passes.js";
import { lapsTitle, scoreInWords } from "./qualifying/sheet.js";
import { discOf, isPerson, nameOf, race } from "./race-data.js";

const SWAP_MS = 350;

/** @param {Car} car */
function gearAndWear(car) {
  const parts = Object.keys(car.wear);
  const digits = parts.map((part) =>
    h(
      "span",
      { class: classes({ worn: car.wear[part] < car.build[part], low: isLow(car, part) }), title: PARTS[part] },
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

/** All that a row shows of the car itself. @param {Car} car */
const stateOf = (car) => fateOf(car) || JSON.stringify([car.gear, car.wear, car.build]);

/** Places gained since the start, or lost. @param {number} gained */
function gainTag(gained) {
  const n = Math.abs(gained);
  const words =
    gained > 0
      ? ngettext("{n} place gained", "{n} places gained", n)
      : ngettext("{n} place lost", "{n} places lost", n);
  const tag = { class: classes({ gain: true, up: gained > 0, down: gained < 0 }), title: n > 0 && words };
  return h("span", tag, ...(n ? spokenAs(words, h("span", {}, n)) : []));
}

/** @param {number | null} gap @param {number} ahead the seat that it is to */
function gapTag(gap, ahead) {
  if (gap === null) return h("span", { class: "gap" });
  const words = _("{cells} behind {name}", { cells: cellsInWords(gap), name: nameOf(ahead) });
  return h("span", { class: "gap", title: words }, ...spokenAs(words, h("span", {}, `+${gap}`)));
}

/** Each seat's row, and what it last showed. @type {{ row: HTMLElement, car?: Car, standing?: string, place?: number }[]} */
const rows = race.seats.map((_entry, seat) => ({
  row: h(
    "li",
    {},
    h("span", { class: "place" }),
    discOf(seat),
    h("span", { class: "name" }, nameOf(seat)),
    h("span", { class: "standing" }),
    h("span", { class: "state" }),
  ),
}));

/** @param {number} seat */
export const orderRow = (seat) => rows[seat].row;

/** @param {Scene} scene @param {number} seat @param {number} place */
function rowOf(scene, seat, place) {
  const [shown, car, ahead] = [rows[seat], scene.cars[seat], scene.order[place - 1]];
  const [placeBox, , , standingBox, stateBox] = shown.row.children;
  const [gap, gained] = [gapAhead(scene, seat), placesGained(scene, seat)];
  const [standing, moved] = [String([place, gap, ahead, gained, scene.drivers[seat]]), (shown.place ?? place) - place];
  if (place !== shown.place) fill(placeBox, place + 1);
  if (standing !== shown.standing)
    refill(standingBox, gainTag(gained), levelMark(scene.drivers[seat]), gapTag(gap, ahead));
  if (stateOf(car) !== (shown.car && stateOf(shown.car)))
    refill(stateBox, ...(fateOf(car) ? [h("span", { class: "fate" }, fateOf(car))] : gearAndWear(car)));
  Object.assign(shown, { car, standing, place });
  if (moved && pace.factor && pace.motion) {
    const from = `translate(calc(${moved} * var(--across)), calc(${moved} * var(--down)))`;
    shown.row.animate({ transform: [from, "none"] }, { duration: SWAP_MS, easing: "ease-out" });
  }
  return shown.row;
}

/** What the columns are. @param {Scene} scene */
function showKey({ cars, stage }) {
  const parts = Object.keys(cars[0]?.wear ?? {}).map((part) => h("span", { title: PARTS[part] }, icon(part)));
  const gap = h("span", { class: "gap", title: _("Cells behind the car ahead") }, stage === "race" && _("Gap"));
  byId("order-key").dataset.stage = stage;
  fill(byId("order-key"), gap, h("span", { class: "wear-digits" }, ...parts));
}

/** @param {Scene} scene */
export function showOrder(scene) {
  const list = byId("order");
  if (byId("order-key").dataset.stage !== scene.stage) showKey(scene);
  scene.order.forEach((seat, place) => {
    const [row, there] = [rowOf(scene, seat, place), list.children[place]];
    const marks = classes({
      playing: scene.turn === seat,
      person: isPerson(scene, seat),
      gone: scene.cars[seat].status === "out",
    });
    if (row.className !== marks) row.className = marks;
    if (row !== there) list.insertBefore(row, there ?? null);
  });
  while (list.children.length > scene.order.length) list.lastChild?.remove();
  list.dispatchEvent(new CustomEvent("shown", { detail: scene }));
}

/** @param {Scene} scene */
export function showConditions({ stage, round, weather, raining }) {
  const unsettled = raining ? _("Changeable: wet") : _("Changeable: dry");
  const sky = weather === "changeable" ? unsettled : WEATHER[weather ?? ""];
  refill(
    byId("conditions"),
    stage === "qualifying" && h("span", { class: "wide" }, lapsTitle()),
    stage === "race" && h("span", {}, _("Round {round}", { round })),
    weather && h("span", { title: sky }, icon(raining ? "rain" : weather), " ", h("span", { class: "wide" }, sky)),
  );
}
