/** A circuit's own page, where its owner may give it a picture. */
import { goTo } from "../lib/busy.js";
import { attempt } from "../lib/dialogs.js";
import { byId } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { showWait } from "../lib/waiting.js";
import { watchDrops } from "./files.js";
import { setPicture } from "./pictures.js";

const picker = /** @type {HTMLInputElement} */ (byId("picture"));

/** @param {File | undefined} file */
async function take(file) {
  if (!file || picker.disabled) return;
  picker.disabled = true;
  const endWait = showWait(_("Reading the file…"));
  await attempt(() => setPicture(picker.dataset.circuit ?? "", file).then(() => goTo()));
  endWait();
  picker.value = "";
  picker.disabled = false;
}

picker.onchange = () => take(picker.files?.[0]);
watchDrops(take);
