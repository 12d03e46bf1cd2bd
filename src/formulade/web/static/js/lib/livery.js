import { classes, h, sprite, svg } from "./dom.js";
import { driverInWords, LEVELS } from "./words.js";

/** Black or white, whichever reads better on `colour`. @param {string} colour as #rrggbb */
function inkOn(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => (Number.parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 ? "#000" : "#fff";
}

/** @template {HTMLElement} T @param {T} element @param {string} colour */
export function paint(element, colour) {
  element.style.setProperty("--colour", colour);
  element.style.setProperty("--on-colour", inkOn(colour));
  return element;
}

/** A car's number on its colour: never the colour alone. A second car's is square. @param {number} seat @param {string} colour */
export const numberDisc = (seat, colour, second = false) =>
  paint(h("span", { class: classes({ number: true, second }) }, seat + 1), colour);

/** A bot's level as one to six stars, with its name if there is room. Nothing for a person.
 * @param {string} driver */
export function levelMark(driver, named = false) {
  if (!LEVELS.includes(driver)) return null;
  const words = driverInWords(driver);
  const attributes = { class: "level", "data-level": driver, title: words };
  return h("small", attributes, named ? h("span", {}, words) : h("b", { class: "unseen" }, words));
}

/** A second car has stripes. @param {string} colour */
export const carPicture = (colour, second = false) =>
  svg(
    "svg",
    { class: "car-picture", color: colour, viewBox: "0 0 30 15", "aria-hidden": "true" },
    sprite("car"),
    second && sprite("stripes"),
  );
