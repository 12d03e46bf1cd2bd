/** The dashboard's panel for each kind of question, and for the time between questions. */
import { h, icon } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { coached } from "../coach.js";
import { pace } from "../pace.js";
import { readyPanel } from "../qualifying/sheet.js";
import { isPerson, nameOf, race } from "../race-data.js";
import { buildPanel } from "./build.js";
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
    case "build":
      return buildPanel(prompt, seat);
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

/** @param {Panel} panel @param {() => void} skip @returns {Panel} */
const withSkip = (panel, skip) => ({
  ...panel,
  controls: [
    ...panel.controls,
    h("button", { id: "skip", class: "skip", onclick: skip }, icon("skip"), _("Skip ahead")),
  ],
  onKey(key) {
    if (key === "Escape") skip();
    return key === "Escape" || Boolean(panel.onKey?.(key));
  },
});

/** @param {Scene} scene @param {number} seat @param {number[]} seats @param {() => void} skip @returns {Panel} */
export function watchingPanel(scene, seat, seats, skip) {
  const panel = withSkip({ headline: "", controls: [lever(scene.cars[seat].gear)] }, skip);
  if (race.online || anyoneDriving(scene, seats)) return panel;
  const button = h(
    "button",
    { id: "skip", class: "primary big", onclick: skip },
    icon("skip"),
    _("Skip to the result"),
  );
  return { ...panel, controls: [h("div", { class: "row" }, button)] };
}

/**
 * The viewer's next gears, while the cars before theirs are still being shown. Choosing one skips the rest.
 * @param {GearPrompt} prompt @param {Car} car as it will be then @param {Seat["board"]} board
 */
export function nextGearsPanel(prompt, car, board) {
  const skip = () => {
    pace.hurry = true;
  };
  const headline = _("{name}, your next gear", { name: nameOf(prompt.seat) });
  return withSkip({ ...gearsAhead(prompt, car, board, skip), headline, ownWords: true }, skip);
}
