/** Says that it is your turn to someone who is looking elsewhere: the tab's title, a chime, a notification. */
import { _ } from "../../lib/i18n.js";
import { notify } from "../../lib/notifications.js";
import { race } from "../race-data.js";
import { chime } from "../sounds.js";

const title = document.title;
/** @type {boolean | undefined} */
let calling;

/** @param {boolean} yourTurn */
export function callFor(yourTurn) {
  if (yourTurn === calling) return;
  calling = yourTurn;
  document.title = yourTurn ? `● ${_("Your turn")} · ${title}` : title;
  if (yourTurn && !document.hasFocus()) notify(race.id, [_("Your turn"), race.circuit]);
  // A pushed one may be about something else, and stays until the race is looked at.
  else if (!document.hidden) notify(race.id, null);
  if (yourTurn) chime();
}
