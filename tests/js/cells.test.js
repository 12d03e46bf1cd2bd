import assert from "node:assert/strict";
import { test } from "node:test";
import * as edits from "../../src/formulade/web/static/js/cells/edits.js";
import { areaOf, centreOf, extent, hull, oblong } from "../../src/formulade/web/static/js/cells/geometry.js";

const shapeOf = ({ outline }) => outline;

/** A straight of three lanes, L, M and R, laid like brickwork. M3 is half a cell behind L3 and R3. */
function straight(degrees = 0) {
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180));
  const turned = ([x, y]) => [x * cos - y * sin, x * sin + y * cos];
  const cells = [..."LMR"].flatMap((lane, side) =>
    [1, 2, 3, 4, 5, 6, 7, 8].map((n) => {
      const [x, y] = [30 * n - (lane === "M" ? 15 : 0), 18 * side];
      const next = lane === "M" ? [`M${n + 1}`, `L${n}`, `R${n}`] : [`${lane}${n + 1}`, `M${n + 1}`];
      const outline = [-1, 1].flatMap((dy) => [-dy, dy].map((dx) => turned([x + 14 * dx, y + 8 * dy])));
      return { id: `${lane}${n}`, centre: turned([x, y]), outline, next: next.filter((id) => !id.endsWith("9")) };
    }),
  );
  const lists = { grid: ["L4"], grid_in_order: true, boxes: [], boxes_in_order: true };
  return frozen({ name: "Straight", cells, corners: {}, ...lists, weather: { rain: 3, changeable: 8 } });
}

/** An edit that altered its graph would spoil undo. */
function frozen(thing) {
  for (const part of Object.values(thing)) if (part && typeof part === "object") frozen(part);
  return Object.freeze(thing);
}

const arrows = ({ cells }, names = {}) =>
  cells.flatMap(({ id, next }) => next.map((to) => `${names[id] ?? id}>${names[to] ?? to}`)).sort();

for (const degrees of [0, 35, 90, 200]) {
  for (const lane of "LMR") {
    const [whole, id, after] = [straight(degrees), `${lane}4`, `${lane}5`];

    test(`a cell missing from lane ${lane} at ${degrees}° gets its arrows back, and the one that leapt it goes`, () => {
      const holed = edits.toggleArrow(edits.removeCell(whole, id), `${lane}3`, after);
      const mended = edits.addCell(frozen(holed), edits.cellOf(whole, id).centre, shapeOf);
      assert.deepEqual(arrows(mended, { [edits.freshId(holed)]: id }), arrows(whole));
    });

    test(`two cells merged in lane ${lane} at ${degrees}° split as they were`, () => {
      const merged = edits.mergeCells(whole, id, after, shapeOf);
      assert.equal(merged.cells.length, 23);
      const split = edits.splitCell(frozen(merged), id, shapeOf);
      assert.deepEqual(arrows(split, { [edits.freshId(merged)]: after }), arrows(whole));
    });
  }
}

test("cells added one after another make a lane round a bend, and the next lane is not tied to its end", () => {
  const anyShape = ({ outline, centre }) => outline ?? oblong(centre, [1, 0], 20, 20);
  const taps = [
    [0, 0],
    [40, 0],
    [78, 12],
    [108, 38],
    [20, 20],
  ];
  const empty = { ...straight(), cells: [], grid: [] };
  const laid = taps.reduce((graph, spot) => edits.addCell(graph, spot, anyShape, graph.cells.at(-1)), empty);
  assert.deepEqual(arrows(laid), ["1>2", "1>5", "2>3", "3>4", "5>2"]);
});

test("a split lengthwise gives two cells side by side", () => {
  const split = edits.splitCell(straight(), "M4", shapeOf, true);
  const [left, right] = ["M4", "1"].map((id) => edits.cellOf(split, id));
  assert.ok(left.centre[1] < 15 && right.centre[1] > 21);
  assert.ok(extent(left.outline, [1, 0]) > 27);
  assert.ok(!left.next.includes("1"));
});

test("a split in a corner keeps the painted arrows and guesses none", () => {
  const bend = edits.toggleArrow(edits.setCorner(straight(), "L4", "1"), "L4", "M5");
  const split = edits.splitCell(bend, "L4", shapeOf);
  assert.deepEqual([edits.cellOf(split, "L4").next, edits.cellOf(split, "1").next], [["1"], ["L5"]]);
  assert.equal(edits.cellsOfCorner(split, "1").length, 2);
});

