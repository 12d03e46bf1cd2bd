/** The state of the table, apart from the race itself: who is connected or away, and the clock. */
import { dayInWords, deadlineInWords, returnInWords } from "../../clock/words.js";
import { byId, fill, h, icon } from "../../lib/dom.js";
import { _, language, ngettext } from "../../lib/i18n.js";
import { timeInWords } from "../qualifying/stopwatch.js";
import { nameOf } from "../race-data.js";
import { durationInWords } from "./duration.js";

const HOUR_MS = 3_600_000;
/** How far out a device's own time may be. */
const DRIFT_MS = 300_000;
const URGENT_MS = 15_000;
let ticking = 0;

/** The viewer's own clock if it is running, or else the first to run out. @param {Update} update */
export function showTurnClock({ waiting_for, prompt, round_deadline, needed_by }) {
  const clocks = (prompt ? [waiting_for[prompt.seat]] : Object.values(waiting_for)).flatMap((left) => left ?? []);
  const [box, ends] = [byId("turn-clock"), Date.now() + Math.min(...clocks)];
  // A turn's clock that runs out sooner is the one to watch.
  const ofTheRound = round_deadline && round_deadline - ends < DRIFT_MS ? round_deadline : null;
  const whose = prompt ? _("Play by") : needed_by ? _("Orders by") : _("Round ends by");
  box.title = ofTheRound ? `${whose} ${deadlineInWords(ofTheRound)}` : _("Time left for this turn");
  box.classList.toggle("yours", Boolean(ofTheRound && needed_by));
  const draw = () => {
    const left = Math.max(ends - Date.now(), 0);
    box.classList.toggle("urgent", left < URGENT_MS);
    if (left < HOUR_MS) fill(box, icon("hourglass"), timeInWords(left, false));
    else if (!ofTheRound) fill(box, icon("hourglass"), durationInWords(left));
    else fill(box, icon("hourglass"), h("span", { class: "wide" }, whose), deadlineInWords(ofTheRound));
  };
  clearInterval(ticking);
  box.hidden = !clocks.length;
  if (!clocks.length) return;
  draw();
  ticking = setInterval(draw, 500);
}

/** @param {Update} update @param {Scene} scene */
export function showPresence({ connected, away, watching = 0 }, { order, drivers }) {
  order.forEach((seat, place) => {
    const row = byId("order").children[place];
    if (!(row instanceof HTMLElement) || !connected) return;
    const [here, until] = [connected.includes(seat), away[seat]];
    const [presence, words] = until
      ? ["away", _("Away until {day}", { day: returnInWords(until) })]
      : here
        ? ["here", _("Connected")]
        : ["elsewhere", _("Not connected")];
    [row.dataset.presence, row.title] = drivers[seat] === "person" ? [presence, words] : ["", ""];
    // A row's content is redrawn at every move, so the style sheet writes this in.
    row.style.setProperty("--away", until ? JSON.stringify(_("Away until {day}", { day: dayInWords(until) })) : null);
  });
  fill(byId("watching"), watching > 0 && ngettext("{n} watching", "{n} watching", watching));
}

/** @param {Update} update @returns {[headline: string, subline: string]} */
export function waitingInWords({ waiting_for, paused, connected, free_seats, remedies, away }) {
  if (paused) return [_("The host has paused the race"), ""];
  const seats = Object.keys(waiting_for).map(Number);
  // Otherwise a stand-in would have played.
  if (seats.some((seat) => away[seat])) {
    const day = returnInWords(Math.min(...Object.values(away)));
    return [_("All the drivers are away"), _("The race goes on when someone is back, by {day}.", { day })];
  }
  const names = (/** @type {number[]} */ some) => new Intl.ListFormat(language).format(some.map(nameOf));
  const [free, elsewhere] = [
    seats.filter((s) => free_seats.includes(s)),
    seats.filter((s) => connected?.includes(s) === false),
  ];
  const why = free.length
    ? _("Nobody has this seat: {names}", { names: names(free) })
    : elsewhere.length && _("Not connected now: {names}", { names: names(elsewhere) });
  const wayOut = remedies.length > 0 && _("The menu has ways to go on without them.");
  return [_("Waiting for {names}", { names: names(seats) }), [why, wayOut].filter(Boolean).join(" · ")];
}
