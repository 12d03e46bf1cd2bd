/** Each die in its own colour and shape, and the tray where it is seen to roll. */
import { byId, h, svg } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { refill } from "../lib/refill.js";
import { pace } from "./pace.js";
import { nameOf, race } from "./race-data.js";

/** The black die, then the gears. @type {[colour: string, ink: string, corners: number, turn: number][]} */
const LOOKS = [
  ["#17181b", "#fff", 6, 0],
  ["#ffd21f", "#191b20", 3, 0],
  ["#ff8a1c", "#191b20", 4, 45],
  ["#d71f27", "#fff", 4, 0],
  ["#12833f", "#fff", 5, 0],
  ["#8445d6", "#fff", 6, 0],
  ["#1a66d6", "#fff", 10, 0],
];
export const BLACK_RANGE = [1, 20];

/** What a roll is for. @type {Record<string, string>} */
export const PURPOSES = {
  grid: _("Grid"),
  grid_roll: _("Grid"),
  forecast: _("Weather"),
  qualifying_forecast: _("Weather"),
  weather: _("Weather"),
  start: _("Start"),
  collision: _("Collision"),
  engine: _("Engine"),
  debris: _("Debris"),
  pit: _("Pit stop"),
  pit_roll: _("Pit stop"),
};

/** @param {number} die the gear, or 0 for the black die @param {string | number} shown */
export function diePicture(die, shown) {
  const [colour, ink, corners, turn] = LOOKS[die];
  // A triangle looks small and sits high beside the others.
  const [radius, drop] = corners === 3 ? [25, 5.5] : [corners === 4 ? 22 : 20.5, 0];
  const outline = (/** @type {number} */ size) =>
    Array.from({ length: corners }, (_, n) => {
      const angle = (n / corners + turn / 360) * 2 * Math.PI;
      return [size * Math.sin(angle), drop - size * Math.cos(angle)];
    }).join(" ");
  return svg(
    "svg",
    { class: `die die-${die}`, viewBox: "-21 -21 42 42", "aria-hidden": "true" },
    svg("polygon", { points: outline(radius), fill: colour }),
    svg("polygon", { class: "facet", points: outline(radius * 0.76) }),
    svg("text", { y: 7 + drop * 0.8, fill: ink, "font-size": 20 }, shown),
  );
}

/** @param {Roll | null} roll */
export function showDie(roll) {
  const picture = diePicture(roll?.die ?? 0, roll?.value ?? "");
  const owner = roll?.seat === undefined ? "" : nameOf(roll.seat);
  const caption = roll && h("small", {}, owner, h("br"), PURPOSES[roll.purpose] ?? "\u00a0");
  refill(byId("tray"), picture, caption);
  return /** @type {SVGElement} */ (byId("tray").firstElementChild);
}

/** @param {Roll} roll @param {number} ms */
export const rollDie = (roll, ms) => tumble(showDie(roll), roll.value, race.dice[roll.die] ?? BLACK_RANGE, ms);

/** @param {SVGElement} picture @param {Roll["value"]} value @param {number[]} range @param {number} ms */
export function tumble(picture, value, [low, high], ms) {
  const text = picture.querySelector("text") ?? picture;
  return pace.over(ms, (done) => {
    const left = (1 - done) ** 2;
    picture.style.transform = `translateY(${-22 * left * Math.abs(Math.cos(done * 9))}%) rotate(${-540 * left}deg)`;
    const face = String(done < 0.8 ? low + ((Math.floor(done * 9) * 7) % (high - low + 1)) : value);
    if (text.textContent !== face) text.textContent = face;
  });
}
