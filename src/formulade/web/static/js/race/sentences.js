/** Each event in plain words. */
import { _, ngettext } from "../lib/i18n.js";
import { COMPOUNDS, cellsInWords, GEARS, pointsInWords, total, WEATHER } from "../lib/words.js";
import { ONLINE_SENTENCES } from "./online/sentences.js";
import { QUALIFYING_SENTENCES } from "./qualifying/sheet.js";
import { nameOf, namesOf, race } from "./race-data.js";

/** @typedef {"" | "news" | "pass" | "harm" | "big-news" | "heading" | "chat"} Tone */
/** @typedef {[text: string, tone: Tone] | null} Sentence */
/** @typedef {{ [Type in RaceEvent["type"]]?: (event: EventOf<Type> & { name: string }) => Sentence }} Sentences */

const MOST_NAMED = 3;

/** Why a car is out, without its name. @param {EventOf<"out" | "forgiven">} event */
export function whyOut({ reason, corner, car, other = car }) {
  /** @type {Record<string, () => string>} */
  const reasons = {
    retired: () => _("retired"),
    chassis: () => _("the chassis is broken"),
    engine: () => _("the engine has blown"),
    suspension: () => _("the suspension has failed"),
    pool: () =>
      corner ? _("too fast at {corner}, without the wear points to pay", { corner }) : _("no wear points are left"),
    tyres: () => _("too fast at {corner}, without the tyres or brakes to pay", { corner }),
    missed_stops: () => _("two stops missed at {corner}", { corner }),
    into_next_corner: () => _("no stop at {corner}, and straight into the next corner", { corner }),
    through_next_corner: () => _("overshot {corner} and right through the next corner", { corner }),
    rear_end: () => _("blocked, and ran into the back of {other}", { other: nameOf(other) }),
    blocked: () => _("blocked, with no way to stop"),
  };
  return (reasons[reason] ?? reasons.retired)();
}

/** With the harm to any car that was hit. @param {EventOf<"out" | "forgiven">} event */
const accident = (event) =>
  whyOut(event) + (event.cost ? ` (${nameOf(event.other ?? event.car)}${_(":")} ${pointsInWords(event.cost)})` : "");

/** @param {EventOf<"move">} event @returns {Sentence} */
function move(event) {
  const { short, overshoot, corner, blocked, slide, cause, path } = event;
  const values = {
    name: nameOf(event.car),
    cost: pointsInWords(event.cost) || _("no wear"),
    corner,
    overshoot,
    short: cellsInWords(short),
  };
  const slid = slide ? ` ${_("The wet track added {cells}.", { cells: cellsInWords(slide) })}` : "";
  /** @type {(text: string) => Sentence} */
  const harm = (text) => [text + slid, "harm"];
  if (event.redlined && overshoot)
    return harm(_("{name} redlines, and overshoots {corner} by {overshoot}: {cost}.", values));
  if (event.redlined) return harm(_("{name} redlines for one more cell: {cost}.", values));
  if (blocked && short && overshoot)
    return harm(_("{name} is blocked, and overshoots {corner} by {overshoot}: {cost}.", values));
  if (blocked && short) return harm(_("{name} is blocked, and stops {short} short: {cost}.", values));
  if (short && overshoot) return harm(_("{name} brakes, and overshoots {corner} by {overshoot}: {cost}.", values));
  if (overshoot) return harm(_("{name} overshoots {corner} by {overshoot}: {cost}.", values));
  if (short) return harm(_("{name} brakes {short} short: {cost}.", values));
  if (cause === "tow" && total(event.cost)) return harm(_("{name} takes the tow into a corner: {cost}.", values));
  if (cause === "tow")
    return [_("{name} takes the tow for {cells}.", { ...values, cells: cellsInWords(path.length - 1) }), "news"];
  return slide
    ? [_("{name} slides {cells} further on the wet track.", { ...values, cells: cellsInWords(slide) }), ""]
    : null;
}

/** @param {EventOf<"test">} event @returns {Sentence} */
function test({ car, test, roll, cost }) {
  const values = { name: nameOf(car), roll, result: total(cost) ? pointsInWords(cost) : _("no harm") };
  /** @type {Record<string, string>} */
  const texts = {
    collision: _("Collision test: {name} rolls {roll}, {result}.", values),
    engine: _("Engine test: {name} rolls {roll}, {result}.", values),
    debris: _("Over debris: {name} rolls {roll}, {result}.", values),
  };
  return [texts[test], total(cost) ? "harm" : ""];
}

/** @param {EventOf<"harmless">} event @returns {Sentence} */
function harmless({ test, rolls }) {
  const values = { rolls: rolls.map(({ car, roll }) => `${nameOf(car)} ${roll}`).join(", ") };
  /** @type {Record<string, string>} */
  const texts = {
    collision: _("Collision tests, no harm: {rolls}.", values),
    engine: _("Engine tests, no harm: {rolls}.", values),
    debris: _("Over debris, no harm: {rolls}.", values),
  };
  return [texts[test], ""];
}

/** @param {EventOf<"overtake">} event @returns {Sentence} */
function overtake({ car, passed, place }) {
  const values = { name: nameOf(car), others: namesOf(passed), leader: nameOf(passed[0]), place };
  if (place === 1) return [_("{name} takes the lead from {leader}!", values), "big-news"];
  if (passed.length > MOST_NAMED)
    return [
      ngettext("{name} passes {n} car for P{place}.", "{name} passes {n} cars for P{place}.", passed.length, values),
      "pass",
    ];
  return [_("{name} passes {others} for P{place}.", values), "pass"];
}

