import assert from "node:assert/strict";
import { test } from "node:test";
import { embedded } from "./page.js";

document.documentElement.lang = "pl";
embedded.messages = { "{n} lap|one": "{n} koło", "{n} lap|few": "{n} koła", "{n} lap|other": "{n} kół" };
const cell = (x, side = "left") => ({ pose: [x, 0, 0], side });
embedded.data = { cells: { A: cell(0), B: cell(1), C: cell(2), D: cell(3), E: cell(3, "middle") } };
const { ngettext } = await import("../../src/formulade/web/static/js/lib/i18n.js");
const { moveTitle } = await import("../../src/formulade/web/static/js/race/move-titles.js");

test("a plural takes its language's form, and an untranslated one takes English's", () => {
  const said = (one, many) => [1, 3, 12].map((n) => ngettext(one, many, n));
  assert.deepEqual(said("{n} lap", "{n} laps"), ["1 koło", "3 koła", "12 kół"]);
  assert.deepEqual(said("{n} car", "{n} cars"), ["1 car", "3 cars", "12 cars"]);
});

test("moves of one length into one lane are told apart", () => {
  const moves = [..."DBCE"].map((end) => ({ path: ["A", "?", end] }));
  assert.deepEqual(
    moves.map((move) => moveTitle(move, moves)),
    ["Left, 2 cells (furthest)", "Left, 2 cells (nearest)", "Left, 2 cells (no. 2)", "Middle, 2 cells"],
  );
});
