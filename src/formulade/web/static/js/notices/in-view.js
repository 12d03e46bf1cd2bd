/** Tells the server while a race is in view, so that none of this person's devices is notified of it. */
import { notify } from "../lib/notifications.js";

/** A screen that nobody has touched for this long may have nobody in front of it. */
const DESERTED_MS = 600_000;

/** Gives a way to tell it again at once. @param {string} race */
export function reportAttention(race) {
  let [touched, timer, inView] = [Date.now(), 0, false];

  async function report() {
    const [idle, was] = [Math.max(Date.now() - touched, 0), inView];
    inView = !document.hidden && idle < DESERTED_MS;
    if (!inView && !was) return;
    if (!was) notify(race, null);
    const body = JSON.stringify({ in_view: inView, idle });
    const reply = await fetch(`/api/races/${race}/attention`, { method: "PUT", body, keepalive: true })
      .then((response) => response.json())
      // The server's note lapses by itself.
      .catch(() => ({}));
    clearTimeout(timer);
    timer = setTimeout(report, 1000 * (reply.renew_seconds ?? 20));
  }

  const touch = () => {
    touched = Date.now();
    if (!inView) report();
  };
  for (const type of ["pointerdown", "pointermove", "keydown"])
    addEventListener(type, touch, { capture: true, passive: true });
  document.addEventListener("visibilitychange", () => (document.hidden ? report() : touch()));
  report();
  return report;
}
