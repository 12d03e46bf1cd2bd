/** The switch for notifications on this device, with what it means here or why it can't be used. */
import { messageOf, Refusal } from "../lib/api.js";
import { byId, fill } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { canNotify, isOn, subscribe, turnOff, turnOn } from "../lib/notifications.js";

const box = /** @type {HTMLInputElement} */ (byId("notify"));

function obstacle() {
  if (!isSecureContext)
    return _(
      "Browsers allow notifications only over HTTPS, which this server does not use. While this tab is open, it chimes when it is your turn.",
    );
  // Only Apple's browsers have this property.
  if (!canNotify && "standalone" in navigator)
    return _(
      "On an iPhone or iPad, tap Share, then Add to Home Screen, and turn this on in the app. If your races are not in it, paste your private link on its home page.",
    );
  if (!canNotify) return _("This browser has no notifications. A private window seldom has.");
  return Notification.permission === "denied"
    ? _("Notifications are blocked for this site. Allow them in the browser’s or the device’s settings, then reload.")
    : "";
}

/** @param {string} [words] */
function show(words) {
  [box.checked, box.disabled] = [isOn(), Boolean(obstacle())];
  const usual = _("When you are needed in any of your online races, even with the tab closed.");
  fill(byId("notify-state"), obstacle() || words || usual);
}

/** @param {() => void} subscribed */
export function offerNotifications(subscribed) {
  async function connect() {
    show(isOn() ? _("Turning on…") : "");
    if (!isOn()) return;
    try {
      await subscribe();
      // It may have been switched off meanwhile.
      if (!isOn()) await turnOff();
      show(isOn() ? _("On. You will be told when you are needed, even with the tab closed.") : "");
      subscribed();
    } catch (error) {
      const why =
        error instanceof Refusal ? messageOf(error) : _("This browser’s push service is off or out of reach.");
      show(isOn() ? `${why} ${_("For now, you are notified only while the race is open in a tab.")}` : "");
    }
  }
  box.onchange = () => (box.checked ? turnOn() : turnOff()).finally(connect);
  connect();
}
