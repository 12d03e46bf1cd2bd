import assert from "node:assert/strict";
import { test } from "node:test";
import { embedded } from "./page.js";

embedded.data = { online: false };
const { race } = await import("../../src/formulade/web/static/js/race/race-data.js");
const { newsOf, Story } = await import("../../src/formulade/web/static/js/race/story.js");

const frame = (events, more) => ({ events, cars: {}, changes: {}, lap: null, ...more });
const move = (car, path, cause = "roll") => ({ type: "move", car, path, cause });
const typesOf = (story) => story.line.flatMap(newsOf).map(({ type }) => type);

/** Two people and a bot. */
function begun({ online = false, stage = "race" } = {}) {
  race.online = online;
  const story = new Story();
  const changes = { stage, order: [0, 1, 2], drivers: ["person", "person", "rookie"] };
  story.add(frame([], { cars: { 0: { cell: "A" }, 1: { cell: "B" }, 2: { cell: "C" } }, changes }));
  return story;
}

test("a frame changes only what it names, and earlier scenes stay as they were", () => {
  const story = begun();
  story.add(frame([{ type: "turn", car: 1 }], { cars: { 1: { cell: "D" } }, changes: { raining: true } }));
  const seen = story.line.map(({ scene }) => [scene.cars.map(({ cell }) => cell).join(""), scene.raining, scene.turn]);
  assert.deepEqual(seen, [
    ["ABC", false, null],
    ["ADC", true, 1],
  ]);
});

test("the last die stays on show, and says what it was rolled for", () => {
  const story = begun();
  story.add(frame([{ type: "roll", car: 0, gear: 3, roll: 6 }]));
  story.add(frame([move(0, ["A", "D"])]));
  assert.deepEqual(story.scene.roll, { seat: 0, die: 3, value: 6, purpose: "roll" });
  story.add(frame([{ type: "test", test: "collision", car: 1, roll: 2 }]));
  assert.deepEqual(story.scene.roll, { seat: 1, die: 0, value: 2, purpose: "collision" });
});

test("a tow lengthens a car's trail, and its next move replaces it", () => {
  const story = begun();
  story.add(frame([move(0, ["A", "D"]), move(0, ["D", "E"], "tow")]));
  assert.deepEqual(story.scene.trails, { 0: ["A", "D", "D", "E"] });
  story.add(frame([move(0, ["E", "F"])]));
  assert.deepEqual(story.scene.trails, { 0: ["E", "F"] });
});

test("a take-back brings back the turn and its die, and keeps what was said", () => {
  const story = begun();
  const rolled = story.add(
    frame([
      { type: "turn", car: 0 },
      { type: "roll", car: 0, gear: 2, roll: 4 },
    ]),
  );
  story.add(frame([move(0, ["A", "D"]), { type: "turn", car: 2 }, { type: "roll", car: 2, gear: 1, roll: 1 }]));
  story.add(frame([{ type: "chat" }]));
  story.add(frame([{ type: "take_back", car: 0, to: rolled.number }]));
  assert.deepEqual(typesOf(story), ["turn", "roll", "chat", "take_back"]);
  assert.deepEqual([story.scene.turn, story.scene.roll.value, story.scene.trails, story.seen], [0, 4, {}, 5]);
});

test("pole is told once, at the start, where empty seats are dropped", () => {
  const story = begun({ online: true, stage: "lobby" });
  for (const car of [0, 0]) story.add(frame([{ type: "grid", car }]));
  story.add(frame([{ type: "grid", car: 0 }], { changes: { stage: "race", order: [0, 1] } }));
  assert.deepEqual([typesOf(story), story.scene.cars.length], [["grid"], 2]);
});

test("of a bot's qualifying lap only the time is told", () => {
  const story = begun({ stage: "qualifying" });
  story.add(frame([move(2, ["C", "D"]), { type: "lap_time", car: 2 }], { lap: 2 }));
  story.add(frame([move(0, ["A", "D"])], { lap: 0 }));
  assert.deepEqual([typesOf(story), story.scene.turn], [["lap_time", "move"], 0]);
});

test("online, the board stays with the viewer's own lap until it is over", () => {
  const story = Object.assign(begun({ online: true, stage: "qualifying" }), { seats: [1] });
  const shown = (lap, cars = {}) => story.add(frame([], { lap, cars })).scene.turn;
  assert.deepEqual([shown(0), shown(1), shown(0)], [0, 1, 1]);
  assert.deepEqual([shown(1, { 1: { timing: { over: true } } }), shown(2), shown(0)], [1, 1, 0]);
});
