import assert from "node:assert/strict";
import { test } from "node:test";
import { positionsFor } from "../../src/formulade/web/static/js/season/positions.js";

const NEW = undefined;
const [GAP, SHARED] = [
  [1, 2, 3, 5, 6],
  [1, 2, 2, 4],
];

for (const [what, stored, order, positions] of [
  ["a new result counts from one", [], [NEW, NEW], [1, 2]],
  ["a gap stays", GAP, GAP, GAP],
  ["a driver added in a gap fills it", GAP, [1, 2, 3, NEW, 5, 6], [1, 2, 3, 4, 5, 6]],
  ["a driver added last leaves the gap", GAP, [...GAP, NEW], [...GAP, 7]],
  ["two drivers change places across a gap", GAP, [1, 2, 5, 3, 6], GAP],
  ["all behind a disqualified driver move up by one", GAP, [1, 3, 5, 6], [1, 2, 4, 5]],
  ["a shared position stays", SHARED, SHARED, SHARED],
  ["a shared position is parted by a driver between", SHARED, [1, 2, 4, 2], [1, 2, 3, 4]],
])
  test(what, () => {
    const drivers = order.map((was, n) => ({ was, level: was !== NEW && was === order[n - 1] }));
    assert.deepEqual(positionsFor(drivers, stored), positions);
  });

const LEVEL = { level: true };
const as = (was, more) => ({ was, ...more });

for (const [what, stored, order, positions] of [
  ["a dead heat uses up the next position", [], [{}, {}, LEVEL, LEVEL, {}], [1, 2, 2, 2, 5]],
  ["the first driver is level with nobody", [], [LEVEL, {}], [1, 2]],
  ["a correction makes a dead heat", [1, 2, 3], [as(1), as(2, LEVEL), as(3)], [1, 1, 3]],
  ["a correction ends a dead heat", SHARED, SHARED.map((was) => as(was)), [1, 2, 3, 4]],
  ["a driver is added behind a dead heat", [1, 1], [as(1), as(1, LEVEL), {}], [1, 1, 3]],
  ["two who shared a car take one place", [1, 1, 2], [as(1), as(1, LEVEL), as(2)], [1, 1, 2]],
])
  test(what, () => assert.deepEqual(positionsFor(order, stored), positions));
