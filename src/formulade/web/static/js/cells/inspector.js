/** The fields beside the canvas. They write to the work, and `showFields` reads it back. */
import { put, say, watchTyping } from "../editor/bench.js";
import { byId, fill, h, icon, iconButton, input, select } from "../lib/dom.js";
import { faultOf, markField } from "../lib/forms.js";
import { _, ngettext } from "../lib/i18n.js";
import * as edits from "./edits.js";

/** @typedef {import("./tools.js").Bench} Bench */
/** @typedef {import("./work.js").Work} Work */

const SKIES = /** @type {const} */ (["rain", "changeable"]);

/**
 * A field that is left with a mistake shows the work's value again.
 * @template {HTMLInputElement | HTMLSelectElement} Field
 * @param {Work} work @param {Field} field @param {(value: string, graph: BareGraph) => BareGraph} edited
 */
export function bind(work, field, edited) {
  return watchTyping(work, field, (gesture) => {
    markField(field, faultOf(/** @type {HTMLInputElement} */ (field)));
    const value = field.value.trim();
    if (field.validity.valid && (value || !field.required)) work.edit(edited(value, work.graph), gesture);
  });
}

/** @param {Work} work @param {string} key */
export const cornerName = ({ graph, check }, key) =>
  graph.corners[key]?.name ?? check.corners[key]?.name ?? _("New corner");

/** In the order of the lap, as far as the server knows it. @param {Work} work */
export function cornerKeys({ graph, check }) {
  const keys = new Set([...check.order, ...Object.keys(graph.corners)]);
  return [...keys].filter((key) => key in graph.corners);
}

/** @param {Bench} bench @param {string} key @param {(key: string) => void} visit */
function cornerRow({ work }, key, visit) {
  const name = h("input", { maxlength: 80, "aria-label": _("Name"), autocomplete: "off" });
  const stops = select(
    [
      ["1", "1"],
      ["2", "2"],
      ["3", "3"],
    ],
    "",
    { "aria-label": _("Stops") },
  );
  return h(
    "div",
    { class: "corner-row", "data-corner": key, role: "group", onfocusin: () => work.corner !== key && visit(key) },
    bind(work, name, (value, graph) => edits.describeCorner(graph, key, { name: value || null })),
    bind(work, stops, (value, graph) => edits.describeCorner(graph, key, { stops: Number(value) })),
    h("output"),
    iconButton("trash", _("Remove this corner"), { onclick: () => work.edit(edits.removeCorner(work.graph, key)) }),
  );
}

/** @param {Bench} bench @param {(key: string) => void} visit */
function showCorners(bench, visit) {
  const { work } = bench;
  const [list, keys] = [byId("corners"), cornerKeys(work)];
  if (list.dataset.keys !== JSON.stringify(keys)) fill(list, ...keys.map((key) => cornerRow(bench, key, visit)));
  list.dataset.keys = JSON.stringify(keys);
  for (const [n, key] of keys.entries()) {
    const row = list.children[n];
    const [name, stops, ways] = row.children;
    const { longest, shortest } = work.check.corners[key] ?? {};
    row.classList.toggle("chosen", key === work.corner);
    row.ariaLabel = cornerName(work, key);
    name.setAttribute("placeholder", cornerName(work, key));
    put(name, work.graph.corners[key].name ?? "");
    put(stops, work.graph.corners[key].stops);
    const text = longest ? `${longest} / ${shortest}` : "–";
    if (ways.textContent !== text) ways.textContent = text;
  }
  const corner = work.graph.corners[work.corner ?? ""];
  byId("inside").hidden = !corner;
  put(byId("inside"), corner?.inside ?? "");
}

/** @param {Bench} bench */
function showCell({ work, tool }) {
  const { cell, check } = work;
  const panel = byId("cell");
  panel.hidden = !cell;
  // On a phone it would open out of sight.
  if (cell && tool === "select" && panel.dataset.cell !== cell.id)
    panel.querySelector(".pairs")?.scrollIntoView({ block: "nearest" });
  panel.dataset.cell = cell?.id;
  if (!cell) return;
  say("cell-name", _("Cell {name}", { name: cell.id }));
  say("cell-arrows", ngettext("{n} arrow leads on", "{n} arrows lead on", cell.next.length));
  const found = check.cells[cell.id]?.lane;
  const worked = cell.lane == null && typeof found === "number";
  say("lane-found", worked ? _("Worked out: {n}", { n: found + 1 }) : _("Worked out"));
  put(byId("lane"), cell.pit ? "pit" : (cell.lane ?? ""));
  put(byId("level"), cell.level ?? "");
}

/** @param {Bench} bench @param {(key: string) => void} visit goes to a corner */
export function showFields(bench, visit) {
  const { work } = bench;
  const { name, weather, cells, grid, boxes } = work.graph;
  for (const id of ["name", "walk-name"]) put(byId(id), name);
  showCell(bench);
  showCorners(bench, visit);
  for (const sky of SKIES) for (const field of document.querySelectorAll(`[data-sky=${sky}]`)) put(field, weather[sky]);
  say(
    "counts",
    _("Cells: {cells}. Grid slots: {grid}. Boxes: {boxes}.", {
      cells: cells.length,
      grid: grid.length,
      boxes: boxes.length,
    }),
  );
}

/** @param {Work} work */
export function watchFields(work) {
  const numberOrNull = (/** @type {string} */ value) => (value ? Number(value) : null);
  for (const id of ["name", "walk-name"]) bind(work, input(id), (name, graph) => ({ ...graph, name }));
  bind(work, input("lane"), (value, graph) => {
    const [id, pit] = [work.chosen ?? "", value === "pit"];
    return edits.setCell(edits.setPit(graph, id, pit), id, { lane: pit ? null : numberOrNull(value) });
  });
  bind(work, input("level"), (value, graph) => edits.setCell(graph, work.chosen ?? "", { level: numberOrNull(value) }));
  bind(work, input("inside"), (value, graph) =>
    edits.describeCorner(graph, work.corner ?? "", { inside: /** @type {BareCorner["inside"]} */ (value || null) }),
  );
  for (const sky of SKIES)
    for (const field of document.querySelectorAll(`[data-sky=${sky}]`))
      bind(work, /** @type {HTMLInputElement} */ (field), (roll, graph) => edits.setWeather(graph, sky, Number(roll)));
}

let listed = "";

/** The problems, then the doubts, numbered as they are on the canvas. @param {Work} work @param {(spot: number[]) => void} visit */
export function showVerdict(work, visit) {
  const {
    check: { problems, doubts },
    checked,
    failure,
  } = work;
  const all = JSON.stringify([problems, doubts, failure, !checked]);
  // A screen reader hears each change, so the same words are not put in twice.
  if (listed === all) return;
  listed = all;
  const rows = [...problems, ...doubts].map(({ text, at }, n) =>
    h("button", { class: n >= problems.length && "doubt", onclick: () => at && visit(at) }, h("b", {}, n + 1), text),
  );
  const heading = problems.length
    ? h(
        "p",
        { class: "problem" },
        ngettext("{n} problem to mend before racing", "{n} problems to mend before racing", problems.length),
      )
    : h("p", { class: "sound" }, icon("finish"), _("Ready to race"));
  const failed = [
    h("p", { class: "problem" }, failure),
    h("button", { onclick: () => work.recheck(true) }, _("Check again")),
  ];
  fill(byId("verdict"), ...(failure ? failed : [checked && heading, ...rows]));
}
