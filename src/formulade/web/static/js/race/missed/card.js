/** Remembers how much of an online race this browser has shown, and sums up the rest for someone who comes back. */
import { byId, fill, h, iconButton } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { prefer, preference } from "../../lib/preferences.js";
import { race } from "../race-data.js";
import { summaryOf } from "./summary.js";

/** @typedef {import("../story.js").Story} Story */

const KEY = `seen.${race.id}`;
/** The first frame that the viewer missed, until they have been told. @type {number | null} */
let since = null;
/** How many frames had been played when the card went up. */
let shownAt = 0;

/** Where this browser left the race. @param {number} otherwise for one that has not shown it before */
export function awaySince(otherwise) {
  since = preference(KEY, otherwise);
  return since;
}

export const isCatchingUp = () => since !== null;

/** What is played in a hidden tab has not been seen, and is summed up when the tab is next shown. @param {Story} story @param {boolean} over */
export function noteSeen(story, over) {
  if (!race.online) return;
  document.onvisibilitychange = () => {
    if (document.hidden) since ??= story.seen;
    else showMissed(story);
    noteSeen(story, over);
  };
  if (over || !document.hidden) prefer(KEY, over ? null : story.seen);
}

/** Whether the race has left the card behind. @param {Story} story */
function isStale({ line, seats }) {
  const events = line.filter(({ number }) => number >= shownAt).flatMap((moment) => moment.events);
  const ownMove = events.some((event) => event.type === "move" && seats.includes(event.car));
  return ownMove || events.filter(({ type }) => type === "round").length > 1;
}

/** @param {Story} story */
export function showMissed(story) {
  if (document.hidden) return;
  const [card, lines] = [byId("missed"), since === null ? [] : summaryOf(story.line, since, story.seats)];
  since = null;
  if (lines.length) {
    shownAt = story.seen;
    const close = iconButton("close", _("Close"), { onclick: () => fill(card) });
    fill(card, h("strong", {}, _("While you were away")), ...lines.map((words) => h("p", {}, words)), close);
  } else if (card.firstChild && isStale(story)) fill(card);
}
