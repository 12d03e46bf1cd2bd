/** A round's result, entered or corrected by putting names in order. */
import { byId, embedded, fill, h, select } from "../lib/dom.js";
import { draft, keepTyped } from "../lib/drafts.js";
import { _ } from "../lib/i18n.js";
import { listedIn, teamField } from "./entries.js";
import { bound, givePaths, input, opener, sendOnSubmit } from "./fields.js";
import { Order } from "./order.js";
import { positionsFor } from "./positions.js";

const LEVEL = "level";
/** @type {[string, string][]} */
const ENDINGS = [
  ["", _("Classified")],
  [LEVEL, _("Dead heat")],
  ["DNF", _("DNF: out")],
  ["NC", _("NC: not classified")],
  ["DSQ", _("DSQ: disqualified")],
  ["DNS", _("DNS: did not start")],
  ["DNQ", _("DNQ: did not qualify")],
];

const form = /** @type {HTMLFormElement} */ (byId("round"));
/** @type {ResultForm} */
const data = embedded("data");
for (const [n, entry] of data.entries.entries()) {
  const was = typeof entry.position === "number" ? entry.position : undefined;
  Object.assign(entry, { listed: true, was, level: was !== undefined && was === data.entries[n - 1]?.position });
}
data.stored = data.entries.flatMap(({ was }) => was ?? []);
Object.assign(
  data,
  draft(form, () => ({ url: data.url, entries: data.entries, pole: data.pole, stored: data.stored })),
);
const { entries } = data;
const ending = (/** @type {RoundEntry} */ { position }) => (typeof position === "string" ? position : "");

function number() {
  const classified = entries.filter((entry) => !ending(entry));
  for (const [n, position] of positionsFor(classified, data.stored).entries()) classified[n].position = position;
  for (const entry of entries) {
    const shared = classified.some((other) => other !== entry && other.position === entry.position);
    order.label(entry, `${entry.position}${shared ? "=" : ""}`);
  }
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
    entry.level = target.value === LEVEL;
    entry.position = entry.level ? undefined : target.value || undefined;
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
  const chosen = entry.level ? LEVEL : ending(entry);
  return [select(ENDINGS, chosen, { "aria-label": _("How {name} ended", { name }), onchange }), more, panel];
}

const order = new Order(data, { fields, drawn });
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
