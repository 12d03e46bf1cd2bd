/** The page's line to the server. Whatever goes wrong, it ends by catching up with what the server holds. */
import { call, Refusal } from "../lib/api.js";
import { loading } from "../lib/busy.js";
import { toastError } from "../lib/dialogs.js";
import { showWait } from "../lib/waiting.js";
import { race } from "./race-data.js";

const RETRY_MS = 1500;
/** The server sends something every 20 seconds, so a longer silence is a connection that has dropped unnoticed. */
const SILENCE_MS = 50_000;
const [STALE, GONE, SOCKET_GONE] = [409, 404, 4404];
const address = `/api/races/${race.id}`;

const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_MS));

/** @param {number} seen */
export const catchUp = (seen) => loading(keepAsking(seen));

/** @param {number} seen @returns {Promise<Update>} */
async function keepAsking(seen) {
  for (;;) {
    try {
      const update = await call("GET", `${address}?seen=${seen}&tv=${race.view === "tv"}`);
      // The server is behind this page, as after a backup is restored.
      if (update.first < seen) location.reload();
      return update;
    } catch (error) {
      if (error instanceof Refusal && error.status === GONE) location.reload();
      toastError(error);
      await pause();
    }
  }
}

/** Tells the server that the question is in view, so that the stopwatch runs. @param {number} seen @returns {Promise<number | null>} its reading */
export const questionShown = (seen) =>
  call("POST", `${address}/shown`, { seen }).then(
    (reply) => reply.milliseconds,
    // The server starts its clock by itself soon enough.
    () => null,
  );

/** For a form, which shows a failure itself. @param {string} route @param {number} seen @param {Record<string, unknown>} body @returns {Promise<Update>} */
export const submit = (route, seen, body) =>
  call("POST", `${address}/${route}`, { ...body, seen }).finally(showWait(""));

/** @type {typeof submit} */
export async function post(route, seen, body) {
  try {
    return await submit(route, seen, body);
  } catch (error) {
    toastError(error);
    // A pause keeps a failing server from being asked again and again.
    if (!(error instanceof Refusal && error.status === STALE)) await pause();
    return catchUp(seen);
  }
}

/**
 * Keeps a socket open for good. Each new one starts from the frames that have come, so none is missed.
 * @param {() => number} seen @param {(update: Update) => void} receive @param {(up: boolean) => void} onState
 */
export function listen(seen, receive, onState, failures = 0) {
  const socket = new WebSocket(
    `${location.origin.replace("http", "ws")}${address}/live?seen=${seen()}&tv=${race.view === "tv"}`,
  );
  const giveUp = () => {
    clearTimeout(silence);
    socket.onclose = socket.onmessage = null;
    socket.close();
    removeEventListener("offline", giveUp);
    onState(false);
    // At random, so that a restarted server is not rushed by everyone at once.
    const wait = Math.min(400 * 2 ** failures, 5000) * (0.5 + Math.random());
    setTimeout(() => listen(seen, receive, onState, failures + 1), wait);
  };
  let silence = setTimeout(giveUp, SILENCE_MS);
  socket.onmessage = ({ data }) => {
    clearTimeout(silence);
    silence = setTimeout(giveUp, SILENCE_MS);
    if (failures) dispatchEvent(new Event("reached"));
    failures = 0;
    onState(true);
    receive(JSON.parse(data));
  };
  socket.onclose = ({ code }) => (code === SOCKET_GONE ? location.reload() : giveUp());
  addEventListener("offline", giveUp);
}
