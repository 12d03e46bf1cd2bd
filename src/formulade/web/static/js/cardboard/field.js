/** Every car in order, with its gear and gauges, and the result that takes its place. */
import { byId, classes, h, icon, spokenAs } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { carPicture, paint } from "../lib/livery.js";
import { refill } from "../lib/refill.js";
import { GEARS, PARTS } from "../lib/words.js";
import { podium } from "../race/results.js";
import { discOf, factsOf, gaugesOf, gearOf } from "./parts.js";
import { fateOf } from "./words.js";

/** @param {CardboardView} view @param {CarOnBoard} car @param {number} index */
function row(view, car, index) {
  const racing = car.status === "racing";
  const roll = view.stage === "grid" ? car.grid_rolls.join(", ") : car.move?.roll;
  const turn = car.seat === (view.stage === "grid" ? view.awaited?.purpose === "grid" && view.awaited.seat : view.turn);
  const element = h(
    "li",
    { class: classes({ [car.status]: true, turn, played: racing && car.played && !turn }) },
    h("b", { class: "place" }, car.status === "out" ? "–" : index + 1),
    h("span", { class: "who" }, discOf(car), h("strong", {}, car.name), racing && factsOf(view, car)),
    racing && h("span", { class: "in-gear" }, ...spokenAs(GEARS[car.gear], gearOf(car))),
    racing && h("b", { class: "rolled" }, roll),
    racing ? gaugesOf(car) : h("span", { class: "fate" }, icon(car.status === "out" ? "out" : "finish"), fateOf(car)),
  );
  element.style.setProperty("--letters", String(car.name.length));
  return paint(element, car.colour);
}

/** @param {CardboardView} view */
export function showField(view) {
  const worn = Object.keys(view.cars[0].wear);
  const parts = worn.map((part) => h("span", {}, icon(part), h("span", {}, PARTS[part])));
  const heading = h(
    "p",
    { class: "field-head", "aria-hidden": "true" },
    h("span", { class: "in-gear" }, _("Gear")),
    h("span", { class: "rolled" }, _("Last roll")),
    h("span", { class: "gauges" }, ...parts),
  );
  const words = worn.flatMap((part) => PARTS[part].split(" "));
  heading.style.setProperty("--letters", String(Math.max(...words.map((word) => word.length))));
  const rows = view.order.map((seat, index) => row(view, view.cars[seat], index));
  refill(byId("field"), heading, h("ol", {}, ...rows));
}

/** @param {CardboardView} view */
export function showResult({ stage, order, cars }) {
  if (stage !== "over") return;
  const placed = order.map((seat) => cars[seat]);
  const finishers = placed.filter(({ status }) => status === "finished");
  const rows = placed.map((car, index) =>
    h(
      "li",
      {},
      h("b", { class: "place" }, car.status === "out" ? "–" : index + 1),
      carPicture(car.colour, car.second),
      h("strong", {}, car.name),
      car.status === "out" && h("small", {}, fateOf(car)),
    ),
  );
  refill(
    byId("result"),
    h(
      "div",
      { class: "stack" },
      h("h2", {}, finishers.length ? _("{name} wins!", finishers[0]) : _("Nobody finished")),
      podium(finishers.map(({ seat }) => seat)),
    ),
    h("ol", { class: "placings", "aria-label": _("Result") }, ...rows),
  );
}
