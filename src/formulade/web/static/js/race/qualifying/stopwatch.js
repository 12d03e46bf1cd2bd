/** Shows the server's stopwatch. The page only counts on from the server's last reading. */
import { byId, fill, h, icon } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { race } from "../race-data.js";

const TICK_MS = 250;
let ticking = 0;

/** @param {number} milliseconds @param {boolean} [tenths] */
export function timeInWords(milliseconds, tenths = true) {
  const seconds = String(Math.floor(milliseconds / 1000) % 60).padStart(2, "0");
  return `${Math.floor(milliseconds / 60000)}:${seconds}${tenths ? `.${Math.floor(milliseconds / 100) % 10}` : ""}`;
}

export const stopStopwatch = () => clearInterval(ticking);

/** @param {Scene} scene @param {number} [runningFrom] the server's reading, if the clock is running */
export function showStopwatch(scene, runningFrom) {
  const [box, began] = [byId("stopwatch"), performance.now()];
  const timing = scene.stage === "qualifying" && scene.turn !== null && scene.cars[scene.turn].timing;
  stopStopwatch();
  box.hidden = !timing || timing.out;
  if (!timing) return;
  const draw = () => {
    const now = runningFrom === undefined ? timing.milliseconds : runningFrom + performance.now() - began;
    const score = timing.score - timing.minutes + Math.floor(now / 60000);
    fill(
      box,
      race.clock && h("b", { id: "time" }, icon("stopwatch"), timeInWords(now, false)),
      h("span", {}, _("Score {score}", { score })),
    );
  };
  draw();
  if (runningFrom !== undefined) ticking = setInterval(draw, TICK_MS);
}
