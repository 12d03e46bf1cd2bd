/** The cell editor: puts the parts together, and runs the buttons. */
import { redrawSoon, saveOrCopy, say, watchShortcuts, watchSize } from "../editor/bench.js";
import { BLANK_SHEET, Lens } from "../editor/canvas.js";
import { setPicture } from "../editor/pictures.js";
import { unsavedFor } from "../editor/unsaved.js";
import { request } from "../lib/api.js";
import { goTo } from "../lib/busy.js";
import { boxAround } from "../lib/camera.js";
import { attempt, confirm, toast } from "../lib/dialogs.js";
import { byId, embedded, input } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { paint } from "./canvas.js";
import { cellsOfCorner, freshCorner } from "./edits.js";
import { cornerName, showFields, showVerdict, watchFields } from "./inspector.js";
import { cellDeeds, watchKeys, watchPointer } from "./tools.js";
import { Walk } from "./walk.js";
import { Work } from "./work.js";

/** Below this many pixels a cell, arrows would only be clutter. */
const ARROWS_FROM = 22;
/** Round a place that is visited, so that a corner's printed flag is in view too. A phone has less to spare. */
const ROOM_IN_CELLS = innerWidth < 600 ? 3 : 4.5;

/** @type {OpenedBoard} */
const data = embedded("data");
const named = new URLSearchParams(location.search).get("draft");
const work = new Work(data, unsavedFor(named, { source: `${data.source}/cells`, revision: data.revision }));
const camera = new Lens(byId("canvas"), boxAround(BLANK_SHEET, 0));
/** @type {import("./tools.js").Bench} */
const bench = { work, camera, tool: "select", cursor: null, take, refresh };
const walk = new Walk(bench, visit);
const tools = [...document.querySelectorAll("button")].filter((button) => button.dataset.tool);
/** What the server is busy with, in words. */
let busy = "";

function everything() {
  const { picture, graph } = work;
  const centres = graph.cells.map(({ centre }) => centre);
  if (picture) return [[0, 0], [picture.width, picture.height], ...centres];
  return centres.length > 20 ? centres : [...BLANK_SHEET, ...centres];
}

/** Brings some points into view with their surroundings, or else the whole board. @param {number[][]} points @param {boolean} [glide] */
function visit(points, glide = true) {
  const room = (points.length || !work.picture ? ROOM_IN_CELLS : 1) * work.step;
  camera.go(camera.fitting(boxAround(points.length ? points : everything(), room)), glide);
  refresh();
}

/** @param {string} key */
function visitCorner(key) {
  work.corner = key;
  visit(cellsOfCorner(work.graph, key).map(({ centre }) => centre));
}

/** @param {string} tool */
function take(tool) {
  bench.tool = tool;
  if (!["select", "add", "arrows", "merge"].includes(tool)) {
    bench.cursor &&= work.chosen ?? bench.cursor;
    work.chosen = null;
  }
  refresh();
}

/** @param {string} doing @param {() => Promise<unknown>} task */
async function run(doing, task) {
  if (busy) return;
  busy = doing;
  toast("");
  refresh();
  await attempt(task);
  busy = "";
  refresh();
}

/** Says whether the server now has the work. */
const saved = async () => (work.revision !== null && !work.changed) || saveOrCopy(work, false);

async function race() {
  if (work.changed && !(await saved())) return;
  if (!work.raceable) {
    byId("verdict").querySelector("button")?.click();
    return toast(_("It is saved, but can’t be raced on until its problems are mended."));
  }
  walk.end();
  goTo(`/new?circuit=${work.source}`);
}

async function traceAgain() {
  if (await saved()) goTo(`/circuits/${work.source}/trace`);
}

function advice() {
  const { chosen, corner } = work;
  /** @type {Record<string, string>} */
  const hints = {
    select: chosen ? _("Drag the cell to move it.") : _("Choose a cell to move, split, merge or remove it."),
    add: _("Choose the middle of a missing cell. Its arrows are guessed from its neighbours."),
    arrows: chosen
      ? _("Now choose where the arrow points. An arrow that is there is rubbed out.")
      : _("Choose the cell that an arrow starts from."),
    merge: _("Choose the cell to merge it with."),
    corner: corner
      ? _("{name}: choose cells to put them in or take them out.", { name: cornerName(work, corner) })
      : _("Choose a corner to change it, or a straight cell to begin a new one."),
    pit: _("Choose cells to put them in the pit lane or take them out."),
    boxes: _("Choose cells of the pit lane to make them boxes or not."),
    grid: _("Choose cells to make them slots of the grid or not."),
    line: _("Choose the first cell past the line, in each lane."),
  };
  return busy || hints[bench.tool];
}

