/** The end: the podium, the classification and the positions round by round. */
import { drivingRatingLine } from "../driving/change.js";
import { lineChart } from "../lib/chart.js";
import { byId, classes, fill, h, icon } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { levelMark } from "../lib/livery.js";
import { showTrialResult, timingSheet, trialVerdict } from "./qualifying/sheet.js";
import { discOf, isPerson, nameOf, pictureOf, race } from "./race-data.js";
import { isRated } from "./rated.js";
import { resultsRatings } from "./results-rating.js";
import { whyOut } from "./sentences.js";

/** @param {Scene} scene */
const finishers = (scene) => scene.order.filter((seat) => scene.cars[seat].status === "finished");

/** @param {number[]} seats those who finished, in order */
export function podium(seats) {
  const steps = seats
    .slice(0, 3)
    .map((seat, n) =>
      h(
        "li",
        {},
        n === 0 && icon("trophy"),
        h("strong", {}, nameOf(seat)),
        pictureOf(seat),
        h("span", { class: "step" }, n + 1),
      ),
    );
  return h("ol", { class: "podium", "aria-label": _("Podium") }, ...steps);
}

/** @param {Moment[]} line @param {Scene} scene @param {number[]} grid */
function classification(line, scene, grid) {
  /** @type {Map<number, string>} */
  const fates = new Map();
  let round = 0;
  for (const event of line.flatMap((moment) => moment.events)) {
    if (event.type === "round") round = event.round;
    if (event.type === "finish") fates.set(event.car, ngettext("{n} round", "{n} rounds", round));
    if (event.type === "out") fates.set(event.car, _("Out: {why}", { why: whyOut(event) }));
  }
  const rows = scene.order.map((seat, n) =>
    h(
      "tr",
      { class: classes({ person: isPerson(scene, seat) }) },
      h("td", {}, scene.cars[seat].status === "out" ? "–" : n + 1),
      h(
        "td",
        {},
        discOf(seat),
        " ",
        nameOf(seat),
        " ",
        !race.seats[seat].person && levelMark(scene.drivers[seat], true),
      ),
      h("td", {}, grid.indexOf(seat) + 1),
      h("td", {}, fates.get(seat)),
    ),
  );
  const headings = [_("Place"), _("Driver"), _("Grid"), _("Result")].map((text) => h("th", { scope: "col" }, text));
  return h("table", { class: "classification" }, h("thead", {}, h("tr", {}, ...headings)), h("tbody", {}, ...rows));
}

/** @param {Moment[]} wholeLine @param {Scene} scene */
export function showResults(wholeLine, scene) {
  if (race.trial) {
    const events = wholeLine.flatMap((moment) => moment.events);
    const end = /** @type {EventOf<"out"> | undefined} */ (events.find(({ type }) => type === "out"));
    showTrialResult(scene, end && _("Out: {why}", { why: whyOut(end) }));
    return;
  }
  const line = wholeLine.filter((moment) => moment.scene.stage === "race");
  const qualified = wholeLine.findLast((moment) => moment.scene.cars[0].timing)?.scene;
  const rounds = line
    .filter(({ events }) => events.some(({ type }) => type === "round" || type === "flag"))
    .map((m) => m.scene);
  const series = race.seats.map(({ name, colour, second }, seat) => ({
    second,
    name,
    colour,
    values: rounds.map(({ order }) => order.indexOf(seat) + 1),
    starred: isPerson(scene, seat),
  }));
  const label = _("Positions round by round");
  const chart = lineChart(series, {
    label,
    steps: rounds.map((_scene, n) => String(rounds[0].round - 1 + n)),
    top: 1,
    bottom: race.seats.length,
    ticks: race.seats.map((_seat, n) => n + 1),
  });
  fill(
    byId("results"),
    h(
      "div",
      { class: "stack" },
      podium(finishers(scene)),
      isRated() && drivingRatingLine(race.id),
      classification(line, scene, rounds[0].order),
      resultsRatings(),
    ),
    h("div", {}, h("h3", {}, label), chart),
    qualified && timingSheet(qualified),
  );
  byId("results").hidden = false;
}

function whatNext() {
  const big = "primary big";
  if (race.season?.career && race.host)
    return race.season.last_round
      ? h("a", { id: "to-career", class: `button ${big}`, href: "/career" }, _("Final standings"))
      : h(
          "button",
          { id: "race-on", class: big, "data-post": `/api/career/race?season=${race.season.id}` },
          _("Next round"),
        );
  if (race.season)
    return h(
      "a",
      { id: "to-season", class: `button ${big}`, href: `/seasons/${race.season.id}` },
      _("To the championship"),
    );
  if (race.daily)
    return h("a", { id: "to-daily", class: `button ${big}`, href: `/daily?day=${race.daily}` }, _("The day’s table"));
  if (race.trial)
    return h("button", { class: big, "data-post": `/api/time-trials/${race.id}/again` }, _("Another lap"));
  // Those who have raced online share a rematch.
  const again = race.quick && !race.online ? `/api/quick-race?laps=${race.laps}` : `/api/races/${race.id}/again`;
  return h("button", { class: big, "data-post": again }, _("Race again"));
}

/** @param {Scene} scene @param {() => void} replay @returns {Panel} */
export function resultsPanel(scene, replay) {
  const [winner] = finishers(scene);
  const people = scene.order.filter((seat) => isPerson(scene, seat));
  const place = (/** @type {number} */ seat) =>
    scene.cars[seat].status === "out" ? _("Out") : `P${scene.order.indexOf(seat) + 1}`;
  const buttons = [
    whatNext(),
    race.season?.career &&
      race.host &&
      !race.season.last_round &&
      h("a", { class: "button", href: "/career" }, _("Standings")),
    !race.trial &&
      h("a", { id: "open-review", class: "button", href: `/races/${race.id}/review` }, icon("chart"), _("Review")),
    h("button", { id: "watch-replay", onclick: replay }, icon("play"), _("Replay")),
    race.trial && !race.daily
      ? h("a", { class: "button", href: "/time-trial" }, _("Personal bests"))
      : h("a", { class: "button", href: "/" }, _("Home")),
  ];
  const won =
    winner === undefined
      ? _("Nobody finished")
      : _("{name} wins at {circuit}", { name: nameOf(winner), circuit: race.circuit });
  return {
    headline: race.trial ? trialVerdict(scene) : won,
    subline: race.trial ? "" : people.map((seat) => `${nameOf(seat)}${_(":")} ${place(seat)}`).join(" · "),
    controls: [h("div", { class: "row" }, ...buttons)],
    close() {
      byId("results").hidden = true;
    },
  };
}
