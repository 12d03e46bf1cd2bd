/** Qualifying in words and figures: the timing sheet, the panels before a lap and the race, and a trial's result. */
import { byId, classes, fill, h, icon } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { carPicture, numberDisc } from "../../lib/livery.js";
import { colourOf, isPerson, nameOf, race } from "../race-data.js";
import { timeInWords } from "./stopwatch.js";

/** @param {Timing | GhostLap} lap */
export const scoreInWords = ({ score, milliseconds }) =>
  race.clock ? `${score} (${timeInWords(milliseconds)})` : `${score}`;

/** @type {Record<string, (event: RaceEvent) => import("../sentences.js").Sentence>} */
export const QUALIFYING_SENTENCES = {
  qualifying_lap: (e) => [_("Qualifying: {name}", e), "heading"],
  lap_time: (e) =>
    e.out
      ? [_("{name} goes out, and sets no time.", e), "big-news"]
      : [_("{name} scores {score}.", { ...e, score: scoreInWords(/** @type {any} */ (e)) }), "big-news"],
};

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
      h("td", {}, numberDisc(seat, colourOf(seat)), " ", nameOf(seat)),
      ...figures.map((figure) => figure !== false && h("td", {}, figure)),
    );
  });
  const headings = [_("Place"), _("Driver"), _("Rolls"), _("Wear"), race.clock && _("Time"), _("Score")];
  return h(
    "div",
    { class: "timing-sheet" },
    h("h3", {}, race.trial ? _("Time trial") : _("Qualifying")),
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
export function trialVerdict({ cars: [{ timing }], ghost }) {
  if (!timing || timing.out) return _("No time set");
  const better = !ghost || (timing.score - ghost.score || timing.milliseconds - ghost.milliseconds) < 0;
  return better ? _("A personal best!") : _("Your best stays {score}", { score: scoreInWords(ghost) });
}

/** @param {Scene} scene @param {string} [mishap] why the car is out */
export function showTrialResult(scene, mishap) {
  const { timing } = scene.cars[0];
  const score = h("b", {}, timing && !timing.out ? timing.score : "–");
  fill(
    byId("results"),
    h("div", { class: "verdict" }, carPicture(colourOf(0)), score, mishap ?? trialVerdict(scene)),
    timingSheet(scene),
  );
  byId("results").hidden = false;
}