function showButtons() {
  const { changed, source, overtaken, picture, history } = work;
  const own = work.revision !== null;
  for (const button of tools) button.ariaPressed = String(button.dataset.tool === bench.tool);
  byId("merge").ariaPressed = String(bench.tool === "merge");
  input("undo").disabled = !history.past.length;
  input("redo").disabled = !history.future.length;
  const shown = {
    copy: own,
    discard: changed && !overtaken,
    overtaken,
    peek: picture,
    retrace: picture,
    "remove-picture": picture,
  };
  for (const [id, on] of Object.entries(shown)) byId(id).hidden = !on;
  byId("other-version").setAttribute("href", `/circuits/${source}/cells`);
  say("state", own && !changed && !overtaken ? _("Saved") : _("Not saved"));
  say("advice", advice());
}

function refresh() {
  redrawSoon(camera, `/circuits/${work.source}/cells?draft=${work.unsaved.id}`, () => {
    camera.hold(everything());
    Object.assign(camera.frame.dataset, { tool: bench.tool, settled: !busy && work.checked === work.graph });
    camera.frame.classList.toggle("far", camera.goal.scale * work.step < ARROWS_FROM);
    paint(work, { cursor: bench.cursor, unsure: walk.unsure });
    showFields(bench, visitCorner);
    showVerdict(work, (spot) => visit([spot]));
    walk.show();
    showButtons();
  });
}

/** @param {() => void} travel */
function retrace(travel) {
  travel();
  work.show();
}

/** @param {File | null} file null to do without one */
function changePicture(file) {
  return run(_("Saving…"), async () => {
    if (!(await saved())) return;
    await (file ? setPicture(work.source, file) : request("DELETE", `/api/boards/${work.source}/picture`));
    goTo();
  });
}

const clicks = {
  ...cellDeeds(bench),
  undo: () => retrace(work.history.undo),
  redo: () => retrace(work.history.redo),
  closer: () => camera.zoom(1.4),
  further: () => camera.zoom(1 / 1.4),
  whole: () => visit([]),
  peek() {
    byId("peek").ariaPressed = String(camera.frame.classList.toggle("peeking"));
  },
  "add-corner"() {
    work.corner = freshCorner(work.graph);
    take("corner");
  },
  save: () => run(_("Saving…"), () => saveOrCopy(work, false)),
  copy: () => run(_("Saving…"), () => saveOrCopy(work, true)),
  race: () => run(_("Saving…"), race),
  "walk-race": () => run(_("Saving…"), race),
  retrace: () => run(_("Saving…"), traceAgain),
  discard: () => work.edit(work.saved),
  "remove-picture": async () =>
    (await confirm(_("Remove the picture? The cells stay."), _("Remove the picture"))) && changePicture(null),
};
/** Those that a double click must not do twice. */
const ONCE = ["copy", "split", "split-lengthwise"];
for (const [id, click] of Object.entries(clicks)) {
  byId(id).onclick = ({ detail }) => {
    if (detail < 2 || !ONCE.includes(id)) click();
    refresh();
  };
}
for (const button of tools) {
  button.onclick = () => {
    if (button.dataset.tool === "corner" && !work.graph.corners[work.corner ?? ""]) work.corner = null;
    take(button.dataset.tool ?? "");
  };
}
input("picture-file").onchange = async () => {
  const file = input("picture-file").files?.[0];
  if (file) await changePicture(file);
  input("picture-file").value = "";
};

watchShortcuts();
watchSize(camera, refresh);
watchPointer(bench);
watchKeys(bench);
camera.frame.addEventListener("keyup", refresh);
watchFields(work);
addEventListener("beforeunload", (event) => work.atRisk && event.preventDefault());
work.addEventListener("change", refresh);
camera.hold(everything());
visit([], false);
walk.go(walk.place);
refresh();
work.recheck();
