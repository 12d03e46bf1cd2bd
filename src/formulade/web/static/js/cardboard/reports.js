/** Saying what happened in a move. Nothing is sent until its price has been shown. */
import { classes, h, icon, spokenAs } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { COMPOUNDS, cellsInWords } from "../lib/words.js";
import { costTag } from "../race/cockpit.js";
import { diePicture } from "../race/dice.js";
import { act, data, table } from "./link.js";
import { labelOf, OUTCOMES, offersUnder, REPORTS, reportsFor, testsCalled } from "./offers.js";
import { discOf, gaugesOf } from "./parts.js";
import { fateOf, moveNotes, priceInWords } from "./words.js";

/** A car's latest move, with a button for each thing that may have happened in it. @param {CarOnBoard} car */
export function moveCard(car, past = false) {
  const { move, seat, status } = car;
  if (status !== "racing")
    return [h("p", { class: "driven" }, discOf(car), h("span", {}, h("strong", {}, car.name), fateOf(car)))];
  const values = { name: car.name, cells: cellsInWords(move?.cells ?? 0) };
  const buttons = reportsFor(car).map((report) =>
    h(
      "button",
      { "data-open": "report", "data-seat": seat, "data-report": report },
      icon(REPORTS[report].picture),
      REPORTS[report].label,
    ),
  );
  return [
    move !== null &&
      h(
        "p",
        { class: classes({ driven: true, past }) },
        move.roll === null ? icon(move.cause === "tow" ? "tow" : "arrow") : diePicture(move.gear, move.roll),
        h(
          "span",
          {},
          h("strong", {}, past ? _("Last move: {cells}", values) : _("{name} drives {cells}", values)),
          h("small", {}, moveNotes(move).join(" · ")),
        ),
        Object.keys(move.paid).length > 0 && h("span", {}, ...spokenAs(priceInWords(move.paid), costTag(move.paid))),
      ),
    buttons.length > 0 &&
      h("div", { class: "reports", role: "group", "aria-label": _("What happened to {name}", car) }, ...buttons),
  ];
}

/** @param {PricedOffer} offer */
const verdictOf = ({ action, cost, outcome }) =>
  [
    Object.keys(cost).length || !(outcome || testsCalled(action)) ? priceInWords(cost) : "",
    testsCalled(action),
    OUTCOMES[outcome ?? ""],
  ]
    .filter(Boolean)
    .join(", ");

/** @param {PricedOffer | undefined} offer */
const confirmButton = (offer) =>
  h(
    "button",
    { class: "primary big confirming", disabled: !offer },
    offer ? _("Confirm: {price}", { price: verdictOf(offer) }) : _("Confirm"),
  );

/** @param {number} seat @returns {import("./sheet.js").Sheet} */
function touchSheet(seat) {
  /** @type {Set<number>} */
  const touched = new Set();
  /** @returns {TableAction} */
  const action = () => ({ type: "touch", seat, cars: table.view.cars[seat].may_touch.filter((n) => touched.has(n)) });
  return {
    title: `${table.view.cars[seat].name}${_(":")} ${REPORTS.touch.label}`,
    pick: (other) => touched.delete(Number(other)) || touched.add(Number(other)),
    confirm: () => act(action()),
    draw({ cars, collides_behind }) {
      const buttons = cars[seat].may_touch.map((other) =>
        h(
          "button",
          { "data-pick": other, "aria-pressed": String(touched.has(other)) },
          h("span", {}, ...spokenAs(cars[other].name, discOf(cars[other]), h("span", {}, cars[other].name))),
        ),
      );
      if (!buttons.length) return null;
      return [
        h("p", {}, collides_behind ? REPORTS.touch.question : _("Which cars are beside or ahead of yours?")),
        h("div", { class: "offers" }, ...buttons),
        confirmButton(touched.size ? { action: action(), cost: {}, outcome: null } : undefined),
      ];
    },
  };
}

/** @param {number} seat @param {string} report @returns {import("./sheet.js").Sheet} */
export function reportSheet(seat, report) {
  if (report === "touch") return touchSheet(seat);
  /** @type {string} */
  let compound = table.view.cars[seat].compound;
  let picked = "";
  const keyOf = (/** @type {PricedOffer} */ { action }) => JSON.stringify({ ...action, compound: undefined });
  const offers = () =>
    offersUnder(table.view.cars[seat], report).filter(
      ({ action }) => action.type !== "pit" || action.compound === compound,
    );
  const chosen = () => (offers().length === 1 ? offers()[0] : offers().find((offer) => keyOf(offer) === picked));
  return {
    title: `${table.view.cars[seat].name}${_(":")} ${REPORTS[report].label}`,
    pick(value) {
      if (value in COMPOUNDS) compound = value;
      else picked = value;
    },
    confirm: () => act(chosen()?.action ?? {}),
    draw({ cars }) {
      if (!offers().length) return null;
      const buttons = offers().map((offer) =>
        h(
          "button",
          {
            class: classes({ counted: "cells" in offer.action, [`ends-${offer.outcome}`]: offer.outcome }),
            "data-pick": keyOf(offer),
            "aria-pressed": String(offer === chosen()),
          },
          h("span", {}, labelOf(offer)),
          h("small", {}, verdictOf(offer)),
        ),
      );
      const tyres = Object.entries(COMPOUNDS).map(([name, label]) =>
        h(
          "button",
          { class: `compound-${name}`, "data-pick": name, "aria-pressed": String(name === compound) },
          icon("tyres"),
          label,
        ),
      );
      return [
        gaugesOf(cars[seat], chosen()?.cost),
        h("p", {}, REPORTS[report].question),
        report === "pit" &&
          data.compounds &&
          h("div", { class: "tyre-choice", role: "group", "aria-label": _("New tyres") }, ...tyres),
        h("div", { class: "offers" }, ...buttons),
        confirmButton(chosen()),
      ];
    },
  };
}
