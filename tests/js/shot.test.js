import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./race.js";

const { isInView, scalesFor, shotOf } = await load("shot");

const DESK = { width: 950, height: 560, buttons: 45, map: { width: 184, height: 120 } };
const PHONE = { width: 360, height: 240, buttons: 52, map: { width: 95, height: 60 } };
const road = (cells, degrees = 0) =>
  Array.from({ length: cells }, (_, n) => [Math.cos, Math.sin].map((part) => 30 * n * part((degrees * Math.PI) / 180)));

test("a car by itself is shown large", () => {
  assert.ok(28 * shotOf(road(1), [], DESK).view.scale > 80);
  assert.ok(28 * shotOf(road(1), [], PHONE).view.scale > 50);
});

test("the road ahead is shown as far as the cars stay large, and no further", () => {
  const { view, shown } = shotOf(road(1), road(40).reverse(), DESK);
  assert.equal(view.scale, scalesFor(DESK)[1]);
  assert.ok(shown.length > 10 && isInView(road(12), view, DESK) && !isInView(road(20), view, DESK));
});

test("what must be seen is never off the screen, or under the map or the buttons", () => {
  for (const window of [DESK, PHONE])
    for (let degrees = 0; degrees < 360; degrees += 15)
      for (const must of [road(1), road(8, degrees), road(30, degrees)])
        assert.ok(isInView(must, shotOf(must, road(40, degrees + 10), window).view, window), `${degrees}°`);
});
