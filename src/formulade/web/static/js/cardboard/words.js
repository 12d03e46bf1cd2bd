/** What the table waits for, and what has happened, in plain words. */
import { _, ngettext } from "../lib/i18n.js";
import { COMPOUNDS, cellsInWords, GEARS, PARTS, pointsInWords, total, WEATHER } from "../lib/words.js";
import { nameOf, namesOf } from "../race/race-data.js";
import { sentenceFor, whyOut } from "../race/sentences.js";

/** @type {Record<string, string>} */
export const STATUSES = { racing: _("Racing"), finished: _("Finished"), out: _("Out") };

/** @type {Record<string, string>} */
export const GAUGES = {
  ...PARTS,
  gear: _("Gear"),
  lap: _("Lap"),
  compound: _("Tyres fitted"),
  fitted: _("First lap on these tyres"),
  mechanics: _("Mechanic points"),
  status: _("Status"),
};

/** @type {Record<string, string>} */
const ROLLS = {
  grid: _("Roll for the grid"),
  forecast: _("Roll for the weather"),
  weather: _("Roll for the weather"),
  start: _("Roll for the start"),
  pit: _("Roll for the pit stop"),
  debris: _("Debris test"),
  collision: _("Collision test"),
  engine: _("Engine test"),
};

/** @param {CardboardView} view @param {TableQuestion} awaited */
export function task({ cars }, { kind, purpose, seat }) {
  if (kind === "gear") return _("Choose a gear");
  if (kind === "done") return _("Flat out! Move, and say what happened");
  if (kind === "start") return _("Put the cars on the grid");
  return purpose === "gear" ? _("Roll the {gear} gear die", { gear: GEARS[cars[seat].gear] }) : ROLLS[purpose ?? ""];
}

/** Whom the table waits for. @param {TableQuestion} awaited */
export const whoIsAwaited = ({ kind, purpose, seat }) =>
  kind === "start" ? _("Ready to start") : purpose === "forecast" ? _("The host") : nameOf(seat);

/** What each number of the black die would mean, leaving out the harmless. @param {TableQuestion} awaited */
export function stakes({ faces, outcomes, stake }) {
  /** @type {Record<string, string>} */
  const meanings = {
    ...WEATHER,
    fail: pointsInWords(stake),
    stall: _("Stall"),
    flying: _("Flying start"),
    leave: _("Leave at once"),
  };
  return [...new Set(outcomes)].flatMap((outcome) => {
    const [low, high] = [faces[outcomes.indexOf(outcome)], faces[outcomes.lastIndexOf(outcome)]];
    const values = { rolls: low === high ? low : `${low}–${high}`, what: meanings[outcome]?.toLowerCase() };
    return values.what ? [_("On {rolls}: {what}", values)] : [];
  });
}

/** @param {TableQuestion} awaited */
export const testsToCome = ({ then, purpose }) =>
  [...new Set(then.map(({ test }) => test))].map((kind) => {
    const names = namesOf([...new Set(then.filter(({ test }) => test === kind).map(({ seat }) => seat))]);
    return kind === purpose ? names : `${names} (${ROLLS[kind].toLowerCase()})`;
  });

/** What may lengthen a move. @param {NonNullable<CarOnBoard["move"]>} move */
export const moveNotes = ({ slide, extra }) =>
  [slide && _("+{n} in a corner", { n: slide }), extra && _("+{n} if you like", { n: extra })].filter(Boolean);

/** A cost, with the points that come back. @param {Points} cost */
export const priceInWords = (cost) =>
  Object.entries(cost)
    .map(([part, n]) => pointsInWords({ [part]: Math.abs(n) }, n < 0 ? "+" : "−"))
    .join(", ") || _("no wear");

/** @param {LogLine["changes"][number]} change */
function changeInWords({ gauge, was, now }) {
  /** @type {Record<string, any>} */
  const names = { gear: GEARS, compound: COMPOUNDS, status: STATUSES };
  return `${GAUGES[gauge]} ${names[gauge]?.[was] ?? was} → ${names[gauge]?.[now] ?? now}`;
}

