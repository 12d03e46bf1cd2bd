/** The race screen: takes what the server sends, plays it back at the viewer's pace, and sends the next answer. */
import { byId } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { prefer, preference } from "../lib/preferences.js";
import { showCockpit } from "./cockpit.js";
import { announce, retell, tell } from "./commentary.js";
import { Feed } from "./feed.js";
import { watchKeys } from "./keys.js";
import { catchUp, listen, post, questionShown } from "./link.js";
import { openMenu } from "./menu.js";
import { callFor } from "./online/attention.js";
import { openChat } from "./online/chat.js";
import { showPresence, showTurnClock, waitingInWords } from "./online/table.js";
import { showOrder } from "./order.js";
import { offerPaces, pace } from "./pace.js";
import { anyoneDriving, panelFor, waitingPanel, watchingPanel } from "./panels/index.js";
import { showStopwatch, stopStopwatch } from "./qualifying/stopwatch.js";
import { nameOf, race } from "./race-data.js";
import { replayPanel } from "./replay.js";
import { resultsPanel, showResults } from "./results.js";
import { sentenceFor } from "./sentences.js";
import { Stage } from "./stage.js";
import { has, newsOf, Story } from "./story.js";

/** A viewer who is further behind than about two rounds is brought up to there at once. */
const MOST_BEHIND = 100;

const feed = new Feed(await catchUp(0));
const story = new Story();
const stage = new Stage();
const { director } = stage.board;
/** What the dashboard has settled on: a question's number, "over", or null while things are moving. @type {number | "over" | null} */
let settled = null;
let [playing, sending] = [false, 0];

/** A television shows the race and takes no part in it, whoever opened it. */
const question = () => (race.view === "tv" ? null : feed.latest.prompt);
const standing = () => (feed.latest.over ? "over" : (question()?.number ?? null));

/** @param {Update} update */
function receive(update) {
  feed.take(update);
  const { latest } = feed;
  story.seats = stage.seats = race.view === "tv" ? [] : latest.seats;
  byId("take-back").toggleAttribute("disabled", latest.take_back === null);
  showTurnClock(latest);
  if (race.online) callFor(question() !== null);
  if (settled !== null && settled !== standing()) watch();
  play();
}

/** @param {string} route @param {Record<string, unknown>} [body] */
async function send(route, body = {}, seen = feed.received) {
  director.held = false;
  pace.hurry = playing;
  stopStopwatch();
  watch();
  sending++;
  const update = await post(route, seen, body);
  sending--;
  receive(update);
}

/** Plays the backlog, asks for more while only bots are left, and then settles. */
async function play() {
  if (playing) return;
  playing = true;
  for (;;) {
    await playBacklog();
    const { over, paused, waiting_for } = feed.latest;
    if (sending || over || paused || race.online || !race.host || Object.keys(waiting_for).length) break;
    receive(await post("play-on", feed.received, {}));
  }
  playing = pace.hurry = false;
  prefer(`seen.${race.id}`, race.online && !feed.latest.over ? story.seen : null);
  if (!sending) settle();
}

async function playBacklog() {
  /** @type {RaceEvent[]} */
  const untold = [];
  let cut = false;
  for (let frame = feed.backlog.shift(); frame; frame = feed.backlog.shift()) {
    const wasDriving = anyoneDriving(story.scene, stage.seats);
    const moment = story.add(frame);
    const behind = race.online && feed.backlog.length > MOST_BEHIND && question() !== null;
    if (has(moment, "take_back", "rewind")) {
      retell(story.line);
      untold.length = 0;
      announce(moment.events[0]);
      cut = true;
    } else if (settled !== null || moment.offStage || has(moment, "chat") || behind || !pace.factor) {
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
      else narrate();
    }
  }
  tell(untold);
  // An open question is left alone: what came was chat, or someone else's qualifying lap.
  if (cut && settled === null) stage.show(story.scene);
  else if (cut) showOrder(story.scene);
}

function watch() {
  settled = null;
  document.body.dataset.waiting = "";
  stage.board.markers.offer([]);
  const skip = () => {
    pace.hurry = playing;
  };
  stage.present(() => watchingPanel(story.scene, stage.seat, stage.seats, skip));
  narrate();
}

/** What became of the viewer's car, once they have none left racing. */
function ownEnd() {
  if (anyoneDriving(story.scene, stage.seats) || !stage.seats.includes(stage.seat)) return "";
  const ends = (/** @type {RaceEvent} */ { type, car }) => car === stage.seat && ["out", "finish"].includes(type);
  const end = story.line.findLast(({ events }) => events.some(ends))?.events.find(ends);
  return (end && sentenceFor(end)?.[0]) ?? "";
}

