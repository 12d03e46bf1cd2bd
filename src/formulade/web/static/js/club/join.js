/** Arriving by the club's invitation, which is after the #. */
import { call } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { keepTyped } from "../lib/drafts.js";
import { onSubmit } from "../lib/forms.js";
import { prefer, preference } from "../lib/preferences.js";

const form = /** @type {HTMLFormElement} */ (byId("join"));
const name = /** @type {HTMLInputElement} */ (byId("name"));

name.value ||= preference("name", "");
keepTyped(form);
onSubmit(form, async () => {
  const { url } = await call("POST", "/api/club/join", { name: name.value, invitation: location.hash.slice(1) });
  prefer("name", name.value);
  location.replace(url);
});
