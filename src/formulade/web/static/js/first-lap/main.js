/** The guided first lap, on the race screen. The server plays each lesson from the answers that this page keeps. */
import { call, messageOf, Refusal } from "../lib/api.js";
import { confirm } from "../lib/dialogs.js";
import { byId, h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { prefer, preference } from "../lib/preferences.js";
import { announce, retell } from "../race/commentary.js";
import { watchKeys } from "../race/keys.js";
import { panelFor, waitingPanel } from "../race/panels/index.js";
import { race } from "../race/race-data.js";
import { chime } from "../race/sounds.js";
import { Stage } from "../race/stage.js";
import { Story } from "../race/story.js";
import { cheer, pointOut, teach } from "./card.js";
import { LESSONS, MISTAKES } from "./words.js";

const LEARNER = 0;
const [WELCOME, LAST] = [-1, race.lessons.length - 1];
const REFUSED = 422;
const narrow = matchMedia("(width < 44rem)");

const stage = new Stage();
const { board } = stage;
let story = new Story();
/** Set from a choice until all that it led to has been shown. */
let busy = false;

/** @param {string} kind what the page waits for; empty while things move */
function waitFor(kind) {
  document.body.dataset.waiting = kind;
  busy = !kind;
  byId("restart").toggleAttribute("disabled", busy);
}

/**
 * @param {string} kind @param {string} headline
 * @param {HTMLElement} button the usual way on from here @param {HTMLElement[]} others
 */
function offer(kind, headline, button, ...others) {
  stage.present(() => ({
    headline,
    controls: [h("div", { class: "row" }, button, ...others)],
    onKey(key) {
      if (key === "Enter") button.click();
      return key === "Enter";
    },
  }));
  waitFor(kind);
}

/** @param {string} picture @param {string} label @param {() => void} act */
const bigButton = (picture, label, act) =>
  h(
    "button",
    { id: "go-on", class: "primary big", onclick: ({ detail }) => detail < 2 && act() },
    icon(picture),
    label,
  );

/** @param {number} lesson */
const begin = (lesson) => go({ lesson, answers: [] }, 1);

/** @param {Place} place @param {number} [shown] how many frames need no acting out; by default, all */
async function go(place, shown = Number.POSITIVE_INFINITY) {
  if (busy) return;
  waitFor("");
  const { lesson, answers } = place;
  const name = race.lessons[Math.min(Math.max(lesson, 0), LAST)];
  if (story.seen) stage.present(() => waitingPanel(story.scene, LEARNER, "", ""));
  /** @type {Attempt} */
  let attempt;
  try {
    attempt = await call("POST", `/api/lessons/${name}`, { answers });
  } catch (error) {
    // Answers kept by another version of the lessons may no longer fit.
    const stale = error instanceof Refusal && error.status === REFUSED && answers.length > 0;
    const again = () => (stale ? begin(lesson) : go(place, shown));
    teach(lesson, LESSONS[name].title, messageOf(error));
    offer("trouble", "", bigButton("undo", _("Try again"), again));
    if (stale) again();
    return;
  }
  prefer("first-lap", place);
  board.whyNot.ask = () => call("POST", `/api/lessons/${name}/reasons`, { answers });
  const words = LESSONS[name];
  document.body.dataset.lesson = name;
  document.body.dataset.part = words.part ?? "";
  cheer(lesson > LAST);
  if (shown === 1 && lesson > WELCOME) teach(lesson, words.title, words.steps[0]);
  const frames = framesOf(attempt);
  await play(lesson === WELCOME ? frames.slice(0, 1) : frames, shown);
  if (lesson === WELCOME) welcome();
  else if (lesson > LAST) graduate(place);
  else if (attempt.prompt) ask(place, words, attempt.prompt, attempt.wanted);
  else judge(place, words, attempt.mistake);
}

/** Less the round after the end, which nobody plays. @param {Attempt} attempt */
function framesOf({ frames, prompt }) {
  const last = frames[frames.length - 1];
  const nextRound = last.events.findIndex(({ type }) => type === "round");
  if (!prompt && nextRound > 0) {
    last.events.length = nextRound;
    delete last.changes.round;
  }
  return frames;
}

/** @param {Frame[]} frames @param {number} shown */
async function play(frames, shown) {
  story = new Story();
  for (const frame of frames.slice(0, shown)) story.add(frame);
  announce(null);
  retell(story.line);
  stage.show(story.scene);
  board.director.held = false;
  if (shown === 1 || shown >= frames.length) board.director.show(story.scene.cars.map(({ cell }) => cell));
  for (const frame of frames.slice(shown)) await stage.act(story.add(frame));
}

/** @param {Place} place @param {LessonWords} words @param {Prompt} prompt @param {Answer[]} wanted */
function ask({ lesson, answers }, words, prompt, wanted) {
  const scene = { ...story.scene, turn: LEARNER };
  const answer = (/** @type {Answer} */ answer) => go({ lesson, answers: [...answers, answer] }, story.seen);
  teach(lesson, words.title, words.steps[answers.length]);
  announce(null);
  stage.show(scene);
  stage.present(() => panelFor(prompt, { scene, board, answer }));
  pointOut(wanted, board.markers.over);
  const [cars, focus] = [scene.cars.map(({ cell }) => cell), stage.panel?.focus ?? []];
  // On a phone, cells large enough to tap matter more than where the car came from.
  if (prompt.kind === "move") board.director.show(focus, narrow.matches ? cars.slice(1) : cars);
  else board.director.show(cars, focus);
  waitFor(prompt.kind);
}

/** @param {Place} place @param {LessonWords} words @param {string | null} mistake */
function judge({ lesson, answers }, words, mistake) {
  if (mistake) {
    const again = () => go({ lesson, answers: answers.slice(0, -1) });
    teach(lesson, words.title, words.mistakes[mistake] ?? MISTAKES[mistake]);
    offer("mistake", _("Not quite!"), bigButton("undo", _("Try again"), again));
    return;
  }
  const onward = () => (lesson < LAST ? begin(lesson + 1) : go({ lesson: lesson + 1, answers }));
  teach(lesson, words.title, words.passed);
  offer("passed", _("Well done!"), bigButton("forward", _("Carry on"), onward));
  chime();
}

function welcome() {
  const words = _("Drive one lap in eight short lessons. The dice are arranged, and you can always try again.");
  teach(WELCOME, _("Learn to drive"), words);
  offer(
    "welcome",
    _("Ready?"),
    bigButton("play", _("Let's go!"), () => begin(0)),
  );
}

/** @param {Place} place */
function graduate(place) {
  const words = _("Now try a real race: one lap against three rookies. The dice are real, but a crash only spins you.");
  teach(LAST + 1, _("Your first race"), words);
  const button = { id: "first-race", class: "primary big", "data-post": "/api/first-race", "data-as-you": true };
  const together = h("a", { class: "button big", href: "/new?family" }, icon("person"), _("Family race"));
  offer("licence", _("Well done!"), h("button", button, icon("finish"), _("Race the rookies")), together);
  // Whoever comes next starts from the beginning, but a reload keeps the cheer.
  prefer("first-lap", null);
  history.replaceState(place, "");
}

/** @returns {Place} */
function placeLeft() {
  const { lesson, answers } = preference("first-lap", history.state ?? {});
  const known = Number.isInteger(lesson) && lesson >= 0 && lesson <= LAST + 1 && Array.isArray(answers);
  return known ? { lesson, answers } : { lesson: WELCOME, answers: [] };
}

stage.seats = [LEARNER];
watchKeys(stage);
byId("restart").onclick = async () => {
  if (await confirm(_("Go back to the first lesson?"), _("Start again"))) begin(WELCOME);
};
go(placeLeft());
