/** The race screen: takes what the server sends, plays it back at the viewer's pace, and sends the next answer. */
import { byId } from "../lib/dom.js";
import { preference } from "../lib/preferences.js";
import { keepAwake } from "../lib/wake-lock.js";
import { offerChances } from "./chances-switch.js";
import { showCockpit } from "./cockpit.js";
import { announce, retell, tell } from "./commentary.js";
import { Feed } from "./feed.js";
import { watchKeys } from "./keys.js";
import { catchUp, listen, post, questionShown, submit } from "./link.js";
import { openMenu } from "./menu.js";
import { callFor } from "./online/attention.js";
import { openChat } from "./online/chat.js";
import { showNotices } from "./online/notices.js";
import { showPresence, showTurnClock, waitingInWords } from "./online/table.js";
import { showOrder } from "./order.js";
import { Desk } from "./orders/desk.js";
import { reportInWords } from "./orders/words.js";
import { offerPaces, pace } from "./pace.js";
import { panelFor, waitingPanel, watchingPanel } from "./panels/index.js";
import { alreadySeen, narrate, ownEnd, playBacklog } from "./playback.js";
import { showStopwatch, stopStopwatch } from "./qualifying/stopwatch.js";
import { race } from "./race-data.js";
import { showRated } from "./rated.js";
import { replayPanel } from "./replay.js";
import { resultsPanel, showResults } from "./results.js";
import { Stage } from "./stage.js";
import { Story } from "./story.js";
import { offerTakeBack } from "./take-back.js";

const STALLED_MS = 15_000;
const feed = new Feed(await catchUp(0));
const story = new Story();
const stage = new Stage();
const { director } = stage.board;
const desk = new Desk(stage, giveOrders, settle);
/** What the dashboard has settled on: a question's number, "over", or null while things are moving. @type {number | "over" | null} */
let settled = null;
/** The key of the desk's panel, while that is on the dashboard. It stays there as others drive. */
let atDesk = "";
let [playing, sending, connected, stalled] = [false, 0, false, 0];
/** A link from the review leads to one turn of the replay. */
let linkedTurn = /^#turn-(\d+)$/.exec(location.hash);

/** A television shows the race and takes no part in it, whoever opened it. */
const question = () => (race.view === "tv" ? null : feed.latest.prompt);
const standing = () => (feed.latest.over ? "over" : (question()?.number ?? null));

/** @param {Update} update */
function receive(update) {
  feed.take(update);
  const { latest } = feed;
  // A guest has joined a race that began at one screen.
  if (latest.online !== race.online) return location.reload();
  story.seats = stage.seats = race.view === "tv" ? [] : latest.seats;
  byId("take-back").toggleAttribute("disabled", latest.take_back === null);
  showTurnClock(latest);
  showRated(latest, sendAside);
  if (race.view) keepAwake(!latest.over);
  if (race.online) callFor(question() !== null);
  const atRest = latest.over || latest.paused || latest.parked || Object.keys(latest.waiting_for).length > 0;
  clearTimeout(stalled);
  // If the bots can't go on, asking for more brings the reason.
  if (!atRest && race.host) stalled = setTimeout(() => sendAside("play-on", {}), STALLED_MS);
  if (settled !== null ? settled !== standing() : atDesk && atRest && !desk.key(latest)) watch();
  play();
}

/** What follows comes by the socket. @param {string} route @param {Record<string, unknown>} [body] */
async function send(route, body = {}, seen = feed.received) {
  director.held = false;
  pace.hurry = playing;
  stopStopwatch();
  watch();
  sending++;
  const update = await post(route, seen, { ...body, wait: !connected });
  sending--;
  receive(update);
}

/** For what leaves the viewer's question as it is. @type {import("./menu.js").Send} */
const sendAside = async (route, body, seen = feed.received) => receive(await post(route, seen, body));

/** @param {Answer} answer */
async function giveOrders(answer) {
  if (sending) return;
  director.held = false;
  pace.hurry = playing;
  sending++;
  const update = await post("orders", feed.received, { answer, wait: false });
  sending--;
  receive(update);
}

/** Plays the backlog, asks for more while the race is parked, and then settles. */
async function play() {
  if (playing) return;
  playing = true;
  for (;;) {
    await playBacklog(feed, story, stage, {
      isSettled: () => settled !== null || atDesk.startsWith("move"),
      isAsked: () => question() !== null,
      watch,
    });
    const { over, parked, waiting_for } = feed.latest;
    // With no socket, a page that opened while the bots were thinking would hear of nothing more.
    const unheard = !connected && !race.online && !over && !Object.keys(waiting_for).length;
    if (sending || !race.host || !(parked || unheard)) break;
    receive(await post("play-on", feed.received, {}));
  }
  playing = pace.hurry = false;
  if (!sending) settle();
}

