/** The state of the table, apart from the race itself: who is connected, and the turn clock. */
import { byId, fill, icon } from "../../lib/dom.js";
import { _, language, ngettext } from "../../lib/i18n.js";
import { timeInWords } from "../qualifying/stopwatch.js";
import { nameOf } from "../race-data.js";
import { durationInWords } from "./duration.js";

const HOUR_MS = 3_600_000;
const URGENT_MS = 15_000;
let ticking = 0;

/** The viewer's own clock if it is running, or else the first to run out. @param {Update} update */
export function showTurnClock({ waiting_for, prompt }) {
  const clocks = (prompt ? [waiting_for[prompt.seat]] : Object.values(waiting_for)).flatMap((left) => left ?? []);
  const [box, ends] = [byId("turn-clock"), Date.now() + Math.min(...clocks)];
  const draw = () => {
    const left = Math.max(ends - Date.now(), 0);
    box.classList.toggle("urgent", left < URGENT_MS);
    fill(box, icon("hourglass"), left < HOUR_MS ? timeInWords(left, false) : durationInWords(left));
  };
  clearInterval(ticking);
  box.hidden = !clocks.length;
  if (!clocks.length) return;
  draw();
  ticking = setInterval(draw, 500);
}

/** @param {Update} update @param {Scene} scene */
export function showPresence({ connected, watching = 0 }, { order, drivers }) {
  order.forEach((seat, place) => {
    const row = byId("order").children[place];
    if (!(row instanceof HTMLElement) || !connected) return;
    const here = connected.includes(seat);
    row.dataset.presence = drivers[seat] !== "person" ? "" : here ? "here" : "away";
    row.title = drivers[seat] !== "person" ? "" : here ? _("Connected") : _("Not connected");
  });
  fill(byId("watching"), watching > 0 && ngettext("{n} watching", "{n} watching", watching));
}

/** @param {Update} update @returns {[headline: string, subline: string]} */
export function waitingInWords({ waiting_for, paused, connected, free_seats, remedies }) {
  if (paused) return [_("The host has paused the race"), ""];
  const seats = Object.keys(waiting_for).map(Number);
  const names = (/** @type {number[]} */ some) => new Intl.ListFormat(language).format(some.map(nameOf));
  const [free, away] = [
    seats.filter((s) => free_seats.includes(s)),
    seats.filter((s) => connected?.includes(s) === false),
  ];
  const why = free.length
    ? _("Nobody has this seat: {names}", { names: names(free) })
    : away.length && _("Not connected now: {names}", { names: names(away) });
  const wayOut = remedies.length > 0 && _("The menu has ways to go on without them.");
  return [_("Waiting for {names}", { names: names(seats) }), [why, wayOut].filter(Boolean).join(" · ")];
}
