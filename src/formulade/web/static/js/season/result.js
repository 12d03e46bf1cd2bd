/** A round's result, entered or corrected by putting names in order. */
import { byId, fill, h, select } from "../lib/dom.js";
import { keepTyped } from "../lib/drafts.js";
import { _ } from "../lib/i18n.js";
import { bound, givePaths, input, opener, sendOnSubmit } from "./fields.js";
import { listedIn, Order, roundData, teamField } from "./order.js";
import { positionsFor } from "./positions.js";

/** @type {[string, string][]} */
const ENDINGS = [
  ["", _("Classified")],
  ["DNF", _("DNF: out")],
  ["NC", _("NC: not classified")],
  ["DSQ", _("DSQ: disqualified")],
  ["DNS", _("DNS: did not start")],
  ["DNQ", _("DNQ: did not qualify")],
];

const form = /** @type {HTMLFormElement} */ (byId("round"));
const data = roundData(form);
const { entries } = data;
const ending = (/** @type {RoundEntry} */ { position }) => (typeof position === "string" ? position : "");

function number() {
  const classified = entries.filter((entry) => !ending(entry));
  const before = classified.map(({ was }) => was);
  for (const [n, position] of positionsFor(before, data.stored).entries()) classified[n].position = position;
  for (const entry of entries) order.label(entry, entry.position ?? "");
}

function drawn() {
  number();
  const option = (/** @type {RoundEntry} */ { driver }) =>
    h("option", { value: driver, selected: driver === data.pole }, driver);
  fill(byId("pole"), h("option", { value: "" }, _("Not recorded")), ...entries.map(option));
}

/** @param {RoundEntry} entry */
function fields(entry) {
  const name = entry.driver;
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ { target }) => {
    entry.position = target.value || undefined;
    number();
  };
  const panel = h("div", { class: "more fields" });
  const more = opener(_("Team, penalty and note for {name}", { name }), panel, () => [
    h("label", {}, _("Team"), teamField(entry)),
    h(
      "label",
      {},
      _("Points added or taken"),
      h("input", { type: "number", step: "any", ...bound(entry, "adjustment") }),
    ),
    h("label", {}, _("Note"), h("input", { maxlength: 2000, ...bound(entry, "note") })),
  ]);
  if (entry.adjustment || entry.note) more.click();
  return [select(ENDINGS, ending(entry), { "aria-label": _("How {name} ended", { name }), onchange }), more, panel];
}

const order = new Order(data, { movable: true, fields, drawn });
order.draw();
byId("pole").onchange = () => {
  data.pole = input("pole").value;
};
keepTyped(form);
sendOnSubmit(form, "PUT", data.url, () => {
  givePaths("order", "placings");
  return {
    placings: entries,
    listed: listedIn(entries),
    pole: input("pole").value || null,
    note: input("note").value,
    call_off: new FormData(form).has("call_off"),
  };
});
