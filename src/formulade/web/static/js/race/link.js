/** The page's line to the server. Whatever goes wrong, it ends by catching up with what the server holds. */
import { call, Refusal } from "../lib/api.js";
import { loading } from "../lib/busy.js";
import { toastError } from "../lib/dialogs.js";
import { keepOpen } from "../lib/socket.js";
import { showWait } from "../lib/waiting.js";
import { race } from "./race-data.js";

const RETRY_MS = 1500;
const [STALE, GONE] = [409, 404];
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
export const listen = (seen, receive, onState) =>
  keepOpen(() => `${address}/live?seen=${seen()}&tv=${race.view === "tv"}`, receive, onState);
