/** Says that it is your turn to someone who is looking elsewhere: the tab's title, a chime, a notification. */
import { _ } from "../../lib/i18n.js";
import { preference } from "../../lib/preferences.js";
import { race } from "../race-data.js";

const title = document.title;
/** Browsers withhold notifications over plain HTTP. */
export const canNotify = isSecureContext && "Notification" in window;
/** @type {Notification | undefined} */
let notice;
let calling = false;

function chime() {
  // Until the page has been touched, a browser refuses to make a sound.
  if (!preference("sound", true) || !navigator.userActivation?.hasBeenActive) return;
  const audio = new AudioContext();
  [660, 880].forEach((pitch, n) => {
    const [tone, volume] = [new OscillatorNode(audio, { frequency: pitch }), new GainNode(audio, { gain: 0.15 })];
    const at = audio.currentTime + 0.13 * n;
    volume.gain.setTargetAtTime(0, at + 0.05, 0.08);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.5);
  });
  setTimeout(() => audio.close(), 1000);
}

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
