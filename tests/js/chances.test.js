import assert from "node:assert/strict";
import { test } from "node:test";
import { Race } from "./race.js";

const load = (name) => import(`../../src/formulade/web/static/js/chances/${name}.js`);
const { played, spreadOut, turningPoints, untilWon } = await load("turns");
const { favouritesInWords, turningPointInWords } = await load("words");
const { ChancesSource } = await load("source");

/** Two cars' turns, from Ada's chance after each. */
const turnsOf = (chances, round = (n) => 3 * n, cause = () => "low_roll") =>
  chances.map((chance, n) => ({
    frame: n,
    round: round(n),
    seat: n ? 0 : null,
    win: [chance, 1 - chance],
    swing: n && Math.abs(chance - chances[n - 1]) >= 0.05 ? { seat: 0, cause: cause(n) } : null,
  }));
const frames = (turns) => turns.map(({ frame }) => frame);
const picked = (turns) => turningPoints(turns).map(({ at }) => at);

test("nothing is shown that the screen has not played", () => {
  const race = new Race("L9", "L5");
  race.drive(0, "L14");
  const turns = turnsOf([0.5, 0.6, 0.7, 0.1]);
  assert.deepEqual(frames(played(turns, race.line)), [0, 1, 2]);
  assert.deepEqual(frames(played(turns, race.line, race.line[1].scene.frame)), [0, 1]);
});

test("a turn that was taken back goes, and the one played in its place waits for its frame", () => {
  const race = new Race("L9", "L5");
  race.drive(0, "L14");
  const turns = [0, 2, 4].map((frame) => ({ frame }));
  assert.deepEqual(frames(played(turns, race.line)), [0, 2]);
  race.play([{ type: "take_back", car: 0, to: 1 }]);
  assert.deepEqual(frames(played(turns, race.line)), [0]);
  race.play([]);
  assert.deepEqual(frames(played(turns, race.line)), [0, 4]);
});

test("the chart ends when the race is won", () => {
  assert.equal(untilWon(turnsOf([0.5, 1, 0.9, 1, 1, 1])).length, 4);
  assert.equal(untilWon(turnsOf([0.5, 0.6, 0.6])).length, 3);
  assert.deepEqual(untilWon([]), []);
});

test("the five largest swings are the turning points, in the order that they came", () => {
  assert.deepEqual(picked(turnsOf([0.5, 0.56, 0.2, 0.21, 0.5, 0.3, 0.37, 0.6, 1])), [2, 4, 5, 7, 8]);
  assert.deepEqual(picked(turnsOf([0.5, 0.51])), []);
});

test("a close finish leaves room for what came earlier, and an incident counts for more than a roll", () => {
  const chances = [0.5, 0.38, 0.5, 0.8, 0.5, 0.8, 0.5, 0.8, 0.5];
  const [round, cause] = [(n) => (n < 3 ? n : 20), (n) => (n === 2 ? "spin" : "low_roll")];
  assert.deepEqual(picked(turnsOf(chances, round, cause)), [2, 3, 4, 5, 6]);
});

test("a turning point is told in a sentence with its figures", () => {
  const told = (swing, from, to) => turningPointInWords({ turn: { round: 14 }, swing, from, to }).join(", ");
  assert.equal(
    told({ seat: 1, cause: "spin", corner: "Ascari" }, 0.46, 0.12),
    "Round 14: Bruno overshoots Ascari and spins, 46% to 12%",
  );
  assert.equal(
    told({ seat: 0, cause: "out", accident: { car: 0, reason: "engine" } }, 0.997, 0),
    "Round 14: Ada is out (the engine has blown), >99% to 0%",
  );
  assert.equal(told({ seat: 2, cause: "rain" }, 0.002, 0.3), "Round 14: Cleo gains as the rain starts, <1% to 30%");
});

test("a screen reader is told the favourites", () => {
  assert.equal(
    favouritesInWords({ round: 3, seat: 4, win: [0.1, 0.5, 0.05, 0.35, 0] }),
    "Round 3, after Elsa’s turn: Bruno 50%, Dino 35%, Ada 10%",
  );
});

test("tags keep apart, and above the axis", () => {
  assert.deepEqual(spreadOut([0.75, 0.625, 0.125], 0.25), [0.75, 0.5, 0.125]);
  assert.deepEqual(spreadOut([0.125, 0.125, 0], 0.25), [0.5, 0.25, 0]);
});

test("the server is asked only for new turns, with a pause between, and not again once it refuses", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  globalThis.dispatchEvent = () => {};
  const replies = [
    Response.json({ seen: 5, turns: [{ frame: 4 }] }),
    Response.json({ error: "Busy." }, { status: 503 }),
    Response.json({ seen: 9, turns: [{ frame: 8 }] }),
    Response.json({ error: "No." }, { status: 422 }),
  ];
  const { mock } = t.mock.method(globalThis, "fetch", async () => replies.shift());
  const source = new ChancesSource(() => {});
  const problems = [];
  for (const frame of [4, 4, 8, 8, 12, 12]) {
    await Promise.all([source.want(frame), source.want(frame)]);
    problems.push(source.problem);
    t.mock.timers.runAll();
  }
  assert.deepEqual(
    mock.calls.map((call) => call.arguments[0].split("=")[1]),
    ["0", "5", "5", "9"],
  );
  assert.deepEqual(problems, ["", "", "Busy.", "", "No.", "No."]);
  assert.deepEqual(frames(source.turns), [4, 8]);
});