/** What a driver or the host said, where no event tells it. @param {LogLine} line @returns {import("../race/sentences.js").Sentence} */
function said({ action, cost, changes, by }) {
  const values = {
    name: "seat" in action ? nameOf(action.seat) : "",
    who: by === null ? _("The host") : nameOf(by),
    cost: priceInWords(cost),
  };
  const tone = total(cost) > 0 ? "harm" : "";
  switch (action.type) {
    case "brake": {
      const braking = { ...values, short: cellsInWords(action.cells) };
      if (!action.cells) return [_("{name} did not stop short after all: {cost}.", values), tone];
      if (action.blocked) return [_("{name} is blocked, and stops {short} short: {cost}.", braking), tone];
      return [_("{name} brakes {short} short: {cost}.", braking), tone];
    }
    case "overshoot":
      if (!action.cells) return [_("{name} did not overshoot after all: {cost}.", values), tone];
      return [_("{name} overshoots by {n}: {cost}.", { ...values, n: action.cells }), tone];
    case "redline":
      return [_("{name} redlines for one more cell: {cost}.", values), tone];
    case "tow_into_corner":
      return [_("{name} takes the tow into a corner: {cost}.", values), tone];
    case "pit_lane":
      return [_("{name} is in the pit lane.", values), ""];
    case "debris":
      return [_("{name} drives over debris.", values), ""];
    case "touch":
      return [_("{name} touches {others}.", { ...values, others: namesOf(action.cars) }), "news"];
    case "build":
      return [_("{name} builds a car.", values), ""];
    case "order":
      return [_("{who} sets the order: {names}.", { ...values, names: action.seats.map(nameOf).join(", ") }), "news"];
    case "correct": {
      const corrected = { ...values, changes: changes.map(changeInWords).join(", ") };
      return [_("{who} corrects {name}’s car: {changes}.", corrected), "big-news"];
    }
    case "weather":
      return [_("{who} sets the weather: {sky}.", { ...values, sky: skyInWords(action).toLowerCase() }), "big-news"];
    case "timer":
      if (!action.seconds) return [_("{who} switches the timer off.", values), "news"];
      return [_("{who} sets the timer to {n} seconds.", { ...values, n: action.seconds }), "news"];
    default:
      return null;
  }
}

/** @param {{ weather: string | null, raining?: boolean }} sky */
export function skyInWords({ weather, raining }) {
  if (weather === "changeable") return raining ? _("Changeable, wet") : _("Changeable, dry");
  return WEATHER[weather ?? ""] ?? "";
}

/** The race screen's sentences name the corner of an accident, which nobody has told us. @param {RaceEvent} event @returns {RaceEvent} */
const placed = (event) =>
  (event.type === "out" || event.type === "forgiven") && event.reason !== "pool"
    ? { ...event, corner: _("a corner") }
    : event;

/** How a car's race ended. @param {CarOnBoard} car */
export function fateOf({ seat, status, out_by }) {
  if (status !== "out" || !out_by) return STATUSES[status];
  const event = { type: "out", car: seat, reason: out_by === "rear_end" ? "blocked" : out_by };
  return _("Out: {why}", { why: whyOut(/** @type {any} */ (placed(/** @type {RaceEvent} */ (event)))) });
}

/** @param {LogLine} line */
export const debrisChore = ({ debris }) =>
  ngettext("Put debris under {names}.", "Put debris under each of {names}.", debris.length, { names: namesOf(debris) });

/** @param {LogLine} line @param {LogLine[]} log @returns {[text: string, tone: string][]} */
export function sentencesOf(line, log) {
  if (line.action.type === "undo") {
    const undone = log.find(({ number }) => number === line.undoes);
    const who = line.by === null ? _("The host") : nameOf(line.by);
    return [[_("{who} undoes: {what}", { who, what: undone ? summaryOf(undone) : "…" }), "big-news"]];
  }
  const told = [said(line), ...line.events.map(placed).map(sentenceFor)].filter((sentence) => sentence !== null);
  return line.debris.length ? [...told, [debrisChore(line), "chore"]] : told;
}

/** One sentence for any action, even one that the log passes over. @param {LogLine} line */
export function summaryOf(line) {
  const { action } = line;
  if (action.type === "gear")
    return _("{name} takes {gear} gear.", { name: nameOf(action.seat), gear: GEARS[action.gear] });
  if (action.type === "done") return _("{name} ends the move.", { name: nameOf(action.seat) });
  return sentencesOf(line, [])[0]?.[0] ?? "…";
}