test("a cell that is added askew, or moved over another, is trimmed clear of its neighbours", () => {
  const added = edits.addCell(edits.removeCell(straight(), "M4"), [111, 22], shapeOf);
  const moved = edits.trimCell(edits.moveCell(straight(), "M4", [6, 4]), "M4", shapeOf);
  for (const { outline } of [edits.cellOf(added, "1"), edits.cellOf(moved, "M4")]) {
    assert.deepEqual(hull(outline), [
      [97, 14],
      [121, 14],
      [121, 28],
      [97, 28],
    ]);
    assert.equal(areaOf(outline), 24 * 14);
  }
});

test("nothing goes on naming a cell that is removed or merged", () => {
  assert.ok(!JSON.stringify(edits.removeCell(straight(), "L4")).includes('"L4"'));
  const merged = edits.mergeCells(straight(), "L5", "L4", shapeOf);
  assert.ok(!JSON.stringify(merged).includes('"L4"'));
  assert.deepEqual(merged.grid, ["L5"]);
  assert.ok(!edits.cellOf(merged, "L5").next.includes("L5"));
});

test("an arrow takes the place of one the other way, and a second go rubs it out", () => {
  const turned = edits.toggleArrow(straight(), "L5", "L4");
  assert.deepEqual(edits.cellOf(turned, "L4").next, ["M5"]);
  assert.ok(edits.cellOf(turned, "L5").next.includes("L4"));
  assert.ok(!edits.cellOf(edits.toggleArrow(turned, "L5", "L4"), "L5").next.includes("L4"));
});

test("a moved cell takes its outline along, and its place in the lap is worked out again", () => {
  const known = edits.setCell(straight(), "L2", { progress: 2, touches: ["M2"], heading: 0 });
  const { centre, outline, progress, touches, heading } = edits.cellOf(edits.moveCell(known, "L2", [5, -3]), "L2");
  assert.deepEqual(
    [centre, centreOf(outline)],
    [
      [65, -3],
      [65, -3],
    ],
  );
  assert.deepEqual([progress, touches, heading], [null, null, null]);
});

test("a corner comes with its first cell and goes with its last", () => {
  const one = edits.describeCorner(edits.setCorner(straight(), "L4", "1"), "1", { stops: 2 });
  const two = edits.setCorner(one, "L5", "1");
  assert.deepEqual(edits.setCorner(two, "L4", null).corners, { 1: { stops: 2 } });
  assert.deepEqual(edits.removeCell(one, "L4").corners, {});
  assert.deepEqual(edits.removeCorner(two, "1").corners, {});
  assert.equal(edits.freshCorner(two), "2");
});

test("a box is in the pit lane, and a slot of the grid is not", () => {
  const boxed = edits.setListed(straight(), "boxes", "L4", true);
  assert.deepEqual([boxed.boxes, boxed.grid, boxed.boxes_in_order], [["L4"], [], false]);
  assert.ok(edits.cellOf(boxed, "L4").pit);
  const back = edits.setListed(boxed, "grid", "L4", true);
  assert.deepEqual([back.boxes, back.grid, edits.cellOf(back, "L4").pit], [[], ["L4"], false]);
});

test("the line has one cell in a lane, and moves to a mark far away", () => {
  const marked = (...ids) =>
    ids
      .reduce((graph, id) => edits.setFirst(graph, id, true), straight())
      .cells.flatMap((cell) => (cell.first ? cell.id : []));
  assert.deepEqual(marked("L2", "M2", "R2"), ["L2", "M2", "R2"]);
  assert.deepEqual(marked("L2", "M2", "L3"), ["L3", "M2"]);
  assert.deepEqual(marked("L1", "M1", "R8"), ["R8"]);
});

test("rain never begins above changeable weather", () => {
  assert.deepEqual(edits.setWeather(straight(), "rain", 12).weather, { rain: 12, changeable: 12 });
  assert.deepEqual(edits.setWeather(straight(), "changeable", 1).weather, { rain: 1, changeable: 1 });
});

test("a hull leaves out what is inside it", () => {
  assert.deepEqual(
    hull([
      [0, 0],
      [4, 0],
      [2, 1],
      [4, 4],
      [0, 4],
    ]),
    [
      [0, 0],
      [4, 0],
      [4, 4],
      [0, 4],
    ],
  );
});
