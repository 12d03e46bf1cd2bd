/** The circuit editor: puts the parts together, and runs the tools and the buttons along the top. */
import { call, createAndOpen, messageOf } from "../lib/api.js";
import { goTo } from "../lib/busy.js";
import { boxAround } from "../lib/camera.js";
import { attempt, toast } from "../lib/dialogs.js";
import { byId, h, input } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { prefer, preference } from "../lib/preferences.js";
import { redrawSoon, saveOrCopy, say, watchShortcuts, watchSize } from "./bench.js";
import { BLANK_SHEET, Lens, paint } from "./canvas.js";
import { watchKeys, watchPointer } from "./controls.js";
import { data, plainLoop, refit } from "./edits.js";
import { bringIn, watchDrops } from "./files.js";
import { forgetMistakes, showFields, watchFields } from "./inspector.js";
import { fitted } from "./sketch.js";
import { Tracing } from "./tracing.js";
import { separation } from "./track.js";
import { unsavedFor } from "./unsaved.js";
import { showProblems, showReport } from "./verdict.js";
import { Work } from "./work.js";

const work = new Work(data, unsavedFor(new URLSearchParams(location.search).get("draft"), data));
// A layout may be in any units, but points are dragged in tenths of one.
for (const layout of [work.saved, work.layout]) {
  const size = Math.max(0, ...(layout?.points.map((point) => separation(point, layout.points[0])) ?? []));
  if (layout && size > 0 && (size < 300 || size > 20_000)) refit(layout, layout.points, BLANK_SHEET);
}

const camera = new Lens(byId("canvas"), boxAround(BLANK_SHEET, 0));
const tracing = new Tracing(camera, refresh);
/** @type {import("./controls.js").Bench} */
const bench = { work, camera, tracing, tool: "shape", take, closeLoop, refresh };
const tools = [...document.querySelectorAll("button")].filter((button) => button.dataset.tool);
const everything = () => work.layout?.points ?? BLANK_SHEET;
/** Goes to the first field with a mistake, if there is one. */
const fieldsAreRight = () => [...document.querySelectorAll("input")].every((field) => field.reportValidity());
/** What the server is busy with, in words. @type {Set<string>} */
const busy = new Set();

/** @param {string} tool */
function take(tool) {
  bench.tool = tool;
  if (["shape", "corner"].includes(tool) && work.strokes.length) work.step({ strokes: [] });
  refresh();
}

/** @param {string} doing @param {() => Promise<unknown>} task */
async function run(doing, task) {
  if (busy.has(doing)) return;
  busy.add(doing);
  toast("");
  refresh();
  await attempt(task);
  busy.delete(doing);
  refresh();
}

async function testDrive() {
  const last = preference("test-drive", { id: "" }).id;
  const { id } = await createAndOpen(`/api/circuits/test-drive?last=${last}`, work.layout);
  // The way back is kept in the browser, like the unsaved work that it leads to.
  prefer("test-drive", { id, editor: location.pathname + location.search });
}

/** @param {Layout} layout */
function startFrom(layout) {
  work.chosen = work.track = null;
  work.step({ layout, strokes: [] });
  take("shape");
}

function closeLoop() {
  const points = work.strokes.flat();
  if (points.length < 3) return;
  run(_("Building the circuit…"), async () => {
    const [layout, old] = [await fitted(points, work.name), work.layout];
    startFrom({ ...layout, name: work.name, ...(old && { weather: old.weather, scenery: old.scenery }) });
  });
}

/** @param {() => void} travel */
function retrace(travel) {
  travel();
  forgetMistakes();
  if (bench.tool === "draw") bench.tool = "shape";
  work.show();
}

/** @param {File} file */
async function open(file) {
  const url = await bringIn(file).catch((error) => Promise.reject(`${file.name}${_(":")} ${messageOf(error)}`));
  if (url) goTo(url);
}

function advice() {
  if (busy.size) return [...busy].join(" ");
  if (bench.tool === "draw") return _("Draw the lap in one line, or click it point by point. End where you began.");
  if (bench.tool === "corner") return _("Click the track where the corner should be.");
  if (bench.tool === "picture") return _("Drag the picture into place.");
  const corner = work.layout?.corners[work.indexOf("corner") ?? -1];
  if (corner) return _("{name}: drag the flag to move it, or a diamond to resize it.", { name: corner.name });
  if (work.chosen?.kind === "line") return _("Drag the start line along the track.");
  if (work.chosen) return _("Point {n}: drag it, or set its bend radius.", { n: work.chosen.index });
  return _("Drag a point, a flag or the pits. Drag a + to add a point.");
}

