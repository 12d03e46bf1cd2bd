/** The companion on a phone, or on a device that goes round. Its buttons say what they do in `data-` attributes. */
import { call } from "../lib/api.js";
import { deafen } from "../lib/busy.js";
import { attempt, confirm, press, toast } from "../lib/dialogs.js";
import { byId, h, input } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { prefer } from "../lib/preferences.js";
import { keepAwake } from "../lib/wake-lock.js";
import { offerMute } from "../race/sounds.js";
import { buildSheet, carSheet, correctionSheet } from "./car.js";
import { showDashboard, standIn } from "./dashboard.js";
import { showField, showResult } from "./field.js";
import { act, address, data, post, redraw, table, watch } from "./link.js";
import { orderSheet } from "./order.js";
import { followLog, logItems, runTimer, showConditions } from "./parts.js";
import { DICE_CHOICE } from "./questions.js";
import { reportSheet } from "./reports.js";
import { plays } from "./roles.js";
import { isInvited, showSeats } from "./seats.js";
import { closeOverPage, openSheet } from "./sheet.js";
import { showThrow } from "./throw.js";
import { debrisChore, summaryOf } from "./words.js";

const menu = /** @type {HTMLDialogElement} */ (byId("menu"));
/** Whether the seats were asked for after the start. */
let seating = false;

async function undo() {
  const { log, seen } = table.view;
  const last = log.findLast(({ action, undone }) => action.type !== "undo" && !undone);
  const question = last ? _("Undo this? {what}", { what: summaryOf(last) }) : _("Undo the last action?");
  // What is undone must be what was asked about.
  if (await confirm(question, _("Yes, undo it"), _("Let it stand"))) {
    await post("actions", { seen, action: { type: "undo" } });
  }
}

async function wholeLog() {
  const items = logItems(await call("GET", `${address}/log`));
  const list = h("ol", { class: "events", tabindex: 0, "aria-label": _("The whole log") }, ...items);
  openSheet({ title: _("The whole log"), draw: () => [list.cloneNode(true)] });
}

/** @type {Record<string, (seat: number, report: string) => unknown>} */
const OPENERS = {
  report: (seat, report) => openSheet(reportSheet(seat, report)),
  car: (seat) => openSheet(carSheet(seat)),
  correct: (seat) => openSheet(correctionSheet(seat)),
  build: (seat) => openSheet(buildSheet(seat)),
  order: () => openSheet(orderSheet()),
  menu() {
    menu.showModal();
    deafen(menu);
  },
  log: () => attempt(wholeLog),
  undo: () => attempt(undo),
  "stand-in": () => standIn(table.view),
  "table-dice": () => prefer(DICE_CHOICE, true),
  "screen-dice": () => prefer(DICE_CHOICE, false),
  "go-on": () => byId("invite").removeAttribute("open"),
  seats() {
    seating = !seating;
    menu.close();
  },
};

document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLDialogElement && target.matches(".rising:not([aria-busy])")) closeOverPage(target);
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  const { send, route, open, seat, report } = button.dataset;
  if (send) {
    const body = JSON.parse(send);
    press(button.closest("#controls, #seats") ?? button, () => (route ? post(route, body) : act(body)));
  } else if (open) {
    deafen(byId("page"));
    OPENERS[open](Number(seat), report ?? "");
    redraw();
  }
});

document.addEventListener("keydown", (event) => {
  const { key, repeat, ctrlKey, metaKey, altKey } = event;
  // A held key must not carry one answer over into the next question.
  if (repeat && (key === "Enter" || key === " ")) event.preventDefault();
  if (repeat || ctrlKey || metaKey || altKey || !/^\d$/.test(key) || document.querySelector("dialog[open]")) return;
  /** @type {HTMLElement | null} */ (
    document.querySelector(`#controls:not([aria-busy]) [aria-keyshortcuts="${key}"]`)
  )?.click();
});

input("set-weather").onchange = () => {
  const [weather, wet] = input("set-weather").value.split(" ");
  attempt(() => act(/** @type {TableAction} */ ({ type: "weather", weather, raining: Boolean(wet) }))).then(redraw);
};
input("set-timer").onchange = () =>
  attempt(() => act({ type: "timer", seconds: Number(input("set-timer").value) || null })).then(redraw);

/** @param {CardboardView} view */
function showScreen({ stage, awaited, host, mine, taken, cars, may_undo, may_order, weather, raining, timer }) {
  // Only a host is sent the page with the invitation.
  if (host !== data.view.host) location.reload();
  const arriving = !host && !mine.length && isInvited() && taken.length < cars.length;
  Object.assign(document.body.dataset, { stage, waiting: awaited?.kind ?? stage });
  document.body.classList.toggle("seating", stage === "grid" || (stage === "race" && (seating || arriving)));
  document.body.classList.toggle("seated", host || mine.length > 0);
  byId("back-to-race").hidden = stage !== "race" || !seating;
  byId("set-grid").hidden = stage !== "grid" || !may_order;
  byId("undo").toggleAttribute("disabled", !may_undo);
  if (!menu.querySelector("select:focus") || !menu.open) {
    input("set-weather").value = weather === "changeable" && raining ? "changeable wet" : (weather ?? "");
    input("set-timer").value = String(timer?.seconds ?? "");
  }
  keepAwake(stage !== "over");
}

watch((view) => {
  for (const show of [showScreen, showConditions, showSeats, showDashboard, showField, showResult]) show(view);
});
addEventListener("hashchange", redraw);
followLog((line, view) => {
  if (line.by === null ? view.host : view.mine.includes(line.by)) showThrow(view, line);
  if (line.debris.some((seat) => plays(view, seat))) toast(debrisChore(line));
});
runTimer();
offerMute();
