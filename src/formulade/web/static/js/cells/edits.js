/** Each edit takes a graph and gives a new one. None judges the result: the server does. */
import {
  across,
  areaOf,
  beyond,
  centreOf,
  clearOf,
  distance,
  dot,
  extent,
  gapBetween,
  holds,
  hull,
  least,
  mean,
  minus,
  oblong,
  plus,
  rounded,
  shifted,
  times,
  unit,
} from "./geometry.js";

/** A cell's outline as it is shown, for a cell need not have one of its own. @typedef {(cell: BareCell) => number[][]} ShapeOf */

/** Cells closer than this share of a cell's width are taken to touch. */
const TOUCHING = 0.35;
/** A cell that is ahead by less than this share of a cell's length is level with it. */
const LEVEL = 0.15;
/** The cosine of the sharpest bend that a lane takes from one cell to the next. */
const STRAIGHT_ON = 0.8;

/** @param {BareGraph} graph @param {string | null} id */
export const cellOf = (graph, id) => graph.cells.find((cell) => cell.id === id);

/** @param {BareGraph} graph @param {string} key */
export const cellsOfCorner = (graph, key) => graph.cells.filter(({ corner }) => corner === key);

/** A whole number, as text, that is past all those in use. @param {string[]} names */
const nextNumber = (names) => String(Math.max(0, ...names.filter((name) => /^\d{1,9}$/.test(name)).map(Number)) + 1);

/** The id that the next new cell will have. @param {BareGraph} graph */
export const freshId = (graph) => nextNumber(graph.cells.map(({ id }) => id));

/** @param {BareGraph} graph */
export const freshCorner = (graph) => nextNumber(Object.keys(graph.corners));

/** @param {BareGraph} graph @param {string} id @param {Partial<BareCell>} changes @returns {BareGraph} */
export const setCell = (graph, id, changes) => ({
  ...graph,
  cells: graph.cells.map((cell) => (cell.id === id ? { ...cell, ...changes } : cell)),
});

/** Drops what a whole board said of its cells' order and neighbours, so that it is worked out again. @param {BareGraph} graph @returns {BareGraph} */
const unsettled = (graph) => ({
  ...graph,
  cells: graph.cells.map((cell) =>
    cell.progress == null && !cell.touches ? cell : { ...cell, progress: null, touches: null },
  ),
});

/** @param {BareGraph} graph @param {string} from @param {string} to @param {boolean} on */
function setArrow(graph, from, to, on) {
  const others = cellOf(graph, from)?.next.filter((id) => id !== to) ?? [];
  return setCell(graph, from, { next: on ? [...others, to] : others });
}

/** Draws the arrow, in place of any the other way, or rubs it out if it is there. @param {BareGraph} graph @param {string} from @param {string} to */
export function toggleArrow(graph, from, to) {
  if (from === to) return graph;
  return unsettled(setArrow(setArrow(graph, to, from, false), from, to, !cellOf(graph, from)?.next.includes(to)));
}

/** @param {BareGraph} graph @param {number[]} point @param {number} count */
const nearest = (graph, point, count) =>
  graph.cells.toSorted((a, b) => distance(a.centre, point) - distance(b.centre, point)).slice(0, count);

/** The way that the arrows run about a point, the nearest counting most. @param {BareGraph} graph @param {number[]} point */
export function flowAt(graph, point) {
  const near = nearest(graph, point, 4);
  const steps = near.flatMap(({ id, centre, next }, rank) =>
    graph.cells
      .flatMap((other) => [
        ...(next.includes(other.id) ? [minus(other.centre, centre)] : []),
        ...(other.next.includes(id) ? [minus(centre, other.centre)] : []),
      ])
      .map((step) => times(step, 1 / (rank + 1) ** 2)),
  );
  // With no arrows yet, the newest cell is taken to be ahead.
  const inOrder = graph.cells.filter((cell) => near.includes(cell));
  return unit(steps.length ? steps.reduce(plus) : minus(point, inOrder[0]?.centre ?? point));
}

