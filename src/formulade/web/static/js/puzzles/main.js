/** One puzzle on the race screen: the question, and then the answer given against the best. */
import { call } from "../lib/api.js";
import { toastError } from "../lib/dialogs.js";
import { byId, fill, h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { costInWords, explained } from "../race/coach-words.js";
import { retell } from "../race/commentary.js";
import { comparison } from "../race/comparison.js";
import { showDie } from "../race/dice.js";
import { watchKeys } from "../race/keys.js";
import { panelFor } from "../race/panels/index.js";
import { race } from "../race/race-data.js";
import { chime } from "../race/sounds.js";
import { Stage } from "../race/stage.js";
import { Story } from "../race/story.js";
import { SHORTCOMINGS, sequelOf, THEMES, taskOf } from "./words.js";

const { id, frame, prompt } = race.puzzle;
const [stage, story] = [new Stage(), new Story()];
const { board } = stage;
const { scene } = story.add(frame);
const car = scene.cars[prompt.seat].cell;
const moves = prompt.kind === "move" || prompt.kind === "slipstream" ? prompt.options : [];

function ask() {
  const [question, goal] = taskOf(race.puzzle);
  fill(byId("puzzle-words"), h("p", {}, h("strong", {}, question), " ", goal));
  stage.present(() => panelFor(prompt, { scene, board, answer }));
  const focus = stage.panel?.focus ?? [];
  if (moves.length) board.director.show(focus, [car]);
  else board.director.show([car], focus);
  document.body.dataset.waiting = prompt.kind;
}

/** @param {Answer} answer */
async function answer(answer) {
  if (!document.body.dataset.waiting) return;
  document.body.dataset.waiting = "";
  try {
    const verdict = await call("POST", `/api/puzzles/${id}/answer`, { answer });
    // A reload, or coming back to this page, shows the verdict again.
    history.replaceState(verdict, "");
    show(verdict);
    if (verdict.given.grade === "good") chime();
  } catch (error) {
    toastError(error);
    ask();
  }
}

/** @param {string} label @param {Sent["PuzzleAnswer"]} answer */
function weighed(label, { facts, reason, shortcoming, grade, cost }) {
  const right = grade === "good";
  const words = explained(facts, reason, moves);
  // Of a gear, the coach's reason already says the same.
  if (shortcoming && !(reason && facts.kind === "gear")) words.append(h("em", {}, SHORTCOMINGS[shortcoming]));
  const heading = h("small", {}, h("b", {}, `${right ? "★" : "✕"} ${label}`), !right && ` · ${costInWords(cost)}`);
  return h("div", { class: `advised ${right ? "best" : "big-mistake"}` }, heading, words);
}

/** @param {Sent["PuzzleVerdict"]} verdict */
function show(verdict) {
  const { given, best, other, level, theme } = verdict;
  const right = given.grade === "good";
  const next = h("a", { id: "next-puzzle", class: "button primary big", href: `/puzzles${location.search}` });
  fill(next, icon("forward"), _("Next puzzle"));
  stage.present(() => ({
    headline: right ? _("Well done!") : _("Not quite!"),
    subline: sequelOf(verdict),
    controls: [h("div", { class: "row" }, next)],
    onKey(key) {
      if (key === "Enter") next.click();
      return key === "Enter";
    },
  }));
  stage.show(scene);
  if (given.facts.kind === "gear") showDie({ seat: prompt.seat, die: given.facts.gear, value: "?", purpose: "gear" });
  const cards = right
    ? [weighed(_("Your answer"), given), weighed(level ? _("The tempting answer") : _("In the race"), other)]
    : [weighed(_("Your answer"), given), weighed(_("The best answer"), best)];
  fill(byId("puzzle-title"), THEMES[theme]);
  fill(byId("puzzle-words"), ...cards);
  const { paths, ends, cells } = comparison(other.facts, (right ? given : best).facts);
  fill(board.markers.under, ...paths);
  fill(board.markers.over, ...ends);
  board.director.held = false;
  board.director.show(cells.length ? cells : [car], [car]);
  document.body.dataset.waiting = right ? "passed" : "mistake";
}

stage.seats = [prompt.seat];
board.whyNot.ask = () => call("GET", `/api/puzzles/${id}/reasons`);
watchKeys(stage);
retell(story.line);
stage.show(scene);
if (history.state) show(history.state);
else ask();
