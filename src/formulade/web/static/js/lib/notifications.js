/** The system's notifications, shown through the service worker. */

/** They are withheld over plain HTTP, and on an iPhone outside the Home Screen. */
export const canNotify = "serviceWorker" in navigator && "Notification" in window;

/** The worker's registration, once it can be used. */
async function worker() {
  const registration = await navigator.serviceWorker.register("/static/js/service-worker.js");
  // No page is within its scope, so `serviceWorker.ready` would never settle.
  const starting = registration.installing ?? registration.waiting;
  while (starting && !registration.active && starting.state !== "redundant")
    await new Promise((resolve) => starting.addEventListener("statechange", resolve, { once: true }));
  return registration;
}

let latest = Promise.resolve();

/** Replaces the notification with this tag. A tap on it leads to this page. @param {string} tag @param {[title: string, body: string] | null} words null to take it down */
export function notify(tag, words) {
  if (!canNotify || Notification.permission !== "granted") return;
  const replace = async () => {
    const registration = await worker();
    for (const old of await registration.getNotifications({ tag })) old.close();
    const options = { body: words?.[1], tag, icon: "/static/logo.svg", data: { url: location.href } };
    if (words) await registration.showNotification(words[0], options);
  };
  // In order, so that a slow one is not left up after it was taken down.
  latest = latest.then(replace).catch(console.warn);
}
