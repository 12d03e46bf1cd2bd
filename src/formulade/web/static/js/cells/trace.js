/** From a picture to its cells: straighten it, mark the line and the way round, wait, and pick the route. */
import { say, watchCanvasKeys, watchGrips, watchSize } from "../editor/bench.js";
import { BLANK_SHEET, Lens, pin } from "../editor/canvas.js";
import { watchDrops } from "../editor/files.js";
import { beginWithPicture } from "../editor/pictures.js";
import { call, messageOf, request } from "../lib/api.js";
import { goTo } from "../lib/busy.js";
import { boxAround, clamp } from "../lib/camera.js";
import { confirm } from "../lib/dialogs.js";
import { byId, embedded, fill, h, input, svg } from "../lib/dom.js";
import { watchGestures } from "../lib/gestures.js";
import { _ } from "../lib/i18n.js";
import { arrow, line, shapes, showPicture } from "./canvas.js";
import { distance, least, minus, plus } from "./geometry.js";
import { keepWalk } from "./walk.js";

/** Where the corners of a board in a photo start, as shares of its width and height. */
const CORNERS = [
  [0.08, 0.08],
  [0.92, 0.08],
  [0.92, 0.92],
  [0.08, 0.92],
];
/** After the first tap, this share of the picture's longer side is in view. */
const CLOSE_UP = 0.3;

/** @type {OpenedBoard} */
const board = embedded("data");
const edges = () =>
  board.picture
    ? [
        [0, 0],
        [board.picture.width, board.picture.height],
      ]
    : BLANK_SHEET;
const camera = new Lens(byId("canvas"), boxAround(edges(), 0));

/** @param {boolean} [glide] */
function showWhole(glide = true) {
  camera.hold(edges());
  camera.go(camera.fitting(boxAround(edges(), edges()[1][0] / 60)), glide);
}

/** The cell at the line, and then one a few cells on. @type {number[][]} */
let taps = [];
/** The board's corners, while a photo is being straightened. @type {number[][] | null} */
let corners = null;
/** The picture as it was before it was straightened. @type {Blob | null} */
let crooked = null;
/** Points that the route must pass. @type {number[][]} */
let via = [];
/** @type {TracedLap | null} */
let lap = null;
/** Whether the next tap names a road for the route to take. */
let picking = false;
/** What the server is busy with. @type {"" | "tracing" | "saving"} */
let busy = "";

function stage() {
  if (busy === "tracing") return busy;
  if (!board.picture) return "picture";
  if (corners) return "straighten";
  return lap ? "route" : ["line", "way", "ready"][taps.length];
}

/** @param {number[]} spot @param {number} index @param {string | number} label */
const handle = (spot, index, label) =>
  pin(
    spot,
    { class: "handle tap", "data-index": index },
    svg("circle", { class: "reach" }),
    svg("circle", { r: 3 }),
    svg("text", { x: 20, y: -14 }, label),
  );

const otherWays = () => lap?.forks.flatMap(({ ways }) => ways.filter(({ taken }) => !taken)) ?? [];

function drawing() {
  if (corners) return [shapes([corners], "frame"), ...corners.map((spot, n) => handle(spot, n, ""))];
  if (!lap) {
    const way = taps.length > 1 && arrow(taps[0], taps[1], distance(taps[0], taps[1]) / 2);
    return [
      ...(way ? ["halo", "way"].map((look) => svg("path", { class: look, d: way })) : []),
      ...taps.map((spot, n) => handle(spot, n, n + 1)),
    ];
  }
  const { cells } = lap.graph;
  const found = (/** @type {(cell: BareCell) => unknown} */ wanted) =>
    cells.filter(wanted).flatMap(({ outline }) => (outline ? [outline] : []));
  return [
    shapes(
      found(({ pit, corner }) => !pit && !corner),
      "found",
    ),
    shapes(
      found(({ corner }) => corner),
      "found bend",
    ),
    shapes(
      found(({ pit }) => pit),
      "found pit",
    ),
    ...otherWays().flatMap((way, n) => [
      ...["halo", "way"].map((look) => svg("path", { class: look, d: line(way.line) })),
      pin(way.via, { class: "flag" }, svg("circle", { r: 13 }), svg("text", { y: 5 }, n + 1)),
    ]),
  ];
}

function refresh() {
  const now = stage();
  showPicture(board.picture);
  Object.assign(camera.frame.dataset, { stage: now, settled: !busy });
  fill(byId("marks"), ...drawing());
  for (const part of document.querySelectorAll("section[data-stages]"))
    part.toggleAttribute("hidden", !part.getAttribute("data-stages")?.split(" ").includes(now));
  for (const control of byId("steps").querySelectorAll("button, input")) control.toggleAttribute("disabled", !!busy);
  say("state", busy === "saving" ? _("Saving…") : "");
  byId("unstraighten").hidden = !crooked;
  byId("first-route").hidden = !via.length;
  if (!lap) return;
  const { cells, corners: bends } = lap.graph;
  say("found", _("Cells: {cells}. Corners: {corners}.", { cells: cells.length, corners: Object.keys(bends).length }));
  const ways = otherWays().map((way, n) =>
    h("button", { disabled: !!busy, onclick: () => trace([...via, way.via]) }, _("Take way {n}", { n: n + 1 })),
  );
  fill(byId("ways"), ...ways);
}

/** @param {typeof busy} doing @param {() => Promise<unknown>} task */
async function run(doing, task) {
  if (busy) return;
  busy = doing;
  say("refusal", "");
  refresh();
  await task().catch((error) => say("refusal", messageOf(error)));
  busy = "";
  refresh();
  // The button that was pressed has gone, and the keyboard's place with it.
  if (document.activeElement === document.body) camera.frame.focus();
}

