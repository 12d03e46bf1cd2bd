import assert from "node:assert/strict";
import { test } from "node:test";
import "./page.js";

process.env.TZ = "Asia/Dubai";
const { lengthInWords, roundsOf } = await import("../../src/formulade/web/static/js/clock/estimate.js");
const { clockInWords } = await import("../../src/formulade/web/static/js/clock/words.js");

const daily = (zone, skip_weekends = false) => ({ round_clock: { hour: 0, minute: 15, zone, skip_weekends } });

test("the rounds of two laps are close to those measured", () => {
  const measured = { monza: [150, 10, 34.6], monaco: [168, 15, 44.9], spa: [172, 13, 40.4] };
  for (const [name, [cells, stops, rounds]] of Object.entries(measured))
    assert.ok(Math.abs(roundsOf({ cells, stops }, 2) - rounds) < 2, name);
});

test("a smaller field takes fewer days, as measured", () => {
  const days = (people) => lengthInWords({}, { rounds: 42, people }).match(/(\d+) days/)[1];
  assert.deepEqual([2, 5, 10].map(days), ["15", "27", "35"]);
});

test("each clock has its own estimate", () => {
  const times = (clock) => lengthInWords(clock, { rounds: 35, people: 10 }).match(/\d+ \w+/g);
  assert.deepEqual(times({}), ["60 minutes", "29 days"]);
  assert.deepEqual(times({ turn_seconds: 60 }), ["60 minutes"]);
  assert.deepEqual(times({ turn_seconds: 3600 }), ["29 hours", "35 hours"]);
  assert.deepEqual(times({ turn_seconds: 604_800 }), ["29 days", "8 months"]);
  assert.deepEqual(times(daily("UTC")), ["29 days", "35 days"]);
  assert.deepEqual(times(daily("UTC", true)), ["40 days", "49 days"]);
});

test("a deadline is in the viewer's time, unless the browser lacks its zone", () => {
  assert.match(clockInWords(daily("Asia/Kathmandu")), /^a round a day, by 10:30\sPM your time$/);
  assert.match(clockInWords({ ...daily("UTC"), turn_seconds: 180 }), /4:15\sAM your time; 3 minutes for each turn$/);
  assert.match(clockInWords(daily("Europe/Newer", true)), /^a round each weekday, by 12:15\sAM \(Europe\/Newer\)$/);
});
