/** What the phone and the television both show. */
import { byId, classes, h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { numberDisc } from "../lib/livery.js";
import { refill } from "../lib/refill.js";
import { COMPOUNDS } from "../lib/words.js";
import { gauge } from "../race/cockpit.js";
import { diePicture } from "../race/dice.js";
import { timeInWords } from "../race/qualifying/stopwatch.js";
import { data, table, watch } from "./link.js";
import { isForHost, lapOfRace } from "./roles.js";
import { sentencesOf, skyInWords } from "./words.js";

const HOSTS_COLOUR = "#474d5a";
const TICK_MS = 250;
const HURRY_MS = 8000;

/** The colour of whomever the table waits for. @param {CardboardView} view @param {TableQuestion} awaited */
export const colourAwaited = ({ cars }, awaited) => (isForHost(awaited) ? HOSTS_COLOUR : cars[awaited.seat].colour);

/** @param {CarOnBoard} car */
export const discOf = ({ seat, colour, second }) => numberDisc(seat, colour, second);

/** @param {CarOnBoard} car @param {Points} [spending] */
export const gaugesOf = (car, spending = {}) =>
  h("div", { class: "gauges" }, ...Object.keys(car.wear).map((part) => gauge(car, part, spending[part] ?? 0)));

/** @param {CardboardView} view @param {CarOnBoard} car */
export const factsOf = ({ laps }, car) =>
  h(
    "span",
    { class: "facts" },
    car.in_pits && car.status === "racing" && h("span", { class: "owed" }, _("Pits")),
    h("span", {}, _("Lap {lap}/{laps}", { lap: Math.min(car.lap, laps), laps })),
    data.compounds && h("span", { class: `compound-${car.compound}` }, icon("tyres"), COMPOUNDS[car.compound]),
    car.mechanics > 0 && h("span", { title: _("Mechanic points") }, icon("box"), car.mechanics),
  );

/** @param {CarOnBoard} car */
export const gearOf = ({ gear }) => diePicture(gear, gear || "–");

/** The lap, the round and the weather. @param {CardboardView} view */
export function showConditions(view) {
  const { stage, laps, round, weather, raining } = view;
  refill(
    byId("conditions"),
    stage === "grid" && h("b", {}, _("Starting grid")),
    stage === "over" && h("b", {}, _("Result")),
    stage === "race" && h("b", {}, _("Lap {lap}/{laps}", { lap: lapOfRace(view), laps })),
    stage === "race" && h("span", {}, _("Round {round}", { round })),
    weather &&
      h(
        "span",
        { class: classes({ sky: true, wet: raining }) },
        icon(raining ? "rain" : weather),
        h("span", {}, skyInWords(view)),
      ),
  );
}

/** The page only counts on from the server's last reading. */
export function runTimer() {
  const box = byId("timer");
  const draw = () => {
    const { timer } = table.view;
    box.hidden = !timer;
    if (!timer) return;
    const left = Math.max(timer.left - (performance.now() - table.came), 0);
    box.className = classes({ timer: true, hurry: left < HURRY_MS, over: !left });
    box.style.setProperty("--left", String(left / 1000 / timer.seconds));
    // Rounded up, so that it shows 0:00 only once the time is up.
    byId("time").textContent = timeInWords(Math.ceil(left / 1000) * 1000, false);
  };
  draw();
  setInterval(draw, TICK_MS);
}

/** The latest first. @param {LogLine[]} log */
export const logItems = (log) =>
  log.toReversed().flatMap((line) =>
    sentencesOf(line, log)
      .reverse()
      .map(([text, tone]) => h("li", { class: tone }, line.undone ? h("del", {}, text) : text)),
  );

/** Keeps the log, and hands on each line that is new. A screen reader hears only those. @param {(line: LogLine, view: CardboardView) => void} onNews */
export function followLog(onNews) {
  let { seen } = table.view;
  watch((view) => {
    const { log } = view;
    const news = log.filter(({ number }) => number >= seen);
    seen = view.seen;
    refill(byId("log"), ...logItems(log));
    if (news.length)
      byId("news").textContent = news.flatMap((line) => sentencesOf(line, log).map(([text]) => text)).join(" ");
    // A phone that wakes has missed them all.
    if (news.length === 1) onNews(news[0], view);
  });
}
