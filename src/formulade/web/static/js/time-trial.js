import { createAndOpen } from "./lib/api.js";
import { byId } from "./lib/dom.js";
import { keepTyped } from "./lib/drafts.js";
import { onSubmit } from "./lib/forms.js";
import { prefer, preference } from "./lib/preferences.js";
import { adopt, offeredName } from "./lib/you.js";
import { showChosenCircuit } from "./setup/chooser.js";

const form = /** @type {HTMLFormElement} */ (byId("trial"));
const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const chosen = () => ({ circuit: field("circuit").value, name: field("driver").value, aids: field("aids").checked });

const last = preference("trial", chosen());
field("circuit").value = last.circuit;
showChosenCircuit(form);
field("driver").value = offeredName();
field("aids").checked = last.aids;

keepTyped(form);
onSubmit(form, async () => {
  prefer("trial", chosen());
  await adopt(chosen().name);
  return createAndOpen("/api/time-trials", chosen());
});