/** The cells that touch one, behind it and ahead of it. @param {BareGraph} graph @param {BareCell} cell @param {ShapeOf} shapeOf @param {number[]} flow */
function neighbours(graph, cell, shapeOf, flow) {
  const shape = shapeOf(cell);
  const [length, width] = [extent(shape, flow), extent(shape, across(flow))];
  return nearest(graph, cell.centre, 13)
    .filter((other) => other.id !== cell.id && gapBetween(shape, shapeOf(other)) < TOUCHING * width)
    .map((other) => {
      const step = minus(other.centre, cell.centre);
      return { other, ahead: dot(step, flow) / length, inLine: Math.abs(dot(step, across(flow))) < width / 2 };
    })
    .filter(({ ahead }) => Math.abs(ahead) > LEVEL);
}

/**
 * A first guess at a cell's arrows: from what touches it behind, and to what touches it ahead. Those that leapt over it go.
 * @param {BareGraph} graph @param {string} id @param {ShapeOf} shapeOf @param {number[]} [flow]
 */
export function joinUp(graph, id, shapeOf, flow) {
  const cell = cellOf(graph, id);
  if (!cell) return graph;
  const touching = neighbours(graph, cell, shapeOf, flow ?? flowAt(graph, cell.centre)).filter(
    ({ other, inLine }) => inLine || !(other.pit || cell.pit),
  );
  const [behind, ahead] = [-1, 1].map((side) => touching.filter((each) => each.ahead * side > 0));
  let joined = graph;
  for (const { other } of behind) joined = setArrow(setArrow(joined, id, other.id, false), other.id, id, true);
  for (const { other } of ahead) joined = setArrow(setArrow(joined, other.id, id, false), id, other.id, true);
  for (const from of behind) {
    const leapt = ahead.filter((to) => (cell.corner ? from.inLine && to.inLine : from.inLine || to.inLine));
    for (const to of leapt) joined = setArrow(joined, from.other.id, to.other.id, false);
  }
  return unsettled(joined);
}

/** Cuts from a cell what lies over its neighbours, though never most of it at once. @param {BareGraph} graph @param {string} id @param {ShapeOf} shapeOf */
export function trimCell(graph, id, shapeOf) {
  const cell = cellOf(graph, id);
  if (!cell) return graph;
  let outline = shapeOf(cell);
  for (const other of nearest(graph, cell.centre, 10)) {
    if (other === cell || gapBetween(outline, shapeOf(other)) > 0) continue;
    const rest = clearOf(outline, shapeOf(other));
    if (areaOf(rest) > areaOf(outline) / 4) outline = rest;
  }
  return setCell(graph, id, { outline, centre: holds(outline, cell.centre) ? cell.centre : centreOf(outline) });
}

/** Whether a point carries on the lane that stops at a cell. @param {BareGraph} graph @param {BareCell} cell @param {number[]} point @param {ShapeOf} shapeOf */
function carriesOn(graph, cell, point, shapeOf) {
  const way = unit(minus(point, cell.centre));
  const along = (/** @type {BareCell} */ { centre }) => dot(unit(minus(centre, cell.centre)), way);
  const [from, to] = [
    graph.cells.filter(({ next }) => next.includes(cell.id)),
    graph.cells.filter(({ id }) => cell.next.includes(id)),
  ];
  return (
    distance(cell.centre, point) < 3 * extent(shapeOf(cell), way) &&
    !to.some((other) => along(other) > STRAIGHT_ON) &&
    (from.length ? from.some((other) => -along(other) > STRAIGHT_ON) : !to.length)
  );
}

/**
 * A cell in the likeness of the nearest, trimmed and joined up. One that carries on from the `last` stretches to meet it.
 * @param {BareGraph} graph @param {number[]} point @param {ShapeOf} shapeOf @param {BareCell} [last]
 */