function showButtons() {
  const { layout, changed, source, strokes, overtaken } = work;
  const [own, drawing] = [work.revision !== null, bench.tool === "draw"];
  for (const button of tools) {
    const { tool } = button.dataset;
    button.ariaPressed = String(tool === bench.tool);
    if (tool === "picture") button.hidden = !tracing.url;
    else button.disabled = !layout && tool !== "draw";
  }
  for (const id of ["drive", "bots", "save", "copy"]) input(id).disabled = !layout;
  input("undo").disabled = !work.history.past.length;
  input("redo").disabled = !work.history.future.length;
  const shown = {
    "close-loop": drawing && !busy.size && strokes.flat().length > 2,
    plain: drawing && !layout && !strokes.length,
    race: own && !changed,
    print: own && !changed,
    share: layout,
    copy: own,
    discard: changed && !overtaken,
    overtaken,
  };
  for (const [id, on] of Object.entries(shown)) byId(id).hidden = !on;
  byId("race").setAttribute("href", `/new?circuit=${source}`);
  byId("print").setAttribute("href", `/circuits/${source}/print`);
  byId("other-version").setAttribute("href", `/circuits/${source}/edit`);
  const mistaken = document.querySelector("[aria-invalid]");
  say("state", own && !changed && !overtaken && !mistaken ? _("Saved") : layout ? _("Not saved") : "");
  say("advice", advice());
}

function refresh() {
  const address = `/circuits/${work.source}${work.source === "new" ? "" : "/edit"}?draft=${work.unsaved.id}`;
  if (bench.tool === "picture" && !tracing.url) bench.tool = "shape";
  if ((!work.layout || work.strokes.length) && bench.tool !== "picture") bench.tool = "draw";
  redrawSoon(camera, address, () => {
    camera.hold(everything());
    Object.assign(camera.frame.dataset, { tool: bench.tool, settled: !busy.size && work.drafted === work.layout });
    paint(work, camera.goal.scale);
    showFields(work);
    showProblems(work, ([x, y]) => {
      camera.go({ x, y, scale: Math.max(camera.goal.scale, 3 * camera.whole.scale) }, true);
      camera.frame.scrollIntoView({ block: "nearest" });
      refresh();
    });
    showReport(work.report);
    showButtons();
  });
}

async function botLaps() {
  const { layout } = work;
  const report = await call("POST", "/api/circuits/report", layout);
  if (layout === work.layout) work.report = report;
}

function share() {
  const file = new Blob([JSON.stringify(work.layout)], { type: "application/json" });
  h("a", { href: URL.createObjectURL(file), download: `${work.name}.json` }).click();
}

const clicks = {
  undo: () => retrace(work.history.undo),
  redo: () => retrace(work.history.redo),
  closer: () => camera.zoom(1.4),
  further: () => camera.zoom(1 / 1.4),
  whole: () => camera.frameAll(everything(), true),
  "close-loop": closeLoop,
  plain() {
    startFrom(plainLoop(work.name));
    camera.frameAll(everything());
    camera.frame.focus();
  },
  drive: () => fieldsAreRight() && run(_("Going to the track…"), testDrive),
  bots: () => fieldsAreRight() && run(_("The bots are racing…"), botLaps),
  save: () => fieldsAreRight() && run(_("Saving…"), () => saveOrCopy(work, false)),
  copy: () => fieldsAreRight() && run(_("Saving…"), () => saveOrCopy(work, true)),
  discard: () => retrace(() => work.discard()),
  share: () => fieldsAreRight() && share(),
};
for (const [id, click] of Object.entries(clicks)) {
  byId(id).onclick = ({ detail }) => {
    if (id !== "copy" || detail < 2) click();
    refresh();
  };
}
for (const button of tools) button.onclick = () => take(button.dataset.tool ?? "");

watchShortcuts();
watchSize(camera, refresh);
watchPointer(bench);
watchKeys(bench);
watchFields(work);
watchDrops((file) =>
  /^image\/(?!svg)/.test(file.type) ? tracing.open(file) : run(_("Reading the file…"), () => open(file)),
);
addEventListener("beforeunload", (event) => work.atRisk && event.preventDefault());
work.addEventListener("change", refresh);
camera.frameAll(everything());
refresh();
work.redraw();