/** The server's events, as they come. @param {Response} response */
async function* eventsOf(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let text = "", read = await reader?.read(); read && !read.done; read = await reader?.read()) {
    const events = (text + read.value).split("\n\n");
    text = events.pop() ?? "";
    for (const event of events) yield JSON.parse(event.slice("data: ".length));
  }
}

/** @param {number[][]} through */
function trace(through) {
  return run("tracing", async () => {
    byId("progress").setAttribute("value", "0");
    showWhole();
    const asked = { start: taps[0], towards: taps[1], via: through };
    for await (const event of eventsOf(await request("POST", `/api/boards/${board.source}/trace`, asked))) {
      if (event.error) throw new Error(event.error);
      if (event.progress) byId("progress").setAttribute("value", event.progress);
      if (!event.lap) continue;
      [lap, via] = [event.lap, through];
      return;
    }
    throw new Error(_("The server stopped before it had found the cells. Try again."));
  });
}

/** @param {string} query @param {Blob} [picture] none to work on the stored one */
async function changePicture(query, picture) {
  const reply = await call("PUT", `/api/boards/${board.source}/picture?revision=${board.revision}&${query}`, picture);
  Object.assign(board, { revision: reply.revision, picture: reply.picture });
  [taps, corners, crooked] = [[], null, null];
  showWhole(false);
}

async function straighten() {
  if (!board.picture) return;
  const { url, width, height } = board.picture;
  const before = crooked ?? (await (await request("GET", url)).blob());
  await changePicture(`corners=${corners?.map(([x, y]) => [(x / width).toFixed(5), (y / height).toFixed(5)])}`);
  crooked = before;
}

async function accept() {
  const question = _("Put these cells in place of those that the circuit has now?");
  if (!lap || (board.graph.cells.length && !(await confirm(question, _("Replace the cells"))))) return;
  const { name, weather } = board.graph;
  await call("PUT", `/api/boards/${board.source}?revision=${board.revision}`, { ...lap.graph, name, weather });
  keepWalk(board.source, lap.doubts);
  goTo(`/circuits/${board.source}/cells`);
}

/** @param {number[]} spot */
const onPicture = ([x, y]) => [clamp(x, 0, edges()[1][0]), clamp(y, 0, edges()[1][1])];

/** @param {number[]} at */
function tap(at) {
  const spot = onPicture(at);
  if (busy || !board.picture || (!corners && distance(spot, at) > 0)) return;
  if (corners) corners[corners.indexOf(least(corners, (each) => distance(each, spot)) ?? spot)] = spot;
  else if (lap) {
    const reach = 30 / camera.view.scale;
    const way = otherWays().find((each) => [each.via, ...each.line].some((point) => distance(point, spot) < reach));
    if (way || picking) trace([...via, way?.via ?? spot]);
    picking = false;
    byId("other-road").ariaPressed = "false";
  } else if (taps.length) taps[1] = spot;
  else {
    taps = [spot];
    const scale = Math.min(camera.width, camera.height * 1.5) / (CLOSE_UP * Math.max(...edges()[1]));
    camera.go({ x: spot[0], y: spot[1], scale: Math.max(scale, camera.goal.scale) }, true);
  }
  refresh();
}

function startOver() {
  [taps, corners, via, lap] = [[], null, [], null];
  say("refusal", "");
  showWhole();
}

const clicks = {
  closer: () => camera.zoom(1.4),
  further: () => camera.zoom(1 / 1.4),
  whole: () => showWhole(),
  crooked() {
    startOver();
    camera.frameAll(edges(), true);
    corners = CORNERS.map(([x, y]) => [x * edges()[1][0], y * edges()[1][1]]);
  },
  straighten: () => run("saving", straighten),
  unstraighten: () => run("saving", () => changePicture("", crooked ?? undefined)),
  turn: () => run("saving", () => changePicture("turn=90")),
  trace: () => trace([]),
  "first-route": () => trace([]),
  "other-road"() {
    picking = !picking;
    byId("other-road").ariaPressed = String(picking);
  },
  accept: () => run("saving", accept),
};
for (const [id, click] of Object.entries(clicks)) {
  byId(id).onclick = () => {
    click();
    refresh();
  };
}
for (const button of document.querySelectorAll(".start-over")) {
  button.addEventListener("click", () => {
    startOver();
    refresh();
  });
}

/** It becomes a circuit of its own. @param {File | undefined} file */
const open = (file) =>
  run("saving", async () => {
    const url = file && (await beginWithPicture(file));
    if (url) goTo(url);
  });
input("picture-file").onchange = async () => {
  await open(input("picture-file").files?.[0]);
  input("picture-file").value = "";
};
watchDrops(open);

watchGrips(
  camera,
  ({ target, clientX, clientY }) => {
    const held = target instanceof Element && target.closest(".handle")?.getAttribute("data-index");
    if (!held || busy) return null;
    const points = corners ?? taps;
    // Held where it was taken, so that a finger need not cover the spot.
    const offset = minus(points[Number(held)], camera.toBoard(clientX, clientY));
    return {
      move(spot) {
        points[Number(held)] = onPicture(plus(spot, offset));
        refresh();
      },
    };
  },
  refresh,
);
watchGestures(camera, { moved() {}, point() {}, tap });
watchCanvasKeys(camera, { enter: () => tap([camera.goal.x, camera.goal.y]) }, (dx, dy, far) =>
  camera.pan(-dx * (far ? 60 : 10), -dy * (far ? 60 : 10)),
);
watchSize(camera, refresh);
showWhole(false);
refresh();
