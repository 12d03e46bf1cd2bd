import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./race.js";

const { asShown, costInWords, reasonInWords } = await load("coach-words");
const { inWholePercents } = await load("../lib/words");

test("a cost names only what shows, and a gain that it was traded for", () => {
  assert.equal(costInWords({ places: 0.31, win: 0.04 }), "−0.3 places, −4% to win");
  assert.equal(costInWords({ places: 0.8, win: 0.001 }), "−0.8 places");
  assert.equal(costInWords({ places: -0.2, win: 0.06 }), "+0.2 places, −6% to win");
  assert.equal(costInWords({ points: 0.01, places: 0, win: 0 }), "A little worse");
  assert.equal(costInWords({ rounds: 0.256 }), "−0.26 rounds");
});

test("a block names the rival and the odds", () => {
  const block = { kind: "block", rival: 1, inside: true, gear: 4, harm: "brake", chance: [2, 3] };
  assert.equal(reasonInWords(block), "Closes the inside line: in 4th, Bruno must brake 2 times in 3.");
  const wall = { ...block, inside: false, harm: "out", chance: [1, 1] };
  assert.equal(reasonInWords(wall), "Blocks the way: in 4th, Bruno crashes on every roll.");
});

test("a gear's rounded odds add up to 100%", () => {
  assert.deepEqual(inWholePercents([3 / 8, 5 / 8]), [0.37, 0.63]);
  assert.deepEqual(inWholePercents([1 / 6, 1 / 6, 2 / 3]), [0.16, 0.17, 0.67]);
  assert.deepEqual(inWholePercents([1 / 3, 1 / 3, 1 / 3]), [0.33, 0.33, 0.34]);
  assert.deepEqual(inWholePercents([0.35, 0.55, 0.1]), [0.35, 0.55, 0.1]);
});

test("an average takes the plural of the number that is shown", () => {
  const forms = (language) => [0.5, 1, 1.5, 1.96].map((n) => new Intl.PluralRules(language).select(asShown(n)));
  assert.deepEqual(forms("fr"), ["one", "one", "one", "other"]);
  assert.deepEqual(forms("en"), ["other", "other", "other", "other"]);
});