export function addCell(graph, point, shapeOf, last) {
  const follows = last && carriesOn(graph, last, point, shapeOf);
  const [[model], flow] = follows
    ? [[last], unit(minus(point, last.centre))]
    : [nearest(graph, point, 1), flowAt(graph, point)];
  let outline = model && shifted(shapeOf(model), minus(point, model.centre));
  if (follows) {
    const width = Math.min(...[flowAt(graph, last.centre), flow].map((way) => extent(shapeOf(last), across(way))));
    outline = oblong(point, flow, distance(point, last.centre), width);
  }
  const bare = { id: freshId(graph), centre: rounded(point), next: [], outline };
  const inLine = neighbours(graph, bare, shapeOf, flow).filter((each) => each.inLine);
  const kin = least(inLine, ({ ahead }) => Math.abs(ahead))?.other ?? model;
  const cell = { ...bare, corner: kin?.corner, pit: kin?.pit };
  const joined = joinUp({ ...graph, cells: [...graph.cells, cell] }, cell.id, shapeOf, flow);
  return trimCell(follows ? setArrow(joined, last.id, cell.id, true) : joined, cell.id, shapeOf);
}

/** A corner goes with its last cell. @param {BareGraph} graph @returns {BareGraph} */
function withoutEmptyCorners(graph) {
  const kept = Object.entries(graph.corners).filter(([key]) => cellsOfCorner(graph, key).length);
  return { ...graph, corners: Object.fromEntries(kept) };
}

/** Takes a cell out, and has all that named it name its heir, if it has one. @param {BareGraph} graph @param {string} id @param {string} [heir] */
export function removeCell(graph, id, heir) {
  const renamed = (/** @type {string[]} */ ids) => [
    ...new Set(ids.flatMap((each) => (each === id ? (heir ?? []) : each))),
  ];
  const cells = graph.cells
    .filter((cell) => cell.id !== id)
    .map((cell) =>
      cell.next.includes(id) ? { ...cell, next: renamed(cell.next).filter((each) => each !== cell.id) } : cell,
    );
  return unsettled(withoutEmptyCorners({ ...graph, cells, grid: renamed(graph.grid), boxes: renamed(graph.boxes) }));
}

/** @param {BareGraph} graph @param {string} id @param {number[]} by */
export function moveCell(graph, id, by) {
  const cell = cellOf(graph, id);
  if (!cell) return graph;
  const outline = cell.outline && shifted(cell.outline, by);
  return unsettled(setCell(graph, id, { centre: rounded(plus(cell.centre, by)), outline, heading: null }));
}

/** The first takes in the second, with its arrows. @param {BareGraph} graph @param {string} id @param {string} otherId @param {ShapeOf} shapeOf */
export function mergeCells(graph, id, otherId, shapeOf) {
  const [cell, other] = [cellOf(graph, id), cellOf(graph, otherId)];
  if (!cell || !other || cell === other) return graph;
  const outline = hull([...shapeOf(cell), ...shapeOf(other)]);
  const next = [...new Set([...cell.next, ...other.next])].filter((each) => each !== id);
  const whole = { outline, centre: centreOf(outline), next, heading: null, first: cell.first || other.first };
  return trimCell(removeCell(setCell(graph, id, whole), otherId, id), id, shapeOf);
}

/**
 * Cuts a cell into one behind the other or, `lengthwise`, into two side by side. Each arrow goes to the half that suits it.
 * @param {BareGraph} graph @param {string} id @param {ShapeOf} shapeOf @param {boolean} [lengthwise]
 */
