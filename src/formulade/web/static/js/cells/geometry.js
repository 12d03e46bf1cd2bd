/** Points as `[x, y]`, and outlines as lists of them. */

/** @typedef {number[]} Point */

/** @param {Point} a @param {Point} b @returns {Point} */
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
/** @param {Point} a @param {Point} b @returns {Point} */
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
/** @param {Point} a @param {number} factor @returns {Point} */
export const times = (a, factor) => [a[0] * factor, a[1] * factor];
/** @param {Point} a @param {Point} b */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1];
/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
/** A quarter turn to the right, as y runs downwards. @param {Point} a @returns {Point} */
export const across = ([x, y]) => [-y, x];
/** @param {Point} a */
export const unit = (a) => (a[0] || a[1] ? times(a, 1 / Math.hypot(a[0], a[1])) : [1, 0]);
/** @param {Point[]} points */
export const mean = (points) => times(points.reduce(plus, [0, 0]), 1 / points.length);
/** @param {Point} point */
export const rounded = (point) => point.map((value) => Math.round(value * 100) / 100);
/** @param {Point[]} outline @param {Point} by */
export const shifted = (outline, by) => outline.map((point) => rounded(plus(point, by)));

/** @param {Point} centre @param {Point} way @param {number} length @param {number} width */
export const oblong = (centre, way, length, width) =>
  [-1, 1].flatMap((side) =>
    [-side, side].map((end) =>
      rounded(plus(centre, plus(times(way, (end * length) / 2), times(across(way), (side * width) / 2)))),
    ),
  );

/** @param {Point[]} outline */
const sides = (outline) => outline.map((point, n) => [point, outline[(n + 1) % outline.length]]);

/** @template T @param {T[]} things @param {(thing: T) => number} measure @returns {T | undefined} */
export function least(things, measure) {
  const measures = things.map(measure);
  return things[measures.indexOf(Math.min(...measures))];
}

/** How far an outline stretches in a direction. @param {Point[]} outline @param {Point} direction */
export function extent(outline, direction) {
  const reach = outline.map((point) => dot(point, direction));
  return Math.max(...reach) - Math.min(...reach);
}

/** @param {Point[]} outline @param {Point} point */
export function holds(outline, [x, y]) {
  const crossed = sides(outline).filter(
    ([[ax, ay], [bx, by]]) => ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay),
  );
  return crossed.length % 2 === 1;
}

/** Nothing for a point inside. @param {Point[]} outline @param {Point} point */
export function distanceTo(outline, point) {
  const gaps = sides(outline).map(([a, b]) => {
    const side = minus(b, a);
    const share = Math.min(Math.max(dot(minus(point, a), side) / (dot(side, side) || 1), 0), 1);
    return distance(point, plus(a, times(side, share)));
  });
  return holds(outline, point) ? 0 : Math.min(...gaps);
}

/** @param {Point[]} a @param {Point[]} b */
export const gapBetween = (a, b) =>
  Math.min(...a.map((point) => distanceTo(b, point)), ...b.map((point) => distanceTo(a, point)));

/** The centre of its area. @param {Point[]} outline */
export function centreOf(outline) {
  const parts = sides(outline).map(([a, b]) => ({ middle: plus(a, b), area: dot(across(a), b) }));
  const area = parts.reduce((sum, part) => sum + part.area, 0);
  const moment = parts.map((part) => times(part.middle, part.area)).reduce(plus);
  return rounded(area ? times(moment, 1 / (3 * area)) : mean(outline));
}

/** The part that lies beyond a point, in a direction. @param {Point[]} outline @param {Point} point @param {Point} direction */
export function beyond(outline, point, direction) {
  return sides(outline).flatMap(([a, b]) => {
    const [from, to] = [a, b].map((end) => dot(minus(end, point), direction));
    const crossing = from * to < 0 ? [rounded(plus(a, times(minus(b, a), from / (from - to))))] : [];
    return from >= 0 ? [a, ...crossing] : crossing;
  });
}

/** @param {Point[]} outline */
export const areaOf = (outline) => Math.abs(sides(outline).reduce((sum, [a, b]) => sum + dot(across(a), b), 0)) / 2;

/** The most of an outline that one straight cut can keep clear of another, if any. @param {Point[]} outline @param {Point[]} other */
export function clearOf(outline, other) {
  const directions = [...sides(hull(other)), ...sides(hull(outline))].flatMap(([a, b]) => [
    across(minus(a, b)),
    across(minus(b, a)),
  ]);
  const cuts = directions.map((way) => beyond(outline, least(other, (point) => -dot(point, way)) ?? other[0], way));
  return least(cuts, (cut) => -areaOf(cut)) ?? [];
}

/** The convex outline round some points. @param {Point[]} points */
export function hull(points) {
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [sorted, sorted.toReversed()].flatMap((run) => {
    /** @type {Point[]} */
    const half = [];
    for (const point of run) {
      const turnsRight = (/** @type {Point[]} */ [a, b]) => dot(across(minus(b, a)), minus(point, a)) > 0;
      while (half.length > 1 && !turnsRight(half.slice(-2))) half.pop();
      half.push(point);
    }
    return half.slice(0, -1);
  });
}
