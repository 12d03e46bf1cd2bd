/** Plays the frames that have come, at the viewer's pace. */
import { _ } from "../lib/i18n.js";
import { preference } from "../lib/preferences.js";
import { announce, retell, tell } from "./commentary.js";
import { showOrder } from "./order.js";
import { pace } from "./pace.js";
import { anyoneDriving } from "./panels/index.js";
import { nameOf, race } from "./race-data.js";
import { sentenceFor } from "./sentences.js";
import { has, newsOf } from "./story.js";

/** @typedef {import("./feed.js").Feed} Feed */
/** @typedef {import("./story.js").Story} Story */
/** @typedef {import("./stage.js").Stage} Stage */

/** A viewer who is further behind than about two rounds is brought up to there at once. */
const MOST_BEHIND = 100;

/**
 * How many frames to pass over. A new race is shown from its first roll, and an online one from where it was left.
 * @param {Feed} feed
 */
export function alreadySeen({ latest, backlog }) {
  const first = backlog.findIndex(({ changes }) => changes.stage && changes.stage !== "lobby") + 1;
  if (location.hash === "#start") return first;
  if (!race.online || latest.over) return backlog.length;
  const ownMove = backlog.findLastIndex(({ events }) =>
    events.some((e) => e.type === "move" && latest.seats.includes(e.car)),
  );
  const seated = latest.seats.length > 0;
  return Math.max(preference(`seen.${race.id}`, seated ? 0 : backlog.length), ownMove + 1, first);
}

/**
 * @param {Feed} feed @param {Story} story @param {Stage} stage
 * @param {{ isSettled(): boolean, isAsked(): boolean, watch(): void }} dashboard
 */
export async function playBacklog(feed, story, stage, { isSettled, isAsked, watch }) {
  /** @type {RaceEvent[]} */
  const untold = [];
  let cut = false;
  for (let frame = feed.backlog.shift(); frame; frame = feed.backlog.shift()) {
    const wasDriving = anyoneDriving(story.scene, stage.seats);
    const moment = story.add(frame);
    const behind = race.online && feed.backlog.length > MOST_BEHIND && isAsked();
    if (has(moment, "take_back", "rewind")) {
      retell(story.line);
      untold.length = 0;
      announce(moment.events[0]);
      cut = true;
    } else if (isSettled() || moment.offStage || has(moment, "chat") || behind || !pace.factor) {
      untold.push(...newsOf(moment));
      cut = true;
    } else {
      tell(untold.splice(0));
      if (stage.panel?.idle) watch();
      cut = false;
      // A fault in one animation must not stop the race.
      await stage.act(moment).catch((error) => {
        reportError(error);
        cut = true;
      });
      if (wasDriving !== anyoneDriving(moment.scene, stage.seats)) watch();
      else narrate(story, stage);
    }
  }
  tell(untold);
  // An open question is left alone: what came was chat, or someone else's qualifying lap.
  if (cut && !isSettled()) stage.show(story.scene);
  else if (cut) showOrder(story.scene);
  // With only bots left, no question will come to replace the name of a driver who is out.
  if (cut && !isSettled() && !race.online && !anyoneDriving(story.scene, stage.seats)) narrate(story, stage);
}

/** What became of the viewer's car, once they have none left racing. @param {Story} story @param {Stage} stage */
export function ownEnd(story, stage) {
  if (anyoneDriving(story.scene, stage.seats) || !stage.seats.includes(stage.seat)) return "";
  const ends = (/** @type {RaceEvent} */ { type, car }) => car === stage.seat && ["out", "finish"].includes(type);
  const end = story.line.findLast(({ events }) => events.some(ends))?.events.find(ends);
  return (end && sentenceFor(end)?.[0]) ?? "";
}

/** @param {Story} story @param {Stage} stage */
export function narrate(story, stage) {
  if (stage.panel?.ownWords) return;
  const { turn } = story.scene;
  stage.say(
    turn === null ? _("Getting ready to start") : _("{name} is driving", { name: nameOf(turn) }),
    ownEnd(story, stage),
  );
}
