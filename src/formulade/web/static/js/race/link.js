/** The page's line to the server. Whatever goes wrong, it ends by catching up with what the server holds. */
import { call, messageOf, Refusal } from "../lib/api.js";
import { toast } from "../lib/dialogs.js";
import { race } from "./race-data.js";

const RETRY_MS = 1500;
const [STALE, GONE] = [409, 404];

/** @param {number} seen @returns {Promise<Update>} */
export async function catchUp(seen) {
  for (let failed = false; ; failed = true) {
    try {
      const update = await call("GET", `/api/races/${race.id}?seen=${seen}`);
      if (failed) toast("");
      return update;
    } catch (error) {
      if (error instanceof Refusal && error.status === GONE) location.reload();
      toast(messageOf(error));
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** Tells the server that the question is in view, so that the stopwatch runs. @param {number} seen @returns {Promise<number | null>} its reading */
export const questionShown = (seen) =>
  call("POST", `/api/races/${race.id}/shown`, { seen }).then(
    (reply) => reply.milliseconds,
    // The server starts its clock by itself soon enough.
    () => null,
  );

/** @param {string} route @param {number} seen @param {Record<string, unknown>} body @returns {Promise<Update>} */
export async function post(route, seen, body) {
  try {
    return await call("POST", `/api/races/${race.id}/${route}`, { ...body, seen });
  } catch (error) {
    toast(messageOf(error));
    // A pause keeps a failing server from being asked again and again.
    if (!(error instanceof Refusal && error.status === STALE))
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    return catchUp(seen);
  }
}
