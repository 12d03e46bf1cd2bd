/** The review's chart of chances, with every car's figure at the turn that is pointed at. */
import { call, messageOf } from "../lib/api.js";
import { byId, fill, h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { percent } from "../lib/words.js";
import { discOf, nameOf, race } from "../race/race-data.js";
import { ChancesChart } from "./chart.js";
import { untilWon } from "./turns.js";
import { momentInWords } from "./words.js";

const [card, status] = [byId("chances"), byId("chances-status")];
const chart = new ChancesChart(pointAt);
const moment = h("h3", { class: "chances-moment" });
const figures = race.seats.map(() => h("b"));
/** The car whose line is picked out. @type {number | null} */
let picked = null;

const keys = race.seats.map((_entry, seat) => {
  const onclick = () => {
    picked = picked === seat ? null : seat;
    chart.pickOut(picked);
    for (const [n, key] of keys.entries()) key.ariaPressed = String(n === picked);
  };
  const attributes = { class: "quiet", "aria-pressed": "false", onclick };
  return h("button", attributes, discOf(seat), figures[seat], h("span", {}, nameOf(seat)));
});

/** @param {number} at */
function pointAt(at) {
  const turn = chart.turns[at];
  chart.pointAt(at);
  fill(moment, momentInWords(turn));
  for (const [seat, figure] of figures.entries()) fill(figure, percent(turn.win[seat]));
}

/** @param {Node[]} words @param {import("./turns.js").TurningPoint} point */
function control(words, { at, turn }) {
  const point = () => pointAt(at);
  if (!("replay" in card.dataset)) return h("button", { onclick: point }, ...words);
  const href = `/races/${race.id}#turn-${turn.frame}`;
  return h(
    "a",
    { href, title: _("Watch it in the replay"), onfocus: point, onpointerenter: point },
    ...words,
    icon("play"),
  );
}

/** @param {RaceChances} chances */
function show(chances) {
  const turns = untilWon(chances.turns);
  if (!turns.length) return card.remove();
  chart.drawWhole(turns, control);
  // Pointing is enough here, as it disturbs nothing.
  chart.plot.onpointermove = chart.follow;
  chart.list.onpointerleave = () => chart.pickOut(picked);
  status.replaceWith(
    h("div", { class: "stack tight" }, chart.plot, moment, h("div", { class: "chances-keys" }, ...keys)),
    h("div", { class: "stack tight" }, h("h3", {}, _("Turning points")), chart.list),
  );
  pointAt("replay" in card.dataset ? 0 : turns.length - 1);
}

call("GET", `/api/races/${race.id}/chances`).then(show, (error) =>
  fill(
    status,
    h("p", { class: "problem" }, messageOf(error)),
    h("button", { onclick: () => location.reload() }, _("Try again")),
  ),
);
