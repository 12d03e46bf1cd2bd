import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { embedded } from "./page.js";

embedded.data = { usual_cells: { 1: 4, 2: 9, 3: 15 }, most_points: 400 };
const editor = (name) => import(`../../src/formulade/web/static/js/editor/${name}.js`);
const { plainLoop, pulled, reverse, roomiest } = await editor("edits");
const { isClosed } = await editor("sketch");
const { Track } = await editor("track");
const { allUnsaved, unsavedFor } = await editor("unsaved");
const { Work } = await editor("work");

class Storage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, text) {
    this[key] = text;
  }
  removeItem(key) {
    delete this[key];
  }
}

const LOOP = plainLoop("Loop");
const NEW = { source: "new", revision: null, layout: null };
const OWN = { source: "abc", revision: 1, layout: LOOP };
const STROKES = [[[0, 0]], [[500, 0]], [[500, 300]]];

const openTab = (circuit, draft = null) => new Work(circuit, unsavedFor(draft, circuit));
const setLap = (work, lap, gesture) => work.edit((layout) => Object.assign(layout, { lap }), gesture);
const names = ({ layout }) => layout.corners.map(({ name }) => name);
const places = ({ layout }) => [layout.line, ...layout.corners.map(({ at }) => at)];
const trackOf = (layout) => new Track({ centre: layout.points, places: [...layout.points.keys()], scale: 1 }, layout);

beforeEach(() => {
  globalThis.localStorage = new Storage();
  // The server never answers: no edit waits for it.
  globalThis.fetch = () => new Promise(() => {});
});

test("corners and the line stay where they were as a point comes and goes", () => {
  const work = openTab(OWN);
  work.addPoint(1);
  assert.deepEqual(work.layout.points[2], [700, 750]);
  assert.deepEqual(places(work), [4.6, 0, 1, 3, 4]);
  work.remove({ kind: "point", index: 2 });
  assert.deepEqual(work.layout, LOOP);
});

test("three points and one corner are the fewest", () => {
  const work = openTab(OWN);
  for (const kind of ["point", "corner"]) for (let n = 0; n < 4; n++) work.remove({ kind, index: 0 });
  assert.deepEqual([work.layout.points.length, work.layout.corners.length], [3, 1]);
});

test("a pulled point takes along only those within reach", () => {
  const points = [0, 10, 20, 90].map((x) => [x, 0]);
  assert.deepEqual(
    pulled(points, 0, [0, 8], 20).map(([, y]) => y),
    [8, 4, 0, 0],
  );
});

test("numbered corners stay in driving order, unless they have a numbering of their own", () => {
  const work = openTab(OWN);
  const rename = (name) => work.edit(({ corners }) => Object.assign(corners[0], { name }));
  rename("Teapot");
  work.remove({ kind: "corner", index: 1 });
  assert.deepEqual(names(work), ["Teapot", "Turn 2", "Turn 3"]);
  work.edit((layout) => reverse(layout, trackOf(layout)));
  assert.deepEqual([work.layout.pit_side, ...names(work)], ["left", "Turn 1", "Turn 2", "Teapot"]);
  rename("Turn 9");
  work.edit((layout) => Object.assign(layout, { line: layout.line + 0.01 }));
  assert.deepEqual(names(work), ["Turn 9", "Turn 2", "Teapot"]);
});

test("a new corner goes on the longest free stretch", () => {
  const work = openTab(OWN);
  work.addCorner(roomiest(LOOP, trackOf(LOOP)));
  assert.equal(work.chosen.index, 2);
  assert.ok(Math.abs(work.layout.corners[2].at - 1.5) < 0.1);
});

test("a gesture is one step to undo, and a new step ends what could be redone", () => {
  const work = openTab(OWN);
  for (const lap of [121, 122]) setLap(work, lap, "drag");
  setLap(work, 130);
  const laps = ["undo", "undo", "undo", "redo"].map((way) => {
    work.history[way]();
    return work.layout.lap;
  });
  assert.deepEqual(laps, [122, 120, 120, 122]);
  setLap(work, 140);
  assert.deepEqual(work.history.future, []);
});

test("a cancelled gesture leaves no trace, and takes no other step with it", () => {
  const work = openTab(OWN);
  setLap(work, 130);
  setLap(work, 150, "typing");
  work.history.cancel("typing");
  work.history.cancel("typing");
  assert.deepEqual([work.layout.lap, work.history.past.length, work.history.future.length], [130, 1, 0]);
});

test("undo brings back a sketch that was wiped, and changes that were discarded", () => {
  const work = openTab(OWN);
  setLap(work, 130);
  work.step({ strokes: STROKES });
  for (const lose of [() => work.step({ strokes: [] }), () => work.discard()]) {
    lose();
    work.history.undo();
    assert.deepEqual([work.layout.lap, work.strokes], [130, STROKES]);
  }
});

test("a sketch closes only once it has been away", () => {
  assert.ok(isClosed([...STROKES.flat(), [9, 9]], 1));
  assert.ok(!isClosed([...STROKES.flat(), [9, 9]], 0.01));
});

test("each tab has a draft of its own, even one that was duplicated", () => {
  const first = openTab(NEW);
  first.rename("First");
  const [second, twin] = [openTab(NEW), openTab(NEW, first.unsaved.id)];
  assert.deepEqual([second.name, twin.name], ["My circuit", "First"]);
  second.rename("Second");
  twin.rename("Twin");
  first.step({ strokes: STROKES });
  second.discard();
  const kept = allUnsaved().map(({ content }) => content.name);
  assert.deepEqual(kept.sort(), ["First", "Twin"]);
  assert.deepEqual(openTab(NEW, first.unsaved.id).strokes, STROKES);
});

test("a draft is resumed, but can't bury a later revision, and outlasts its circuit", () => {
  const work = openTab(OWN);
  setLap(work, 130);
  assert.equal(openTab(OWN).layout.lap, 130);
  const later = { ...OWN, revision: 2 };
  assert.equal(openTab(later).layout.lap, 120);
  const [behind, orphan] = [later, NEW].map((circuit) => openTab(circuit, work.unsaved.id));
  assert.deepEqual([behind.layout.lap, behind.revision, behind.overtaken], [130, 1, true]);
  assert.deepEqual([orphan.layout.lap, orphan.revision, orphan.overtaken], [130, null, false]);
});

test("what version 0.1 left in the browser still opens", () => {
  const changed = { ...LOOP, lap: 130 };
  const left = { "editor.abc": { layout: changed, revision: 1 }, "editor.monza": { layout: changed, revision: null } };
  for (const [key, value] of Object.entries({ ...left, "sketch.new": STROKES, "sketch.abc": [], "sketch.spa": [] }))
    localStorage.setItem(`formulade.${key}`, JSON.stringify(value));
  assert.deepEqual(openTab(NEW).strokes, STROKES);
  assert.deepEqual(openTab(NEW).strokes, []);
  assert.deepEqual(openTab(OWN).layout, changed);
  assert.deepEqual(openTab({ source: "monza", revision: null, layout: LOOP }).layout, changed);
  assert.equal(allUnsaved().length, 3);
});

test("without storage the work goes on, and knows that it is at risk", () => {
  globalThis.localStorage = undefined;
  const work = openTab(OWN);
  setLap(work, 130);
  assert.deepEqual([work.layout.lap, work.atRisk], [130, true]);
});
