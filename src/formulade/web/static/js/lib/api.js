import { goTo } from "./busy.js";
import { _ } from "./i18n.js";
import { showWait } from "./waiting.js";

/** A request that failed, with a message fit to show. Status 0 means that the server was not reached. */
export class Refusal extends Error {
  /** @param {string} message @param {number} status @param {{ field?: string, complaint?: string }} [about] */
  constructor(message, status, { field = "", complaint = "" } = {}) {
    super(message);
    this.status = status;
    /** The path of the field at fault, as in `seats[1].name`. */
    this.field = field;
    /** What is wrong with it, to follow its name. */
    this.complaint = complaint;
  }
}

/** A proxy that gives up waiting can't know what the server went on to do. @param {number} status */
const unexplained = (status) =>
  status > 500
    ? _("The server did not answer. Look whether it was done before you try again.")
    : _("The server ran into a fault. Nothing was changed.");

/** @param {string} method @param {string} url @param {unknown} [body] a file goes as it is, all else as JSON */
export async function request(method, url, body) {
  const payload = body === undefined || body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(url, { method, body: payload }).catch(() => {
    throw new Refusal(_("The server can't be reached. Check your connection, and that Formulade is running."), 0);
  });
  if (response.ok) {
    dispatchEvent(new Event("reached"));
    return response;
  }
  const reply = await response.json().catch(() => ({}));
  throw new Refusal(reply.error ?? unexplained(response.status), response.status, reply);
}

/** @param {string} method @param {string} url @param {unknown} [body] @returns {Promise<any>} */
export const call = async (method, url, body) => (await request(method, url, body)).json();

/**
 * Makes something, and goes to its page. The wait shows until that page arrives.
 * @param {string} url @param {unknown} [body] @param {string} [why] said if it takes a while
 */
export async function createAndOpen(url, body, why = "") {
  const endWait = showWait(why);
  try {
    const made = await call("POST", url, body);
    goTo(made.url);
    return made;
  } catch (error) {
    endWait();
    throw error;
  }
}

/** @param {string} url @param {unknown} [body] */
export const startRace = (url, body) =>
  createAndOpen(url, body, _("Getting the cars ready. The first race on a circuit takes a few seconds."));

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