function narrate() {
  const { turn } = story.scene;
  stage.say(turn === null ? _("Getting ready to start") : _("{name} is driving", { name: nameOf(turn) }), ownEnd());
}

function settle() {
  const [{ latest }, asked] = [feed, question()];
  if (settled === null) {
    settled = standing();
    if (asked) ask(asked);
    else if (latest.over) finish();
    else if (latest.paused || Object.keys(latest.waiting_for).length) {
      const [headline, why] = waitingInWords(latest);
      stage.present(() => waitingPanel(story.scene, stage.seat, headline, why || ownEnd()));
      const { turn, cars } = story.scene;
      director.show([cars[turn ?? stage.seat].cell]);
    }
    document.body.dataset.waiting = asked?.kind ?? (latest.over ? "over" : stage.panel?.idle ? "others" : "");
  }
  showPresence(latest, story.scene);
  if (race.view === "tv") showDestinations(latest.prompts?.[story.scene.turn ?? -1]);
}

/** Everyone round the television sees where the driver may go. @param {Prompt} [asked] */
function showDestinations(asked) {
  const options = asked?.kind === "move" || asked?.kind === "slipstream" ? asked.options : [];
  stage.board.markers.offer(options);
  if (options.length) director.show(options.flatMap(({ path }) => path));
}

/** @param {Prompt} asked */
function ask(asked) {
  const scene = { ...story.scene, turn: asked.seat };
  const answer = (/** @type {Answer} */ answer) => settled === asked.number && send("answer", { answer });
  stage.seat = asked.seat;
  stage.board.show(scene);
  showCockpit(scene, asked.seat);
  stage.present(() => panelFor(asked, { scene, board: stage.board, answer }));
  const [car, others] = [[scene.cars[asked.seat].cell], stage.panel?.focus ?? []];
  if (asked.kind === "move" || asked.kind === "slipstream") {
    announce(null);
    director.show(others, car);
  } else director.show(car, others);
  if (scene.stage === "qualifying") {
    questionShown(feed.received).then(
      (reading) => settled === asked.number && showStopwatch(scene, reading ?? undefined),
    );
  }
}

function finish() {
  const { line, scene } = story;
  stage.show(scene);
  retell(line);
  stage.present(() => resultsPanel(scene, () => stage.present(() => replayPanel(line, stage, finish))));
  showResults(line, scene);
}

/** How many frames to pass over. A new race is shown from its first roll, and an online one from where it was left. */
function alreadySeen() {
  const { latest, backlog } = feed;
  const first = backlog.findIndex(({ changes }) => changes.stage && changes.stage !== "lobby") + 1;
  if (location.hash === "#start") return first;
  if (!race.online || latest.over) return backlog.length;
  const ownMove = backlog.findLastIndex(({ events }) =>
    events.some((e) => e.type === "move" && latest.seats.includes(e.car)),
  );
  const seated = latest.seats.length > 0;
  return Math.max(preference(`seen.${race.id}`, seated ? 0 : backlog.length), ownMove + 1, first);
}

story.seats = stage.seats = race.view === "tv" ? [] : feed.latest.seats;
for (const frame of feed.backlog.splice(0, alreadySeen())) story.add(frame);
retell(story.line);
if (story.scene.round > 0 && feed.backlog.length) tell([/** @type {RaceEvent} */ ({ type: "since" })]);
history.replaceState(null, "", location.pathname + location.search);
stage.show(story.scene);
watch();
receive(feed.latest);

if (race.online || !race.host) {
  listen(
    () => feed.received,
    receive,
    (up) => byId("offline").toggleAttribute("hidden", up),
  );
} else {
  // Another tab may have played on meanwhile.
  addEventListener("focus", async () => playing || sending || receive(await catchUp(feed.received)));
}
watchKeys(stage);
if (race.online)
  openChat(
    () => feed.latest.seats.length > 0,
    async (message) => receive(await post("chat", feed.received, message)),
  );
offerPaces();
byId("take-back").onclick = () => {
  byId("take-back").toggleAttribute("disabled", true);
  send("take-back");
};
byId("open-menu").onclick = () => openMenu(story.scene, feed.latest, send);
byId("unfold").onclick = () => {
  byId("unfold").ariaExpanded = String(byId("side").classList.toggle("open"));
};
