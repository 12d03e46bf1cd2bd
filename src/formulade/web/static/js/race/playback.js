/** Plays the frames that have come, at the viewer's pace. */
import { _ } from "../lib/i18n.js";
import { showCockpit } from "./cockpit.js";
import { announce, retell, tell } from "./commentary.js";
import { awaySince, isCatchingUp, noteSeen, showMissed } from "./missed/card.js";
import { showOrder } from "./order.js";
import { pace } from "./pace.js";
import { anyoneDriving, nextGearsPanel } from "./panels/index.js";
import { isPerson, nameOf, race } from "./race-data.js";
import { sentenceFor } from "./sentences.js";
import { has, newsOf } from "./story.js";
import { runsTogether } from "./timetable.js";
import { Together } from "./together.js";

/** @typedef {import("./feed.js").Feed} Feed */
/** @typedef {import("./story.js").Story} Story */
/** @typedef {import("./stage.js").Stage} Stage */

/** A viewer who is further behind than a little over a round is brought up to there at once. */
const MOST_BEHIND = 50;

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
  const left = awaySince(latest.seats.length ? ownMove + 1 : backlog.length);
  return Math.max(left, first, backlog.length - MOST_BEHIND);
}

/** The viewer's cars that are still in the race. @param {Scene} scene @param {Stage} stage */
const ownCars = (scene, { seats }) =>
  seats.filter((seat) => isPerson(scene, seat) && scene.cars[seat].status === "racing");

/** Whether the next frame can be shown along with others. @param {Feed} feed @param {Scene} scene @param {Stage} stage */
function nextRunsTogether({ backlog }, scene, stage) {
  // A person who has only just rolled is watched as closely as the viewer's own.
  const watched = backlog.length > 1 ? ownCars(scene, stage) : scene.order.filter((seat) => isPerson(scene, seat));
  return backlog.length > 0 && pace.together && runsTogether(backlog[0], scene, isCatchingUp() ? [] : watched);
}

/** While others drive, the dashboard has the viewer's next gears. @param {Feed} feed @param {Scene} scene @param {Stage} stage */
function offerNextGears({ latest, backlog }, scene, stage) {
  const next = latest.prompt ?? latest.early;
  if (next?.kind !== "gear" || !stage.seats.includes(next.seat) || stage.panel?.ownWords) return;
  if (scene.stage !== "race" || ownCars(scene, stage).includes(scene.turn ?? -1)) return;
  stage.seat = next.seat;
  const car = backlog.findLast(({ cars }) => cars[next.seat])?.cars[next.seat] ?? scene.cars[next.seat];
  stage.redraws.add("cockpit", () => showCockpit(scene, next.seat));
  stage.present(() => nextGearsPanel(next, car, stage.board));
}

/** @param {Feed} feed @param {Story} story @param {Stage} stage @param {() => boolean} isSettled */
function actTogether(feed, story, stage, isSettled) {
  const own = ownCars(story.scene, stage);
  // With no car to stay beside, the camera goes back to the leader for each round.
  const { round } = story.scene;
  const isOver = () => (own.length ? ownCars(story.scene, stage).length < own.length : story.scene.round > round);
  return new Together(stage, story.scene, own).play(() => {
    const frame = !isSettled() && !isOver() && nextRunsTogether(feed, story.scene, stage) && feed.backlog.shift();
    if (!frame) return null;
    const moment = story.add(frame);
    offerNextGears(feed, moment.scene, stage);
    if (!stage.panel?.ownWords) stage.say(_("The field is on the move"), ownEnd(story, stage));
    return moment;
  });
}

/**
 * @param {Feed} feed @param {Story} story @param {Stage} stage
 * @param {{ isSettled(): boolean, isAsked(): boolean, watch(): void }} dashboard
 */
export async function playBacklog(feed, story, stage, { isSettled, isAsked, watch }) {
  /** @type {RaceEvent[]} */
  const untold = [];
  let cut = false;
  /** @param {Scene} before @param {() => Promise<void>} act */
  async function show(before, act) {
    tell(untold.splice(0));
    if (cut) stage.moveOn(before);
    if (stage.panel?.idle) watch();
    offerNextGears(feed, before, stage);
    cut = false;
    // A fault in one animation must not stop the race.
    await act().catch((error) => {
      reportError(error);
      cut = true;
    });
    if (anyoneDriving(before, stage.seats) !== anyoneDriving(story.scene, stage.seats)) watch();
    else narrate(story, stage);
  }

  while (feed.backlog.length) {
    const before = story.scene;
    const unseen = isSettled() || !pace.factor || (race.online && feed.backlog.length > MOST_BEHIND && isAsked());
    if (!unseen && nextRunsTogether(feed, before, stage)) {
      await show(before, () => actTogether(feed, story, stage, isSettled));
      continue;
    }
    const moment = story.add(/** @type {Frame} */ (feed.backlog.shift()));
    if (has(moment, "take_back", "rewind")) {
      retell(story.line);
      untold.length = 0;
      announce(moment.events[0]);
      cut = true;
    } else if (unseen || moment.offStage || has(moment, "chat")) {
      untold.push(...newsOf(moment));
      cut = true;
    } else await show(before, () => stage.act(moment));
  }
  showMissed(story);
  noteSeen(story, feed.latest.over);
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
