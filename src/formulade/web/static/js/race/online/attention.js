/** Says that it is your turn to someone who is looking elsewhere: the tab's title, a chime, a notification. */
import { _ } from "../../lib/i18n.js";
import { race } from "../race-data.js";
import { chime } from "../sounds.js";

const title = document.title;
/** Browsers withhold notifications over plain HTTP. */
export const canNotify = isSecureContext && "Notification" in window;
/** @type {Notification | undefined} */
let notice;
let calling = false;

/** @param {boolean} yourTurn */
export function callFor(yourTurn) {
  if (yourTurn === calling) return;
  calling = yourTurn;
  document.title = yourTurn ? `● ${_("Your turn")} · ${title}` : title;
  notice?.close();
  if (!yourTurn) return;
  chime();
  if (canNotify && Notification.permission === "granted" && !document.hasFocus()) {
    try {
      notice = new Notification(_("Your turn"), { body: race.circuit, tag: race.id, icon: "/static/logo.svg" });
      notice.onclick = () => focus();
    } catch {
      // Some phones allow notifications only from a service worker.
    }
  }
}