export function splitCell(graph, id, shapeOf, lengthwise = false) {
  const cell = cellOf(graph, id);
  if (!cell) return graph;
  const [shape, flow] = [shapeOf(cell), flowAt(graph, cell.centre)];
  const [middle, cut] = [centreOf(shape), lengthwise ? across(flow) : flow];
  const [back, front] = [times(cut, -1), cut].map((side, n) => {
    const outline = beyond(shape, middle, side);
    const own = { id: n ? freshId(graph) : id, outline, centre: centreOf(outline), heading: null };
    return { ...cell, ...own, next: [], first: cell.first && (lengthwise || !n), lane: lengthwise ? null : cell.lane };
  });
  /** @param {BareCell} other @param {BareCell} half */
  const isPast = (other, half) => dot(minus(other.centre, lengthwise ? middle : mean([half.centre, middle])), cut) > 0;
  /** @type {BareGraph} */
  let split = { ...graph, cells: graph.cells.flatMap((each) => (each === cell ? [back, front] : each)) };
  for (const other of graph.cells) {
    if (cell.next.includes(other.id)) split = setArrow(split, isPast(other, front) ? front.id : id, other.id, true);
    if (other.next.includes(id) && isPast(other, back))
      split = setArrow(setArrow(split, other.id, id, false), other.id, front.id, true);
  }
  if (!lengthwise) split = setArrow(split, id, front.id, true);
  // A corner's arrows are painted, so none is added there on a guess.
  if (lengthwise || !cell.corner) for (const half of [back, front]) split = joinUp(split, half.id, shapeOf, flow);
  return unsettled(split);
}

/** @param {BareGraph} graph @param {string} id @param {string | null} key null for a straight; a new key makes a corner */
export function setCorner(graph, id, key) {
  const corners = key && !graph.corners[key] ? { ...graph.corners, [key]: { stops: 1 } } : graph.corners;
  return withoutEmptyCorners(setCell({ ...(key ? setPit(graph, id, false) : graph), corners }, id, { corner: key }));
}

/** @param {BareGraph} graph @param {string} key @param {Partial<BareCorner>} changes @returns {BareGraph} */
export const describeCorner = (graph, key, changes) => ({
  ...graph,
  corners: { ...graph.corners, [key]: { ...graph.corners[key], ...changes } },
});

/** Its cells become straight. @param {BareGraph} graph @param {string} key */
export const removeCorner = (graph, key) =>
  cellsOfCorner(graph, key).reduce((rest, { id }) => setCorner(rest, id, null), graph);

/** @param {BareGraph} graph @param {string} id @param {boolean} pit @returns {BareGraph} */
export function setPit(graph, id, pit) {
  if (!!cellOf(graph, id)?.pit === pit) return graph;
  const changed = setCell(graph, id, { pit, lane: null, corner: null });
  return unsettled(withoutEmptyCorners(setListed(changed, pit ? "grid" : "boxes", id, false)));
}

/** Puts a cell on the grid or among the boxes, or takes it off. @param {BareGraph} graph @param {"grid" | "boxes"} list @param {string} id @param {boolean} on @returns {BareGraph} */
export function setListed(graph, list, id, on) {
  if (graph[list].includes(id) === on) return graph;
  if (!on) return { ...graph, [list]: graph[list].filter((each) => each !== id) };
  return { ...setPit(graph, id, list === "boxes"), [list]: [...graph[list], id], [`${list}_in_order`]: false };
}

/** Marks the first cell past the line. One far from the others moves the line there. @param {BareGraph} graph @param {string} id @param {boolean} on */
export function setFirst(graph, id, on) {
  const beside = nearest(graph, cellOf(graph, id)?.centre ?? [0, 0], 12);
  const follows = (/** @type {BareCell} */ a, /** @type {BareCell} */ b) =>
    a.next.includes(b.id) && Math.abs(dot(unit(minus(b.centre, a.centre)), flowAt(graph, a.centre))) > 0.93;
  const stays = (/** @type {BareCell} */ cell) =>
    beside.includes(cell) && !follows(cell, beside[0]) && !follows(beside[0], cell);
  const cells = graph.cells.map((cell) => (on && cell.first && !stays(cell) ? { ...cell, first: false } : cell));
  return unsettled(setCell({ ...graph, cells }, id, { first: on }));
}

/** The other roll gives way. @param {BareGraph} graph @param {"rain" | "changeable"} sky @param {number} roll @returns {BareGraph} */
export function setWeather(graph, sky, roll) {
  const { rain, changeable } = graph.weather;
  const weather =
    sky === "rain"
      ? { rain: roll, changeable: Math.max(changeable, roll) }
      : { rain: Math.min(rain, roll), changeable: roll };
  return { ...graph, weather };
}
