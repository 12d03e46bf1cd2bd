/** Stands behind notifications, which phones show only for a service worker. It caches nothing. */

/** The worker's own types can't be loaded beside a page's. @type {any} */
const worker = self;

/** @param {string} url */
async function bringUp(url) {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = tabs.find((/** @type {{ url: string }} */ tab) => new URL(tab.url).pathname === new URL(url).pathname);
  return open ? open.focus() : worker.clients.openWindow(url);
}

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(bringUp(event.notification.data.url));
});
