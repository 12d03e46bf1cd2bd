/** A die that is rolled on screen tumbles in front of the page, and takes no taps. */
import { byId, fill, h } from "../lib/dom.js";
import { BLACK_RANGE, diePicture, tumble } from "../race/dice.js";
import { rattle } from "../race/sounds.js";
import { summaryOf } from "./words.js";

const [ROLL_MS, SHOWN_MS] = [600, 1800];
let clearing = 0;

/** @param {CardboardView} view @param {LogLine} line */
export async function showThrow({ dice }, line) {
  const event = line.events.find((each) => "roll" in each);
  if (line.action.type !== "roll" || line.action.value || !event) return;
  const gear = event.type === "roll" ? event.gear : 0;
  const [box, picture] = [byId("thrown"), diePicture(gear, "")];
  clearTimeout(clearing);
  fill(box, picture);
  rattle(ROLL_MS, true);
  await tumble(picture, event.roll, dice[gear] ?? BLACK_RANGE, ROLL_MS);
  if (!picture.isConnected) return;
  box.append(h("b", {}, summaryOf(line)));
  clearing = setTimeout(fill, SHOWN_MS, box);
}
