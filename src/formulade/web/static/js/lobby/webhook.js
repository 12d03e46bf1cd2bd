/** The host's form that connects the race to a chat channel. It keeps no draft, as the address is a secret. */
import { request } from "../lib/api.js";
import { byId, embedded } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";

const form = /** @type {HTMLFormElement} */ (byId("webhook"));

onSubmit(form, async () => {
  await request("PUT", `/api/races/${embedded("data").id}/webhook`, Object.fromEntries(new FormData(form)));
  location.reload();
});
