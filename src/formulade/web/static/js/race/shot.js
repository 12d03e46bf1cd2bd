/** Frames a shot: as close as it can be, with what must be seen clear of the camera's buttons and the map. */
import { boxAround, clamp } from "../lib/camera.js";

/** @typedef {import("../lib/camera.js").Box} Box */
/** @typedef {import("../lib/camera.js").View} View */
/** In pixels. The buttons are down the right edge, and the map is in the bottom left corner.
 * @typedef {{ width: number, height: number, buttons: number, map: { width: number, height: number } }} Window */

/** Round a cell's centre, in units of the board: a car and a little air. */
const MARGIN = 24;
/** How many units of the board a square window of the same area shows, at the closest and at the widest. A cell is 30. */
const [CLOSEST, WIDEST] = [235, 350];
/** However small the window, a cell can be told from its neighbours by a finger. */
const LEAST_SCALES = [1.9, 1.3];

/** The closest scale, and the widest at which anything is shown that need not be. @param {Window} window */
export const scalesFor = ({ width, height }) =>
  [CLOSEST, WIDEST].map((units, n) => Math.max(Math.sqrt(width * height) / units, LEAST_SCALES[n]));

/** @param {number[][]} points @param {Box} room */
function scaleToFit(points, room) {
  const { left, top, right, bottom } = boxAround(points, MARGIN);
  return Math.min((room.right - room.left) / (right - left), (room.bottom - room.top) / (bottom - top));
}

/** Whether all the points are in the open. @param {number[][]} points @param {View} view @param {Window} window */
export function isInView(points, view, { width, height, buttons, map }) {
  const air = (MARGIN - 1) * view.scale;
  return points.every(([boardX, boardY]) => {
    const [x, y] = [width / 2 + (boardX - view.x) * view.scale, height / 2 + (boardY - view.y) * view.scale];
    const inside = x >= air && x <= width - buttons - air && y >= air && y <= height - air;
    return inside && (x >= map.width + air || y <= height - map.height - air);
  });
}

/** @param {number[][]} must @param {number[][]} wanted nearest first @param {Box} room @param {Window} window */
function framedIn(must, wanted, room, window) {
  const [closest, widest] = scalesFor(window);
  const least = Math.min(widest, scaleToFit(must, room));
  const shown = [...must];
  for (const point of wanted) {
    if (scaleToFit([...shown, point], room) < least) break;
    shown.push(point);
  }
  // It leans towards the first point that it had to leave out.
  const leftOut = wanted.slice(shown.length - must.length).slice(0, 1);
  const scale = leftOut.length ? least : Math.min(closest, scaleToFit(shown, room));
  const [kept, aim] = [boxAround(shown, MARGIN), boxAround([...shown, ...leftOut], MARGIN)];
  /** @param {"left" | "top"} low @param {"right" | "bottom"} high @param {number} size */
  const centre = (low, high, size) => {
    const half = (room[high] - room[low]) / 2 / scale;
    const middle = clamp((aim[low] + aim[high]) / 2, kept[high] - half, kept[low] + half);
    return middle + (size - room[low] - room[high]) / 2 / scale;
  };
  return {
    shown,
    view: { x: centre("left", "right", window.width), y: centre("top", "bottom", window.height), scale },
  };
}

/**
 * Shows all of `must`, and as much of `wanted` as keeps the cars large.
 * @param {number[][]} must @param {number[][]} wanted @param {Window} window @returns {{ view: View, shown: number[][] }}
 */
export function shotOf(must, wanted, window) {
  const away = (/** @type {number[]} */ [x, y]) => Math.hypot(x - must[0][0], y - must[0][1]);
  const nearestFirst = [...wanted].sort((a, b) => away(a) - away(b));
  const whole = { left: 0, top: 0, right: window.width - window.buttons, bottom: window.height };
  const [open, beside, above] = [{}, { left: window.map.width }, { bottom: window.height - window.map.height }].map(
    (less) => framedIn(must, nearestFirst, { ...whole, ...less }, window),
  );
  if (isInView(open.shown, open.view, window)) return open;
  return (beside.shown.length - above.shown.length || beside.view.scale - above.view.scale) > 0 ? beside : above;
}
