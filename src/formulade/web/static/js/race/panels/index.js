/** The dashboard's panel for each kind of question, and for the time between questions. */
import { h, icon } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { coached } from "../coach.js";
import { pace } from "../pace.js";
import { readyPanel } from "../qualifying/sheet.js";
import { isPerson, nameOf, race } from "../race-data.js";
import { gearPanel, gearsAhead, lever } from "./gears.js";
import { movePanel } from "./moves.js";
import { ownDiePanel } from "./own-die.js";
import { pitPanel, tyresPanel } from "./tyres.js";

/** @typedef {{ scene: Scene, board: import("../board.js").Board, answer(answer: Answer): void }} Seat */

/** @param {Prompt} prompt @param {Seat} seat @returns {Panel} */
export const panelFor = (prompt, seat) => coached(prompt, seat, (vetted) => plainPanel(prompt, vetted));

/** @param {Prompt} prompt @param {Seat} seat @returns {Panel} */
function plainPanel(prompt, seat) {
  switch (prompt.kind) {
    case "gear":
      return gearPanel(prompt, seat);
    case "ready":
      return readyPanel(prompt, seat);
    case "die":
      return ownDiePanel(prompt, seat);
    case "tyres":
      return tyresPanel(prompt, seat);
    case "pit":
      return pitPanel(prompt, seat);
    default:
      return movePanel(prompt, seat);
  }
}

/** Whether the viewer still has a car to drive. @param {Scene} scene @param {number[]} seats */
export const anyoneDriving = (scene, seats) =>
  seats.some((seat) => isPerson(scene, seat) && (scene.stage !== "race" || scene.cars[seat].status === "racing"));

/** @param {Scene} scene @param {number} seat @param {string} headline @param {string} subline @returns {Panel} */
export const waitingPanel = (scene, seat, headline, subline) => ({
  headline,
  subline,
  controls: [lever(scene.cars[seat].gear)],
  idle: true,
});

/** @param {Scene} scene @param {number} seat @param {number[]} seats @param {() => void} skip @returns {Panel} */
export function watchingPanel(scene, seat, seats, skip) {
  const driving = race.online || anyoneDriving(scene, seats);
  const button = h(
    "button",
    { id: "skip", class: driving ? "skip" : "primary big", onclick: skip },
    icon("skip"),
    driving ? _("Skip ahead") : _("Skip to the result"),
  );
  return {
    headline: "",
    controls: driving ? [lever(scene.cars[seat].gear), button] : [h("div", { class: "row" }, button)],
    onKey(key) {
      if (key === "Escape") skip();
      return key === "Escape";
    },
  };
}

/**
 * The viewer's next gears, while the cars before theirs are still being shown. Choosing one skips the rest.
 * @param {GearPrompt} prompt @param {Scene} scene @param {Seat["board"]} board @returns {Panel}
 */
export function nextGearsPanel(prompt, scene, board) {
  const skip = () => {
    pace.hurry = true;
  };
  const [watching, gears] = [
    watchingPanel(scene, prompt.seat, [prompt.seat], skip),
    gearsAhead(prompt, scene, board, skip),
  ];
  return {
    ...gears,
    ownWords: true,
    headline: _("{name}, your next gear", { name: nameOf(prompt.seat) }),
    controls: [...gears.controls, ...watching.controls.slice(1)],
    onKey: (key) => Boolean(watching.onKey?.(key) || gears.onKey?.(key)),
  };
}
