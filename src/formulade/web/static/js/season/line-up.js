/** Who came to a round, for which team they drive, and at which table. */
import { call, createAndOpen, startRace } from "../lib/api.js";
import { attempt } from "../lib/dialogs.js";
import { byId, embedded, fill, h, iconButton, select } from "../lib/dom.js";
import { draft } from "../lib/drafts.js";
import { onSubmit } from "../lib/forms.js";
import { _, ngettext } from "../lib/i18n.js";
import { Entrants, listedIn, teamField } from "./entries.js";
import { focusOn, input, send, shift } from "./fields.js";

const FEWEST_CARS = 2;

const form = byId("round");
/** @type {LineUpForm} */
const data = embedded("data");
for (const entry of data.tables.flat()) entry.listed = true;
if (!data.tables.length) data.tables.push([]);
const begun = new Map(Object.entries(data.begun));
const people = new Map(Object.entries(data.people));

/** `by` is how the tables are shared out afresh at each change. It is empty once they are arranged by hand. */
const plan = { tables: data.tables, seen: data.seen, wanted: 1, by: data.stored_split ? "" : "standings" };
Object.assign(
  plan,
  draft(form, () => plan),
);

const entrants = new Entrants(data.drivers, (name) => tick([name], true));
const present = () => plan.tables.flat();
const isPresent = (/** @type {string} */ name) => present().some(({ driver }) => driver === name);
const several = () => plan.tables.length > 1 || begun.size > 0;
const fewestTables = () => Math.max(1, Math.ceil(present().length / data.seats));
const samePerson = (/** @type {string} */ one, /** @type {string} */ other) =>
  (people.get(one) ?? one) === (people.get(other) ?? other);
for (const { driver } of present()) entrants.names.add(driver);

/** @param {string[]} names @param {boolean} came */
function tick(names, came) {
  if (!came) plan.tables = plan.tables.map((table) => table.filter(({ driver }) => !names.includes(driver)));
  for (const name of came ? names.filter((each) => !begun.has(each) && !isPresent(each)) : []) {
    const withOtherCar = plan.tables.find((table) => table.some(({ driver }) => samePerson(driver, name)));
    const smallest = plan.tables.reduce((least, table) => (table.length < least.length ? table : least));
    (withOtherCar ?? smallest).push(entrants.entry(name));
  }
  if (fewestTables() > plan.tables.length) plan.by ||= "standings";
  shareOut();
}

let changes = 0;
/** A split that is on its way from the server. @type {Promise<unknown> | undefined} */
let sharing;

function shareOut() {
  const [change, tables] = [++changes, Math.max(plan.wanted, fewestTables())];
  if (plan.by && tables === 1) plan.tables = [present()];
  draw();
  if (!plan.by || tables === 1) return;
  sharing = attempt(async () => {
    const entries = new Map(present().map((entry) => [entry.driver, entry]));
    const body = { drivers: [...entries.keys()], tables, by: plan.by };
    /** @type {{ tables: string[][] }} */
    const split = await call("POST", `${data.url}/split?key=${encodeURIComponent(data.key)}`, body);
    if (change !== changes) return;
    plan.tables = split.tables.map((names) => names.flatMap((name) => entries.get(name) ?? []));
    draw();
  });
}

/** @param {string} name @param {string} control the one in that driver's row that keeps the focus */
function movedByHand(name, control) {
  if (several()) Object.assign(plan, { by: "", wanted: plan.tables.length });
  changes++;
  draw();
  focusOn(byId("tables").querySelectorAll("li")[present().findIndex(({ driver }) => driver === name)], control);
}

