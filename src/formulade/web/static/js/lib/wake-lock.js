/** Keeps the screen on. Browsers allow that only over HTTPS, or on the server's own computer. */

let wanted = false;
/** @type {WakeLockSentinel | null} */
let lock = null;
let latest = Promise.resolve();

async function settle() {
  if (!wanted) await lock?.release();
  else if (!document.hidden && (!lock || lock.released)) lock = await navigator.wakeLock.request("screen");
}

function follow() {
  // It may be refused, as on a low battery.
  if ("wakeLock" in navigator) latest = latest.then(settle).catch(() => {});
}

/** @param {boolean} on */
export function keepAwake(on) {
  wanted = on;
  follow();
}

// The lock is lost whenever the page is hidden, and Safari may grant it only on a tap.
for (const type of ["visibilitychange", "click"]) document.addEventListener(type, follow);
