/** The circuit editor: puts the parts together, and runs the tools and the buttons along the top. */
import { call, createAndOpen } from "../lib/api.js";
import { boxAround } from "../lib/camera.js";
import { attempt } from "../lib/dialogs.js";
import { byId, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { prefer } from "../lib/preferences.js";
import { BLANK_SHEET, Lens, paint } from "./canvas.js";
import { data, plainLoop, refit } from "./edits.js";
import { watchKeys, watchPointer } from "./hands.js";
import { showFields, watchFields } from "./inspector.js";
import { Sketch } from "./sketch.js";
import { input, Tracing } from "./tracing.js";
import { apart } from "./track.js";
import { showProblems, showReport } from "./verdict.js";
import { Work } from "./work.js";

// A layout may be in any units, but points are dragged in tenths of one.
if (data.layout) {
  const { points } = data.layout;
  const size = Math.max(...points.map((point) => apart(point, points[0])));
  if (size > 0 && (size < 300 || size > 20_000)) refit(data.layout, points, BLANK_SHEET);
}

const work = new Work();
const sketch = new Sketch();
const camera = new Lens(byId("canvas"), boxAround(BLANK_SHEET, 0));
const tracing = new Tracing(camera, () => take(bench.tool));
/** @type {import("./hands.js").Bench} */
const bench = { work, camera, sketch, tracing, tool: "shape", take, closeLoop, refresh };
const tools = [...document.querySelectorAll("button")].filter((button) => button.dataset.tool);
const everything = () => work.layout?.points ?? BLANK_SHEET;
const title = () => input("name").value.trim() || _("My circuit");
/** What the server is busy with, in words. @type {Set<string>} */
const busy = new Set();
let stale = false;

/** @param {string} tool */
function take(tool) {
  const usable = tool === "picture" ? tracing.url : work.layout;
  bench.tool = usable ? tool : work.layout ? "shape" : "draw";
  if (bench.tool === "shape") sketch.cut();
  refresh();
}

/** @param {string} doing @param {() => Promise<unknown>} task */
async function run(doing, task) {
  if (busy.has(doing)) return;
  busy.add(doing);
  refresh();
  await attempt(task);
  busy.delete(doing);
  refresh();
}

async function testDrive() {
  const { id } = await createAndOpen("/api/circuits/test-drive", work.layout);
  // The way back is kept in the browser, like the unsaved work that it leads to.
  prefer("test-drive", { id, editor: location.pathname });
}

function closeLoop() {
  if (sketch.points.length < 3) return;
  run(_("Building the circuit…"), async () => {
    const [layout, old] = [await sketch.fitted(title()), work.layout];
    if (old) Object.assign(layout, { weather: old.weather, scenery: old.scenery });
    work.chosen = work.track = null;
    work.replace(layout);
    take("shape");
  });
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

/** @param {string} id @param {string} text */
function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function showButtons() {
  const { layout, changed, source } = work;
  const [own, drawing] = [work.revision !== null, bench.tool === "draw"];
  for (const button of tools) {
    const { tool } = button.dataset;
    button.ariaPressed = String(tool === bench.tool);
    if (tool === "picture") button.hidden = !tracing.url;
    else button.disabled = !layout && tool !== "draw";
  }
  for (const id of ["drive", "bots", "save", "copy"]) input(id).disabled = !layout;
  input("undo").disabled = !work.past.length && !sketch.strokes.length;
  input("redo").disabled = !work.future.length;
  const shown = {
    "close-loop": drawing && !busy.size && sketch.points.length > 2,
    plain: drawing && !layout && !sketch.strokes.length,
    race: own && !changed,
    print: own && !changed,
    share: layout,
    copy: own,
    discard: changed,
  };
  for (const [id, on] of Object.entries(shown)) byId(id).hidden = !on;
  byId("race").setAttribute("href", `/new?circuit=${source}`);
  byId("print").setAttribute("href", `/circuits/${source}/print`);
  say("state", own && !changed ? _("Saved") : layout ? _("Not saved") : "");
  say("advice", advice());
}

function refresh() {
  if (stale) return;
  stale = true;
  camera.frame.dataset.settled = "false";
  requestAnimationFrame(() => {
    stale = false;
    if (!work.layout && bench.tool !== "picture") bench.tool = "draw";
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
  h("a", { href: URL.createObjectURL(file), download: `${title()}.json` }).click();
}

const clicks = {
  undo: () => (sketch.strokes.length ? sketch.cut(sketch.strokes.length - 1) : work.undo()),
  redo: work.redo,
  closer: () => camera.zoom(1.4),
  further: () => camera.zoom(1 / 1.4),
  whole: () => camera.frameAll(everything(), true),
  "close-loop": closeLoop,
  plain() {
    work.replace(plainLoop(title()));
    camera.frameAll(everything());
    take("shape");
    camera.frame.focus();
  },
  drive: () => run(_("Going to the track…"), testDrive),
  bots: () => run(_("The bots are racing…"), botLaps),
  save: () => run(_("Saving…"), () => work.save(false)),
  copy: () => run(_("Saving…"), () => work.save(true)),
  discard: () => work.discard(),
  share,
};
for (const [id, click] of Object.entries(clicks)) {
  byId(id).onclick = () => {
    click();
    refresh();
  };
}
for (const button of tools) button.onclick = () => take(button.dataset.tool ?? "");

addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey) return;
  const id = { z: event.shiftKey ? "redo" : "undo", y: "redo", s: "save" }[event.key.toLowerCase()];
  // Half-typed text has the browser's own undo.
  if (!id || (id !== "save" && document.activeElement?.matches("[data-typing]"))) return;
  event.preventDefault();
  byId(id).click();
});

new ResizeObserver(() => {
  const { width, goal } = camera;
  camera.measure();
  camera.draw();
  // As much of the circuit stays in view when a tablet is turned.
  camera.go({ ...goal, scale: (goal.scale * camera.width) / width });
  refresh();
}).observe(camera.frame);

watchPointer(bench);
watchKeys(bench);
watchFields(work);
work.addEventListener("change", refresh);
camera.frameAll(everything());
sketch.show();
take(sketch.strokes.length ? "draw" : "shape");
work.redraw();
