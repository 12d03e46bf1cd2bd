/** Qualifying in words and figures: the timing sheet, the panels before a lap and the race, and a trial's result. */
import { call } from "../../lib/api.js";
import { attempt } from "../../lib/dialogs.js";
import { byId, classes, fill, h, icon } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { discOf, isPerson, nameOf, pictureOf, race } from "../race-data.js";
import { dailySheet } from "./daily.js";
import { timeInWords } from "./stopwatch.js";

/** @param {{ score: number, milliseconds: number }} lap */
export const scoreInWords = ({ score, milliseconds }) =>
  race.clock ? `${score} (${timeInWords(milliseconds)})` : `${score}`;

/** @type {import("../sentences.js").Sentences} */
export const QUALIFYING_SENTENCES = {
  qualifying_lap: (e) => [race.trial ? lapsTitle() : _("Qualifying: {name}", e), "heading"],
  lap_time: (e) =>
    e.out
      ? [_("{name} goes out, and sets no time.", e), "big-news"]
      : [_("{name} scores {score}.", { ...e, score: scoreInWords(e) }), "big-news"],
};

export const lapsTitle = () => (race.daily ? _("Daily challenge") : race.trial ? _("Time trial") : _("Qualifying"));

/** @param {Scene} scene */
export function timingSheet(scene) {
  const rows = scene.order.map((seat, n) => {
    const timing = scene.cars[seat].timing;
    const figures =
      timing && !timing.out
        ? [timing.rolls, timing.wear, race.clock && timeInWords(timing.milliseconds), h("strong", {}, timing.score)]
        : ["", "", race.clock && "", _("Out")];
    return h(
      "tr",
      { class: classes({ person: isPerson(scene, seat) }) },
      h("td", {}, n + 1),
      h("td", {}, discOf(seat), " ", nameOf(seat)),
      ...figures.map((figure) => figure !== false && h("td", {}, figure)),
    );
  });
  const headings = [_("Place"), _("Driver"), _("Rolls"), _("Wear"), race.clock && _("Time"), _("Score")];
  return h(
    "div",
    { class: "timing-sheet" },
    h("h3", {}, lapsTitle()),
    h(
      "table",
      {},
      h("thead", {}, h("tr", {}, ...headings.map((text) => text && h("th", { scope: "col" }, text)))),
      h("tbody", {}, ...rows),
    ),
  );
}

/** @param {ReadyPrompt} prompt @param {import("../panels/index.js").Seat} seat @returns {Panel} */
export function readyPanel({ seat, purpose }, { scene, answer }) {
  const go = () => answer({ ready: true });
  const lap = purpose === "lap";
  const counted = race.clock
    ? _("Each roll, wear point and whole minute counts 1. The lowest score wins.")
    : _("Each roll and wear point counts 1. The lowest score wins.");
  const target =
    scene.ghost && _("To beat: {score}, by {name}", { name: scene.ghost.name, score: scoreInWords(scene.ghost) });
  const button = h(
    "button",
    { id: "confirm", class: "primary big", onclick: go },
    icon(lap ? "stopwatch" : "finish"),
    lap ? _("Start the lap") : _("On to the race"),
  );
  if (!lap) fill(byId("results"), timingSheet(scene));
  byId("results").hidden = lap;
  return {
    headline: lap
      ? _("{name}, ready for your lap?", { name: nameOf(seat) })
      : _("{name} is on pole.", { name: nameOf(scene.order[0]) }),
    subline: lap ? counted : _("The cars start the race as new."),
    controls: [h("div", { class: "row" }, button, lap && target && h("strong", {}, target))],
    onKey(key) {
      if (key === "Enter") go();
      return key === "Enter";
    },
    close() {
      byId("results").hidden = true;
    },
  };
}

/** @param {Scene} scene */
export function trialVerdict({ cars: [{ timing }] }) {
  if (!timing || timing.out) return race.daily ? _("No score") : _("No time set");
  const score = scoreInWords(timing);
  return race.host ? _("Your lap: {score}", { score }) : _("{name} scores {score}.", { name: nameOf(0), score });
}

/** The ghost is the best from before this lap began, and another lap may have beaten it since. */
async function againstTheBest() {
  const { best, this_lap } = await call("GET", `/api/time-trials/${race.id}/best`);
  if (this_lap) return _("A personal best!");
  return best ? _("Your best stays {score}", { score: scoreInWords(best) }) : _("A lap from a record sets no best.");
}

/** @param {Scene} scene @param {string} [mishap] why the car is out */
export function showTrialResult(scene, mishap) {
  const { timing } = scene.cars[0];
  const timed = timing && !timing.out;
  const verdict = h("span", { role: "status" }, !timed && (mishap ?? trialVerdict(scene)));
  if (timed && !race.daily) attempt(async () => fill(verdict, await againstTheBest()));
  fill(
    byId("results"),
    h("div", { class: "verdict" }, pictureOf(0), timed && h("b", {}, timing.score), verdict),
    race.daily ? dailySheet(timing) : timingSheet(scene),
  );
  byId("results").hidden = false;
}
