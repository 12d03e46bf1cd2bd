/** The host's form that connects the race to a chat channel. */
import { request } from "../lib/api.js";
import { attempt } from "../lib/dialogs.js";
import { byId, embedded } from "../lib/dom.js";

const form = /** @type {HTMLFormElement} */ (byId("webhook"));

form.onsubmit = (event) => {
  event.preventDefault();
  attempt(async () => {
    await request("PUT", `/api/races/${embedded("data").id}/webhook`, Object.fromEntries(new FormData(form)));
    location.reload();
  });
};
