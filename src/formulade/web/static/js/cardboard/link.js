/** The companion as the server holds it. Every reply and every message is the whole of it, so the latest is enough. */
import { call, Refusal } from "../lib/api.js";
import { byId, embedded } from "../lib/dom.js";
import { keepOpen } from "../lib/socket.js";
import { showWait } from "../lib/waiting.js";

const STALE = 409;

/** @type {CardboardData} */
export const data = embedded("data");
export const address = `/api/cardboard/${data.id}`;

export const table = {
  view: data.view,
  /** When the view came, which its timer counts from. */
  came: performance.now(),
};

/** @type {((view: CardboardView) => void)[]} */
const watchers = [];

/** Calls `draw` now, and after each change. @param {(view: CardboardView) => void} draw */
export function watch(draw) {
  watchers.push(draw);
  draw(table.view);
}

export function redraw() {
  for (const draw of watchers) draw(table.view);
}

/** @param {CardboardView} view */
function take(view) {
  Object.assign(table, { view, came: performance.now() });
  redraw();
}

/** A reply may be overtaken by the socket. @param {CardboardView} view */
const takeIfLater = (view) => view.version > table.view.version && take(view);

/** If the server can't be reached, the socket says so. */
const catchUp = () => call("GET", address).then(takeIfLater, () => {});

/** @param {string} route @param {unknown} body */
export async function post(route, body) {
  try {
    takeIfLater(await call("POST", `${address}/${route}`, body).finally(showWait("")));
  } catch (error) {
    if (error instanceof Refusal && error.status === STALE) await catchUp();
    throw error;
  }
}

/** @param {Partial<TableAction>} action */
export const act = (action) => post("actions", { seen: table.view.seen, action });

/** Whether the socket has yet to speak. Its first word is the truth, even if a restored backup is behind this page. */
let fresh = true;
keepOpen(
  () => `${address}/live`,
  (view) => {
    if (fresh || view.version >= table.view.version) take(view);
    fresh = false;
  },
  (up) => {
    fresh ||= !up;
    byId("offline").hidden = up;
  },
);

// A phone that has slept may take a while to learn that its socket is dead.
document.addEventListener("visibilitychange", () => document.hidden || catchUp());
