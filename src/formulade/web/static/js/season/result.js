/** A round's result, entered or corrected by putting names in order. */
import { byId, embedded, fill, h, select } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { bound, input, opener, sendOnSubmit } from "./fields.js";
import { Order, teamField } from "./order.js";

/** @type {[string, string][]} */
const ENDINGS = [
  ["", _("Classified")],
  ["DNF", _("DNF: out")],
  ["NC", _("NC: not classified")],
  ["DSQ", _("DSQ: disqualified")],
  ["DNS", _("DNS: did not start")],
  ["DNQ", _("DNQ: did not qualify")],
];

/** @type {RoundForm} */
const data = embedded("data");
const { entries } = data;
const ending = (/** @type {RoundEntry} */ { position }) => (typeof position === "string" ? position : "");
const rank = (/** @type {RoundEntry} */ entry) => (ending(entry) ? Number.MAX_SAFE_INTEGER : Number(entry.position));
entries.sort((a, b) => rank(a) - rank(b));

// A sheet may skip positions. They stay skipped, or saving a note would hand out other points.
const positions = entries.filter((entry) => !ending(entry)).map(rank);
let pole = data.pole ?? "";

function number() {
  let [classified, last] = [0, 0];
  for (const entry of entries) {
    if (!ending(entry)) {
      last = positions[classified++] ?? last + 1;
      entry.position = last;
    }
    order.label(entry, entry.position ?? "");
  }
}

function drawn() {
  number();
  const option = (/** @type {RoundEntry} */ { driver }) =>
    h("option", { value: driver, selected: driver === pole }, driver);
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
  pole = input("pole").value;
};
sendOnSubmit("round", "PUT", data.url, () => ({
  placings: entries,
  pole: input("pole").value || null,
  note: input("note").value,
}));
