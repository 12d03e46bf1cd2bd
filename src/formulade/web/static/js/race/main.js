/** The race screen: takes what the server sends, plays it back at the viewer's pace, and sends the next answer. */
import { byId } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { showCockpit } from "./cockpit.js";
import { announce, retell, tell } from "./commentary.js";
import { catchUp, post, questionShown } from "./link.js";
import { openMenu } from "./menu.js";
import { offerPaces, pace } from "./pace.js";
import { anyoneDriving, panelFor, watchingPanel } from "./panels/index.js";
import { showStopwatch, stopStopwatch } from "./qualifying/stopwatch.js";
import { nameOf } from "./race-data.js";
import { replayPanel } from "./replay.js";
import { resultsPanel, showResults } from "./results.js";
import { sentenceFor } from "./sentences.js";
import { Stage } from "./stage.js";
import { isOffStage, newsOf, Story } from "./story.js";

const story = new Story();
const stage = new Stage();
const { director } = stage.board;
/** The question on show. @type {Prompt | null} */
let prompt = null;
/** Exchanges with the server take turns, each after the playback of the one before. */
let exchanges = Promise.resolve();
let waitingTheirTurn = 0;

/** @param {() => Promise<Update>} ask @param {boolean} [acted] false to go straight to the end of it */
function exchange(ask, acted = true) {
  if (waitingTheirTurn++) pace.hurry = true;
  exchanges = exchanges.then(async () => {
    let update = await ask();
    pace.hurry = waitingTheirTurn > 1;
    await playBack(update, acted);
    while (!update.prompt && !update.over && waitingTheirTurn === 1) {
      update = await post("play-on", story.seen, {});
      await playBack(update, true);
    }
    pace.hurry = false;
    if (--waitingTheirTurn === 0) settle(update);
  });
}

/** @param {string} route @param {Record<string, unknown>} [body] */
function send(route, body = {}) {
  director.held = false;
  stopStopwatch();
  watch();
  exchange(() => post(route, story.seen, body));
}

function watch() {
  prompt = null;
  document.body.dataset.waiting = "";
  const skip = () => {
    pace.hurry = true;
  };
  stage.present(() => watchingPanel(story.scene, stage.seat, skip));
  narrate();
}

/** The headline while others drive. Once no person is left racing, it says what became of the last one. */
function narrate() {
  const { scene } = story;
  const ownEnd = (/** @type {RaceEvent} */ { type, car }) => car === stage.seat && ["out", "finish"].includes(type);
  const end = anyoneDriving(scene)
    ? undefined
    : story.line.findLast(({ events }) => events.some(ownEnd))?.events.find(ownEnd);
  const now = scene.turn === null ? _("Getting ready to start") : _("{name} is driving", { name: nameOf(scene.turn) });
  stage.say(now, end && sentenceFor(end)?.[0]);
}

/** @param {Update} update @param {boolean} acted */
async function playBack({ frames, take_back }, acted) {
  byId("take-back").toggleAttribute("disabled", take_back === null);
  /** @type {RaceEvent[]} */
  let untold = [];
  for (const frame of frames) {
    const wasDriving = story.seen > 0 && anyoneDriving(story.scene);
    const moment = story.add(frame);
    if (!acted) continue;
    if (moment.events.some(({ type }) => type === "take_back")) {
      untold = [];
      retell(story.line);
    } else if (pace.factor && moment.number > 0 && !isOffStage(moment)) {
      tell(untold.splice(0));
      await stage.act(moment);
      if (wasDriving !== anyoneDriving(moment.scene)) watch();
      else narrate();
    } else {
      untold.push(...newsOf(moment));
      if (moment.number === 0) showNow();
    }
  }
  if (acted) tell(untold);
  else retell(story.line);
  showNow();
}

/** Cuts to the latest scene. */
function showNow() {
  stage.show(story.scene);
  watch();
}

/** @param {Update} update */
function settle(update) {
  const { scene } = story;
  document.body.dataset.waiting = update.prompt?.kind ?? "over";
  if (!update.prompt) {
    finish();
    return;
  }
  const asked = update.prompt;
  prompt = asked;
  stage.seat = asked.seat;
  stage.board.show({ ...scene, turn: asked.seat });
  showCockpit(scene, asked.seat);
  const answer = (/** @type {Answer} */ answer) => prompt === asked && send("answer", { answer });
  stage.present(() => panelFor(asked, { scene, board: stage.board, answer }));
  const [car, others] = [[scene.cars[asked.seat].cell], stage.panel?.focus ?? []];
  if (asked.kind === "move" || asked.kind === "slipstream") {
    announce(null);
    director.show(others, car);
  } else director.show(car, others);
  if (scene.stage === "qualifying") {
    questionShown(story.seen).then((reading) => prompt === asked && showStopwatch(scene, reading ?? undefined));
  }
}

function finish() {
  const { line, scene } = story;
  stage.show(scene);
  retell(line);
  stage.present(() => resultsPanel(scene, () => stage.present(() => replayPanel(line, stage, finish))));
  showResults(line, scene);
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (!(target instanceof Element) || target.matches("input, select")) return;
  if (key.startsWith("Arrow") && target.matches(".commentary, .results")) return;
  // A held key must not carry one answer over into the next question.
  if (event.repeat && !key.startsWith("Arrow")) event.preventDefault();
  else if (key === "Enter" && target.matches("button, a")) return;
  else if (stage.panel?.onKey?.(key) || director.byKey(key)) event.preventDefault();
});

// Another tab may have played on meanwhile.
addEventListener("focus", async () => {
  const seen = story.seen;
  if (waitingTheirTurn || !(await catchUp(seen)).frames.length || waitingTheirTurn || story.seen !== seen) return;
  watch();
  exchange(() => catchUp(story.seen), false);
});

byId("take-back").onclick = () => {
  byId("take-back").toggleAttribute("disabled", true);
  send("take-back");
};
byId("open-menu").onclick = () => openMenu(story.scene, prompt, send);
byId("unfold").onclick = () => {
  byId("unfold").ariaExpanded = String(byId("side").classList.toggle("open"));
};
offerPaces();

// A new race is shown from the draw for the grid. A reload goes straight to where it was.
const fromTheStart = location.hash === "#start";
history.replaceState(null, "", location.pathname);
exchange(() => catchUp(0), fromTheStart);
