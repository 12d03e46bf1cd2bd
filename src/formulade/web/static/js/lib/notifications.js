/** The system's notifications on this device: pushed by the server or, failing that, shown by an open page. */
import { call, request } from "./api.js";
import { prefer, preference } from "./preferences.js";

/** They are withheld over plain HTTP, and on an iPhone outside the Home Screen. */
export const canNotify = "serviceWorker" in navigator && "Notification" in window && "PushManager" in window;

export const isOn = () => canNotify && Notification.permission === "granted" && preference("notify", true);

let pushed = false;

/** @param {ArrayBuffer | null} key */
const inBase64Url = (key) =>
  btoa(String.fromCharCode(...new Uint8Array(key ?? new ArrayBuffer(0))))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

/** Done on each visit too, since the person, the language or the server's key may have changed. */
export async function subscribe() {
  const [{ pushManager }, { key }] = await Promise.all([navigator.serviceWorker.ready, call("POST", "/api/push/key")]);
  const old = await pushManager.getSubscription();
  if (old && inBase64Url(old.options.applicationServerKey) !== key) await old.unsubscribe();
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  await request("PUT", "/api/push/device", subscription);
  pushed = true;
}

/** Call it straight from a tap: only then may the browser ask. */
export async function turnOn() {
  prefer("notify", (await Notification.requestPermission()) === "granted" || null);
}

export async function turnOff() {
  prefer("notify", false);
  pushed = false;
  const subscription = await (await navigator.serviceWorker.ready).pushManager.getSubscription();
  // Either alone stops them, so one that fails does no harm.
  if (subscription)
    await Promise.any([subscription.unsubscribe(), request("DELETE", "/api/push/device", subscription)]);
}

let latest = Promise.resolve();

/** Replaces a race's notification. @param {string} race @param {[title: string, body: string] | null} words null to take it down */
export function notify(race, words) {
  if (!isOn() || (words && pushed)) return;
  const replace = async () => {
    const registration = await navigator.serviceWorker.ready;
    for (const old of await registration.getNotifications({ tag: race })) old.close();
    const options = { body: words?.[1], tag: race, icon: "/static/app/icon-192.png", data: { race } };
    if (words) await registration.showNotification(words[0], options);
  };
  // In order, so that a slow one is not left up after it was taken down.
  latest = latest.then(replace).catch(console.warn);
}
