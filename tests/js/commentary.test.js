import assert from "node:assert/strict";
import { test } from "node:test";
import { carAt, load, pathOf, Race } from "./race.js";

const { folded } = await load("folding");
const { summaryOf } = await load("missed/summary");
const { gapAhead, placesGained } = await load("passes");
const { sentenceFor } = await load("sentences");

const said = (events) => events.flatMap((event) => sentenceFor(event)?.[0] ?? []);

test("overtakes and changes of lead are called", () => {
  const race = new Race("L0", "R2", "R4", "R6", "R20");
  assert.deepEqual(said(race.drive(4, "R21").events), []);
  assert.deepEqual(said(race.drive(0, "L5").events), ["Ada passes Cleo and Bruno for P3."]);
  assert.deepEqual(said(race.drive(1, "M22").events), ["Bruno takes the lead from Elsa!"]);
  assert.equal(said(race.retire(1).events).at(-1), "Elsa inherits the lead.");
  assert.equal(said(race.retire(0).events).length, 1);
});

test("a pass is called once though a tow follows, and also where the gear alone changed the order", () => {
  const race = new Race("L5", "R5", "R9");
  race.play([{ type: "turn", car: 1 }]);
  race.play([{ type: "gear", car: 1, cost: {} }], {}, { order: [2, 1, 0] });
  const moved = (from, to) => race.play([{ type: "move", car: 1, path: pathOf(from, to), cost: {} }], { 1: carAt(to) });
  assert.deepEqual(said(moved("R5", "R7").events), ["Bruno passes Ada for P2."]);
  assert.deepEqual(said(moved("R7", "R8").events), []);
});

test("gaps are to the car ahead, and places are counted from the start", () => {
  const race = new Race("L0", "R2", "R9");
  race.drive(0, "L5");
  const standing = (seat) => [gapAhead(race.scene, seat), placesGained(race.scene, seat)];
  assert.deepEqual([0, 1, 2].flatMap(standing), [4, 1, 3, -1, null, 0]);
  race.retire(2);
  assert.deepEqual([0, 1, 2].flatMap(standing), [null, 2, 3, 0, null, 0]);
});

test("harmless tests of one kind fold into one line, and harm keeps its own", () => {
  const rolled = (car, test, roll, cost = {}) => ({ type: "test", car, test, roll, cost });
  const events = [rolled(0, "debris", 9), rolled(0, "engine", 7), rolled(1, "engine", 12), rolled(2, "engine", 20)];
  assert.deepEqual(said(folded([...events, rolled(3, "engine", 2, { engine: 1 })])), [
    "Over debris: Ada rolls 9, no harm.",
    "Engine tests, no harm: Ada 7, Bruno 12, Cleo 20.",
    "Engine test: Dino rolls 2, −1 engine.",
  ]);
  assert.deepEqual(folded([...folded(events.slice(0, 3)), events[3]]), folded(events));
});

test("someone who comes back is told what changed since they left, and nothing from before", () => {
  const race = new Race("L4", "R0", "R6", "R8", "R30");
  race.drive(0, "L5", { cost: { brakes: 1 } });
  const left = race.seen;
  race.drive(0, "L9", { cost: { tyres: 1 } });
  assert.deepEqual(summaryOf(race.line, left, [0]), []);
  race.drive(1, "M12");
  race.play([{ type: "test", car: 0, cost: { tyres: 1, chassis: 1 } }], {}, { raining: true });
  race.retire(4);
  assert.deepEqual(summaryOf(race.line, left, [0]), [
    "Ada is up from P4 to P2. Now ahead of Dino and Cleo. Now behind Bruno. Wear: −2 tyres, −1 chassis.",
    "Bruno now leads. Elsa is out. It has started to rain.",
  ]);
  assert.equal(summaryOf(race.line, left, []).length, 1);
  race.retire(0);
  assert.match(summaryOf(race.line, left, [0])[0], /^Ada is out: the engine has blown/);
});
