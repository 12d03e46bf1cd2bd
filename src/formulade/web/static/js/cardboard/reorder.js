/** The sums behind dragging a row up or down a list. */

/** The list with one item at another place. @template T @param {T[]} list @param {T} item @param {number} place */
export const moved = (list, item, place) =>
  list.filter((other) => other !== item).toSpliced(Math.max(place, 0), 0, item);

/** The place of a row that has been dragged so far from where it was. @param {number} from @param {number} distance @param {number} pitch @param {number} rows */
export const placeAfter = (from, distance, pitch, rows) =>
  Math.min(Math.max(from + Math.round(distance / pitch), 0), rows - 1);
