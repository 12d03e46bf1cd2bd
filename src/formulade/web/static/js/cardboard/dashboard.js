/** The dashboard itself: whose turn it is, one car's gauges, the latest move, and the controls. */
import { deafen } from "../lib/busy.js";
import { byId, classes, h, icon, spokenAs } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { paint } from "../lib/livery.js";
import { refill } from "../lib/refill.js";
import { chime } from "../race/sounds.js";
import { colourAwaited, discOf, factsOf, gaugesOf } from "./parts.js";
import { controlsFor, gate } from "./questions.js";
import { moveCard } from "./reports.js";
import { inFocus, isAsked, isForHost, lastMoved, played, questionOf, toCome } from "./roles.js";
import { fateOf, stakes, task, testsToCome, whoIsAwaited } from "./words.js";

const BUZZ_MS = [120, 60, 120];
const title = document.title;

/** The seat that the host is playing for, while it is asked. @type {number | null} */
let standingIn = null;
/** @param {CardboardView} view */
export function standIn(view) {
  standingIn = view.awaited?.seat ?? null;
}

let [lastQuestion, wasAsked] = ["", false];

/** Tells a driver who is looking at the board. A device that goes round is always asked, so it stays quiet. @param {boolean} asked */
function callFor(asked) {
  document.title = asked ? `● ${_("Your turn")} · ${title}` : title;
  if (asked && !wasAsked && lastQuestion) {
    chime();
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
  }
  wasAsked = asked;
}

/** @param {CardboardView} view @param {TableQuestion} awaited @param {CarOnBoard} car @param {boolean} asked */
function showSign(view, awaited, car, asked) {
  const called = view.mine.includes(awaited.seat) && !isForHost(awaited);
  // Someone who plays several cars needs to be told which.
  const own = called && played(view).length === 1;
  const before = toCome(view).indexOf(car.seat);
  const waiting = view.stage === "race" && !asked && view.mine.includes(car.seat) && before >= 0;
  const wait = before ? ngettext("{n} car before you", "{n} cars before you", before) : _("You are next");
  const tests = testsToCome(awaited);
  const notes = [...stakes(awaited), tests.length ? _("Next: {what}", { what: tests.join(" · ") }) : waiting && wait];
  if (awaited.purpose === "forecast" && view.cars.some(({ may_build }) => may_build))
    notes.push(_("Cars can’t be built after this roll."));
  const sign = paint(byId("sign"), colourAwaited(view, awaited));
  sign.classList.toggle("asked", asked);
  paint(document.body, car.colour).classList.toggle("called", called);
  refill(
    sign,
    h("h2", {}, h("strong", {}, own ? _("Your turn") : whoIsAwaited(awaited)), " ", h("span", {}, task(view, awaited))),
    h("p", {}, notes.filter(Boolean).join(" · ")),
  );
}

/** @param {CardboardView} view */
function showStrip(view) {
  const chips = view.order.map((seat, index) => {
    const car = view.cars[seat];
    const state = classes({ quiet: true, turn: seat === view.turn, gone: car.status !== "racing" });
    const words = spokenAs(`${index + 1}. ${car.name}`, discOf(car));
    return h("button", { class: state, "data-open": "car", "data-seat": seat, title: car.name }, ...words);
  });
  refill(byId("strip"), ...chips);
  const due = view.between_rounds && view.round > 1 && view.log.at(-1)?.action.type !== "order";
  byId("reorder").hidden = !view.may_order;
  byId("reorder").classList.toggle("due", due);
}

/** @param {CardboardView} view */
function showMove(view) {
  const seat = lastMoved(view);
  const car = seat === null ? null : view.cars[seat];
  byId("move").hidden = !car;
  refill(byId("move"), ...(car ? moveCard(car, view.awaited?.kind === "gear" && view.awaited.seat === seat) : []));
}

/** @param {CardboardView} real */
export function showDashboard(real) {
  const { awaited } = real;
  callFor(isAsked(real));
  if (!awaited) return document.body.classList.remove("called");
  // The host reports on a stand-in's move too, until the next driver has taken a gear.
  if (standingIn !== awaited.seat && (standingIn !== real.last_mover || awaited.purpose === "gear")) standingIn = null;
  const view = { ...real, taken: real.taken.filter((seat) => seat !== standingIn) };
  const [asked, car] = [isAsked(view), view.cars[inFocus(view)]];
  showStrip(view);
  showSign(view, awaited, car, asked);
  showMove(view);
  byId("instruments").hidden = isForHost(awaited) && view.host;
  refill(
    byId("instruments"),
    h(
      "p",
      { class: "driver" },
      discOf(car),
      h("strong", {}, car.name),
      car.status === "racing" ? factsOf(view, car) : h("small", {}, fateOf(car)),
    ),
    gaugesOf(car),
  );
  const forOther =
    view.host &&
    h(
      "button",
      { class: "quiet other-dice", "data-open": "stand-in" },
      icon("person"),
      _("Play for {name}", view.cars[awaited.seat]),
    );
  const controls = byId("controls");
  controls.classList.toggle("idle", !asked);
  refill(controls, ...(asked ? controlsFor(view, awaited) : [view.stage === "race" && gate(view, car, []), forOther]));
  if (lastQuestion && questionOf(view) !== lastQuestion && asked) {
    // A finger that was on its way to the old question must not answer the new one.
    deafen(controls);
    if (view.stage === "race") controls.scrollIntoView({ block: "nearest" });
  }
  lastQuestion = questionOf(view);
}
