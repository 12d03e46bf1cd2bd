/** Shows what is pushed, and a page of our own when the server is out of reach. It keeps no other page. */

/** The worker's own types can't be loaded beside a page's. @type {any} */
const worker = self;
const OFFLINE = "/offline";
const ITS_FILES = ["/static/css/base.css", "/static/logo.svg", "/static/js/offline.js"];

/** @param {string} type @param {(event: any) => Promise<unknown>} task */
const on = (type, task) => worker.addEventListener(type, (/** @type {any} */ event) => event.waitUntil(task(event)));

on("install", async () => {
  await (await caches.open("offline")).addAll([OFFLINE, ...ITS_FILES]);
  await worker.skipWaiting();
});

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  if (request.destination === "document" && request.method === "GET") {
    // Asked for afresh: browsers differ on the headers and cookies of a link from another site that is passed on.
    const page = fetch(request.url, { headers: { Accept: request.headers.get("Accept") }, redirect: "manual" });
    event.respondWith(page.catch(() => caches.match(OFFLINE)));
  } else if (ITS_FILES.includes(new URL(request.url).pathname)) {
    event.respondWith(fetch(request).catch(() => caches.match(request)));
  }
});

// Safari ends a subscription whose pushes show nothing, so it is the server that holds word back.
on("push", async (event) => {
  const { title, body, race } = event.data.json();
  const pictures = { icon: "/static/app/icon-192.png", badge: "/static/app/badge.png" };
  // A tag replaces the race's last one, which not every browser does aloud, or at all.
  for (const old of await worker.registration.getNotifications({ tag: race })) old.close();
  await worker.registration.showNotification(title, { body, tag: race, renotify: true, data: { race }, ...pictures });
});

on("notificationclick", async ({ notification }) => {
  notification.close();
  const path = `/races/${notification.data.race}`;
  /** @type {{ url: string, focus: () => unknown }[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = tabs.find(({ url }) => new URL(url).pathname === path && !url.includes("view=tv"));
  await (open ? open.focus() : worker.clients.openWindow(path));
});

on("pushsubscriptionchange", async ({ oldSubscription, newSubscription }) => {
  const renewed = newSubscription ?? (await worker.registration.pushManager.subscribe(oldSubscription.options));
  await fetch("/api/push/device", { method: "PUT", body: JSON.stringify(renewed) });
});
