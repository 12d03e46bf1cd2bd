import assert from "node:assert/strict";
import { test } from "node:test";
import { embedded } from "./page.js";

embedded.data = { seats: ["Ada", "Bruno", "Cleo"].map((name) => ({ name })) };
globalThis.matchMedia = () => ({ matches: false });
const load = (name) => import(`../../src/formulade/web/static/js/cardboard/${name}.js`);
const { inFocus, isAsked, lastMoved, questionOf, toCome } = await load("roles");
const { labelOf, offersUnder, reportsFor } = await load("offers");
const { moved, placeAfter } = await load("reorder");
const { priceInWords, sentencesOf, stakes, testsToCome } = await load("words");

const car = (seat, more) => ({ seat, status: "racing", played: false, move: null, offers: [], may_touch: [], ...more });
const line = (number, action, more) => ({
  ...{ number, action, by: null, events: [], cost: {}, debris: [], changes: [], undone: false, undoes: null },
  ...more,
});
const asking = (seat, more, then = []) => ({ kind: "gear", seat, purpose: null, outcomes: [], then, ...more });

/** Cleo has played, and it is Ada's turn. */
const view = (more) => ({
  ...{ stage: "race", round: 2, order: [2, 0, 1], turn: 0, last_mover: 2, awaited: asking(0) },
  ...{ host: false, mine: [], taken: [], log: [] },
  cars: [car(0, { move: {} }), car(1, { move: {} }), car(2, { played: true, move: {} })],
  ...more,
});
const roles = (seen) => ({ asked: isAsked(seen), gauges: inFocus(seen), reports: lastMoved(seen) });

test("a phone keeps to its own car, and a device that goes round shows the last move and the next driver", () => {
  assert.deepEqual(roles(view({ mine: [1], taken: [1] })), { asked: false, gauges: 1, reports: 1 });
  assert.deepEqual(roles(view({ mine: [0], taken: [0] })), { asked: true, gauges: 0, reports: 0 });
  assert.deepEqual(roles(view({ host: true })), { asked: true, gauges: 0, reports: 2 });
  assert.deepEqual(roles(view()), { asked: false, gauges: 0, reports: null });
});

test("a host leaves the seats that have phones to them", () => {
  assert.deepEqual(roles(view({ host: true, taken: [0, 2] })), { asked: false, gauges: 1, reports: 1 });
});

test("someone with two cars reports on the one that rolled last", () => {
  const rolled = (seat, undone) => line(seat, { type: "roll", purpose: "gear", seat }, { undone });
  const both = { mine: [0, 1], taken: [0, 1] };
  assert.equal(lastMoved(view({ ...both, log: [rolled(0), rolled(1), rolled(2)] })), 1);
  assert.equal(lastMoved(view({ ...both, log: [rolled(0), rolled(1, true), rolled(2)] })), 0);
});

test("only a host rolls the forecast and starts the race", () => {
  const [forecast, start] = [asking(0, { kind: "die", purpose: "forecast" }), asking(0, { kind: "start" })];
  assert.equal(isAsked(view({ awaited: forecast, host: true, taken: [0] })), true);
  assert.equal(isAsked(view({ awaited: forecast, mine: [0] })), false);
  assert.equal(isAsked(view({ awaited: start, mine: [0] })), false);
});

test("the queue runs on into the next round, without the cars that are out", () => {
  assert.deepEqual(toCome(view()), [1, 2, 0, 1]);
  const tested = asking(2, { kind: "die", purpose: "collision", outcomes: ["fail", "pass"] });
  assert.deepEqual(toCome(view({ awaited: tested })), [0, 1, 2, 0, 1]);
  const cars = view().cars.with(1, car(1, { status: "out" }));
  assert.deepEqual(toCome(view({ cars })), [2, 0]);
});

test("a second debris test for the same car is a new question", () => {
  const debris = (then) => view({ awaited: asking(0, { kind: "die", purpose: "debris" }, then) });
  assert.notEqual(questionOf(debris([{ seat: 0, test: "debris" }])), questionOf(debris([])));
});

test("each offer is under the button that a driver would try", () => {
  const offers = [
    { action: { type: "retire" } },
    { action: { type: "brake", cells: 2, blocked: true } },
    { action: { type: "crash", reason: "rear_end", other: 2 } },
    { action: { type: "overshoot", cells: 1 } },
    { action: { type: "overshoot", cells: 7 }, outcome: "out" },
    { action: { type: "crash", reason: "missed_stops", seat: 0 } },
    { action: { type: "pit_lane" } },
  ];
  const ada = car(0, { offers, may_touch: [1] });
  assert.deepEqual(reportsFor(ada), ["overshoot", "blocked", "touch", "pit", "retire"]);
  assert.deepEqual(offersUnder(ada, "blocked").map(labelOf), ["2 cells", "Ran into Cleo"]);
  assert.deepEqual(offersUnder(ada, "overshoot").map(labelOf), ["1 cell", "7 or more", "Left it two stops short"]);
});

test("the black die's stakes and the tests to come are told", () => {
  const faces = Array.from({ length: 20 }, (_, n) => n + 1);
  const outcomes = faces.map((face) => (face <= 4 ? "fail" : "pass"));
  assert.deepEqual(stakes({ faces, outcomes, stake: { engine: 1 } }), ["On 1–4: −1 engine"]);
  const start = faces.map((face) => ({ 1: "stall", 20: "flying" })[face] ?? "clean");
  assert.deepEqual(stakes({ faces, outcomes: start, stake: {} }), ["On 1: stall", "On 20: flying start"]);
  const then = [1, 2].map((seat) => ({ seat, test: "engine" }));
  assert.deepEqual(testsToCome({ then, purpose: "collision" }), ["Bruno and Cleo (engine test)"]);
  assert.deepEqual(testsToCome({ then, purpose: "engine" }), ["Bruno and Cleo"]);
  assert.equal(priceInWords({ tyres: -2, brakes: 1 }), "+2 tyres, −1 brake");
});

test("the log tells corrections, undoing and where debris goes", () => {
  const changes = [
    { gauge: "tyres", was: 4, now: 5 },
    { gauge: "gear", was: 3, now: 4 },
  ];
  const log = [
    line(0, { type: "correct", seat: 1 }, { changes }),
    line(1, { type: "redline", seat: 0 }, { cost: { engine: 1 }, debris: [0], undone: true }),
    line(2, { type: "undo" }, { by: 0, undoes: 1 }),
  ];
  assert.deepEqual(
    log.flatMap((each) => sentencesOf(each, log)).map(([text]) => text),
    [
      "The host corrects Bruno’s car: Tyres 4 → 5, Gear 3rd → 4th.",
      "Ada redlines for one more cell: −1 engine.",
      "Put debris under Ada.",
      "Ada undoes: Ada redlines for one more cell: −1 engine.",
    ],
  );
});

test("a dragged row takes the nearest place, and stays in the list", () => {
  assert.deepEqual(
    [-500, -23, 21, 23, 500].map((distance) => placeAfter(1, distance, 44, 4)),
    [0, 0, 1, 2, 3],
  );
  assert.deepEqual(moved([5, 6, 7], 5, 2), [6, 7, 5]);
  assert.deepEqual(moved([5, 6, 7], 5, -1), [5, 6, 7]);
  assert.deepEqual(moved([5, 6, 7], 7, 3), [5, 6, 7]);
});
