/** The commentary, which is also how a screen reader follows the race, and the banner for big news. */
import { byId, fill, h } from "../lib/dom.js";
import { paint } from "../lib/livery.js";
import { ruleOf } from "./event-rules.js";
import { colourOf } from "./race-data.js";
import { sentenceFor } from "./sentences.js";
import { newsOf } from "./story.js";

const MOST_LINES = 400;
const BANNER_MS = 2600;
let bannerTimer = 0;

/** @param {RaceEvent[]} events */
function linesFor(events) {
  return events.slice(-2 * MOST_LINES).flatMap((event) => {
    const [text, tone] = sentenceFor(event) ?? [];
    const line = h("p", { class: tone, "data-rule": ruleOf(event), tabindex: -1 }, text);
    return text ? [event.car === undefined ? line : paint(line, colourOf(event.car))] : [];
  });
}

/** @param {RaceEvent[]} events */
export function tell(events) {
  const [log, lines] = [byId("commentary"), linesFor(events)];
  if (!lines.length) return;
  // Someone who has scrolled up to read is left there.
  const following = log.scrollHeight - log.scrollTop - log.clientHeight < 60;
  log.append(...lines);
  while (log.children.length > MOST_LINES) log.firstChild?.remove();
  if (following) log.scrollTop = log.scrollHeight;
}

/** Starts again from these moments, without reading them all aloud. @param {Moment[]} moments */
export function retell(moments) {
  const log = byId("commentary");
  log.ariaLive = "off";
  fill(log);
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