function watch() {
  [settled, atDesk] = [null, ""];
  document.body.dataset.waiting = document.body.dataset.early = "";
  desk.markCarsToMove(null);
  stage.board.markers.offer([]);
  const skip = () => {
    pace.hurry = playing;
  };
  stage.present(() => watchingPanel(story.scene, stage.seat, stage.seats, skip));
  narrate(story, stage);
}

function settle() {
  const [{ latest }, asked] = [feed, question()];
  if (settled === null) {
    settled = standing();
    if (asked) ask(asked);
    else if (latest.over) finish();
    else if (desk.key(latest)) showDesk();
    else if (latest.paused || Object.keys(latest.waiting_for).length) {
      const [headline, why] = waitingInWords(latest);
      stage.present(() => waitingPanel(story.scene, stage.seat, headline, why || ownEnd(story, stage)));
      const { turn, cars } = story.scene;
      director.show([cars[turn ?? stage.seat].cell]);
    }
    document.body.dataset.waiting = asked?.kind ?? (latest.over ? "over" : stage.panel?.idle || atDesk ? "others" : "");
  }
  if (linkedTurn) replayAt(Number(linkedTurn[1]), true);
  linkedTurn = null;
  if (race.online) showPresence(latest, story.scene);
  if (race.online && race.view !== "tv") showNotices(latest, story.line, sendAside);
  if (race.view === "tv") showDestinations(latest.prompts?.[story.scene.turn ?? -1]);
}

function showDesk() {
  const [{ latest }, { scene }] = [feed, story];
  const [key, wasListing] = [desk.key(latest), atDesk.startsWith("move")];
  if (wasListing) stage.board.show(scene);
  if (wasListing) showCockpit(scene, stage.seat);
  // A list in the making is kept, unless its cells or prices have changed.
  if (key !== atDesk) {
    stage.present(() => desk.panel(latest, scene));
    const [car, others] = [[scene.cars[stage.seat].cell], stage.panel?.focus ?? []];
    if (desk.isListing(latest)) director.show(others, car);
    else director.show(car, others);
  }
  atDesk = key;
  document.body.dataset.early = stage.panel?.ownWords ? key.split(",")[0] : "given";
  desk.markCarsToMove(latest);
  if (!stage.panel?.ownWords) stage.say(...waitingInWords(latest));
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
  const spoiled = feed.latest.reports.find(({ seat, round }) => seat === asked.seat && round === scene.round);
  if (spoiled && asked.kind === "move" && !spoiled.choice)
    stage.say(stage.panel?.headline ?? "", reportInWords(spoiled, true));
  showOrder(scene);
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
  stage.present(() => resultsPanel(scene, replay));
  stage.show(scene);
  retell(line);
  showResults(line, scene);
}

const replay = () => stage.present(() => replayPanel(story.line, stage, finish));

/** @param {number} frame @param {boolean} [act] */
function replayAt(frame, act) {
  if (settled !== "over") return;
  if (!stage.panel?.seek) replay();
  stage.panel?.seek?.(frame, act);
}

story.seats = stage.seats = race.view === "tv" ? [] : feed.latest.seats;
for (const frame of feed.backlog.splice(0, alreadySeen(feed))) story.add(frame);
retell(story.line);
if (stage.seats.length && story.scene.round > 0 && feed.backlog.length)
  tell([/** @type {RaceEvent} */ ({ type: "since" })]);
history.replaceState(null, "", location.pathname + location.search);
offerChances(story, stage, replayAt);
stage.show(story.scene);
watch();
receive(feed.latest);

listen(
  () => feed.received,
  receive,
  (up) => {
    connected = up;
    // Alone at one screen, replies are enough to play with.
    byId("offline").hidden = up || (race.host && !race.online);
    if (!up && !race.online) play();
  },
);
watchKeys(stage);
if (race.online)
  openChat(
    () => feed.latest.seats.length > 0,
    async (message) => receive(await submit("chat", feed.received, message)),
  );
offerPaces();
const testDrive = preference("test-drive", { id: "", editor: "" });
if (testDrive.id === race.id) Object.assign(byId("to-editor"), { href: testDrive.editor, hidden: false });
offerTakeBack(feed, story, (seen) => send("take-back", {}, seen));
byId("open-menu").onclick = () =>
  openMenu(story.scene, feed.latest, (route, ...rest) =>
    (["answer", "driver"].includes(route) ? send : sendAside)(route, ...rest),
  );
byId("unfold").onclick = () => {
  byId("unfold").ariaExpanded = String(byId("side").classList.toggle("open"));
};