/** @param {RoundEntry} entry @param {number} place @param {RoundEntry[]} table */
function row(entry, place, table) {
  const name = entry.driver;
  const move = (/** @type {number} */ by) => shift(table, entry, by) && movedByHand(name, `[name="${by}"]`);
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ { target }) => {
    const cars = present().filter(({ driver }) => samePerson(driver, name));
    plan.tables = plan.tables.map((each) => each.filter((other) => !cars.includes(other)));
    plan.tables[Number(target.value)].push(...cars);
    movedByHand(name, "select");
  };
  const tables = plan.tables.map((_table, n) => /** @type {[string, string]} */ ([String(n), data.names[n]]));
  const team = teamField(entry);
  team.dataset.path = `line_up[${present().indexOf(entry)}].team`;
  return h(
    "li",
    {},
    data.by_hand && h("b", {}, place + 1),
    entrants.who(name),
    team,
    tables.length > 1 &&
      select(tables, String(plan.tables.indexOf(table)), { "aria-label": _("Table of {name}", { name }), onchange }),
    data.by_hand &&
      h(
        "span",
        { class: "tools" },
        iconButton("up", _("Move {name} up", { name }), { name: "-1", onclick: () => move(-1) }),
        iconButton("down", _("Move {name} down", { name }), { name: "1", onclick: () => move(1) }),
      ),
  );
}

/** @param {RoundEntry[]} table @param {number} n */
function card(table, n) {
  const alone = data.by_hand ? _("The grid, from pole back") : _("In this race");
  const fits = !table.length || (table.length >= FEWEST_CARS && table.length <= data.seats);
  return h(
    "section",
    { class: "card" },
    h(
      "h2",
      {},
      several() ? _("Table {name}", { name: data.names[n] }) : alone,
      " ",
      h("small", { class: !fits && "problem" }, ngettext("{n} car", "{n} cars", table.length)),
    ),
    h("ol", { class: "line-up stack tight" }, ...table.map(row)),
    !table.length && h("p", { class: "empty" }, _("Nobody yet.")),
  );
}

/** @type {Map<string, HTMLInputElement>} */
const ticks = new Map();

function drawTicks() {
  for (const name of entrants.names) {
    const box = ticks.get(name) ?? h("input", { type: "checkbox", disabled: begun.has(name) });
    box.checked = begun.has(name) || isPresent(name);
    if (ticks.has(name)) continue;
    ticks.set(name, box);
    box.onchange = () => tick([name], box.checked);
    byId("came").append(h("label", {}, box, entrants.car(name), name));
  }
}

function draw() {
  drawTicks();
  fill(byId("count"), present().length + begun.size);
  fill(byId("tables"), ...plan.tables.map(card));
  const most = Math.min(data.names.length, Math.floor(present().length / FEWEST_CARS));
  const counts = Array.from({ length: Math.max(most, plan.tables.length) }, (_none, n) => n + 1);
  const offered = counts.filter((n) => n >= fewestTables());
  fill(byId("table-count"), ...offered.map((n) => h("option", { selected: n === plan.tables.length }, n)));
  byId("splitting").hidden = offered.length < 2 && plan.tables.length < 2;
  byId("share-out").hidden = plan.tables.length < 2;
  for (const button of byId("share-out").querySelectorAll("button"))
    button.ariaPressed = String(button.value === plan.by);
  form.classList.toggle("several", plan.tables.length > 1);
  // They are taken out, since Enter would press a hidden one.
  const saving = several() || data.stored_split;
  fill(byId("ways"), ...ways.filter(({ value }) => (value === "tables") === saving));
}

const ways = [...byId("ways").querySelectorAll("button")];
byId("everyone").onclick = () =>
  tick(
    data.drivers.filter(({ reserve }) => !reserve).map(({ name }) => name),
    true,
  );
byId("no-one").onclick = () => tick([...entrants.names], false);
byId("table-count").onchange = () => {
  Object.assign(plan, { wanted: Number(input("table-count").value), by: plan.by || "standings" });
  shareOut();
};
for (const button of byId("share-out").querySelectorAll("button"))
  button.onclick = () => {
    Object.assign(plan, { wanted: plan.tables.length, by: button.value });
    shareOut();
  };
draw();

let way = "";
form.addEventListener("submit", ({ submitter }) => {
  way = /** @type {HTMLButtonElement} */ (submitter).value;
});
onSubmit(form, async () => {
  await sharing;
  const listed = listedIn(present());
  if (several() || data.stored_split)
    return send("PUT", `${data.url}/tables?${plan.seen}`, {
      tables: plan.tables.map((line_up) => ({ line_up })),
      listed,
    });
  const start = way === "race" ? startRace : createAndOpen;
  return start(`${data.url}/${way}?key=${encodeURIComponent(data.key)}`, { line_up: present(), listed });
});
