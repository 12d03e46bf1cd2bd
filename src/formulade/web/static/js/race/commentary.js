/** The commentary, which is also how a screen reader follows the race, and the banner for big news. */
import { byId, fill, h } from "../lib/dom.js";
import { paint } from "../lib/livery.js";
import { ruleOf } from "./event-rules.js";
import { folded } from "./folding.js";
import { colourOf } from "./race-data.js";
import { sentenceFor } from "./sentences.js";
import { newsOf } from "./story.js";

const MOST_LINES = 400;
const BANNER_MS = 2600;
let bannerTimer = 0;
/** What the last line tells, since the next may fold into it. @type {RaceEvent[]} */
let last = [];

/** @param {RaceEvent} event */
function lineFor(event) {
  const [text, tone] = sentenceFor(event) ?? [];
  const line = h("p", { class: tone, "data-rule": ruleOf(event), tabindex: -1 }, text);
  return event.car === undefined ? line : paint(line, colourOf(event.car));
}

/** @param {RaceEvent[]} events */
export function tell(events) {
  const [log, news] = [byId("commentary"), events.slice(-2 * MOST_LINES).filter(sentenceFor)];
  if (!news.length) return;
  // Someone who has scrolled up to read is left there.
  const following = log.scrollHeight - log.scrollTop - log.clientHeight < 60;
  const lines = folded([...last, ...news]);
  if (lines[0] === last[0]) lines.shift();
  else if (last.length) log.lastChild?.remove();
  last = lines.slice(-1);
  log.append(...lines.map(lineFor));
  while (log.children.length > MOST_LINES) log.firstChild?.remove();
  if (following) log.scrollTop = log.scrollHeight;
}

/** Starts again from these moments, without reading them all aloud. @param {Moment[]} moments */
export function retell(moments) {
  const log = byId("commentary");
  log.ariaLive = "off";
  fill(log);
  last = [];
  tell(moments.flatMap(newsOf));
  setTimeout(() => log.removeAttribute("aria-live"), 500);
}

/** Shows the event over the board if it is big news, and says whether it was. @param {RaceEvent | null} event */
export function announce(event) {
  const [text, tone] = (event && sentenceFor(event)) ?? ["", "big-news"];
  if (tone !== "big-news" || (event && !text)) return false;
  paint(byId("banner"), event?.car === undefined ? "#d71f27" : colourOf(event.car)).textContent = text;
  clearTimeout(bannerTimer);
  if (text) bannerTimer = setTimeout(announce, BANNER_MS, null);
  return true;
}

new ResizeObserver(([{ target }]) => target.scrollTo(0, target.scrollHeight)).observe(byId("commentary"));