/** @type {Sentences} */
export const SENTENCES = {
  ...QUALIFYING_SENTENCES,
  ...ONLINE_SENTENCES,
  move,
  test,
  harmless,
  overtake,
  lead: (e) => [_("{name} inherits the lead.", e), "big-news"],
  grid_roll: (e) => [
    e.again ? _("Tied: {name} rolls again, {roll}.", e) : _("{name} rolls {roll} for the grid.", e),
    "",
  ],
  grid: (e) => [_("{name} is on pole.", e), "big-news"],
  forecast: (e) => [
    _("The weather roll is {roll}: {sky}.", { ...e, sky: WEATHER[e.weather].toLowerCase() }),
    "big-news",
  ],
  tyres: (e) => [_("{name} starts on {tyres} tyres.", { ...e, tyres: COMPOUNDS[e.compound].toLowerCase() }), ""],
  built: (e) => (race.seats[e.car].person ? [_("{name}’s car is ready.", e), ""] : null),
  build: (e) => [_("{name}’s car: {build}.", { ...e, build: pointsInWords(e.build, "") }), ""],
  weather_due: (e) => [_("{name} will roll for the weather at the end of the round.", e), "news"],
  lights: () => [_("Lights out!"), "big-news"],
  round: (e) => [_("Round {round}", e), "heading"],
  start: (e) => {
    if (e.result === "stall") return [_("{name} rolls {roll} at the start, and stalls!", e), "big-news"];
    if (e.result === "flying") return [_("{name} rolls {roll}: a flying start!", e), "big-news"];
    return [_("{name} rolls {roll} at the start, and gets away.", e), ""];
  },
  gear: (e) =>
    total(e.cost)
      ? [_("{name} skips down to {gear}: {cost}.", { ...e, gear: GEARS[e.gear], cost: pointsInWords(e.cost) }), "harm"]
      : null,
  roll: (e) => {
    const rolled = _("{name} rolls {roll} in {gear}.", { ...e, gear: GEARS[e.gear] });
    return [
      e.cells < e.roll ? `${rolled} ${_("Worn softs make it {cells}.", e)}` : rolled,
      race.seats[e.car].person ? "news" : "",
    ];
  },
  stop: (e) => [
    e.stops > e.of
      ? _("{name} is still in {corner}, with every stop made.", e)
      : _("{name} stops in {corner} ({stops} of {of}).", e),
    "",
  ],
  spin: (e) => [_("{name} spins!", e), "big-news"],
  lap: (e) => (e.lap > 1 ? [_("{name} begins lap {lap}.", e), "news"] : null),
  tests: (e) =>
    e.test === "engine" && e.cars.length
      ? [_("{name} is flat out: engines in 5th and 6th are tested.", e), "news"]
      : null,
  tow: (e) => [_("{name} is in the slipstream of {other}.", { ...e, other: nameOf(e.other) }), "news"],
  tow_declined: (e) => [_("{name} stays put.", e), ""],
  pit: (e) => {
    if (e.refill) return [_("{name} pits, and gets every wear point back.", e), "news"];
    const values = { ...e, tyres: COMPOUNDS[e.compound].toLowerCase(), repair: pointsInWords(e.repair, "+") };
    if (e.length === "long") return [_("{name} makes a long stop: new {tyres} tyres, {repair}.", values), "news"];
    return [_("{name} pits for new {tyres} tyres.", values), "news"];
  },
  pit_roll: (e) => [
    e.cells
      ? ngettext(
          "Quick work: {name} rolls {roll}, and leaves with {n} cell.",
          "Quick work: {name} rolls {roll}, and leaves with {n} cells.",
          e.cells,
          e,
        )
      : _("A slow stop: {name} rolls {roll}, and waits in the box.", e),
    "news",
  ],
  weather: (e) => {
    if (e.final)
      return [
        e.raining
          ? _("The weather roll is {roll}: the rain has set in for good!", e)
          : _("The weather roll is {roll}: it stays dry to the end.", e),
        "big-news",
      ];
    if (!e.changed) return [_("The weather roll is {roll}: no change.", e), ""];
    return [
      e.raining
        ? _("The weather roll is {roll}: it starts to rain!", e)
        : _("The weather roll is {roll}: the track dries.", e),
      "big-news",
    ];
  },
  out: (e) => [_("{name} is out: {why}.", { ...e, why: accident(e) }), "big-news"],
  forgiven: (e) => [_("{name} would be out, but is forgiven: {why}.", { ...e, why: accident(e) }), "big-news"],
  finish: (e) => (e.place === 1 ? [_("{name} wins!", e), "big-news"] : [_("{name} finishes in P{place}.", e), "news"]),
  flag: () => [_("The race is over."), "heading"],
  take_back: (e) => [_("{name} takes a move back.", e), "news"],
  driver: (e) => [
    e.driver === "person" ? _("{name} takes the wheel.", e) : _("A bot takes over from {name}.", e),
    "news",
  ],
};

/** @param {RaceEvent} event @returns {Sentence} */
export function sentenceFor(event) {
  const sentence = /** @type {((event: object) => Sentence) | undefined} */ (SENTENCES[event.type]);
  return sentence?.({ ...event, name: event.car === undefined ? "" : nameOf(event.car) }) ?? null;
}
