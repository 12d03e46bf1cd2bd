/** Says that it is your turn to someone who is looking elsewhere: the tab's title, a chime, a notification. */
import { _ } from "../../lib/i18n.js";
import { notify } from "../../lib/notifications.js";
import { race } from "../race-data.js";
import { chime } from "../sounds.js";

export { canNotify } from "../../lib/notifications.js";

const title = document.title;
/** @type {boolean | undefined} */
let calling;

/** @param {boolean} yourTurn */
export function callFor(yourTurn) {
  if (yourTurn === calling) return;
  calling = yourTurn;
  document.title = yourTurn ? `● ${_("Your turn")} · ${title}` : title;
  notify(race.id, yourTurn && !document.hasFocus() ? [_("Your turn"), race.circuit] : null);
  if (yourTurn) chime();
}
