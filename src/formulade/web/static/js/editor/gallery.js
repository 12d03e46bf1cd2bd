/** The gallery takes a file, picked or dropped anywhere on the page. */
import { createAndOpen, messageOf } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

const picker = /** @type {HTMLInputElement} */ (byId("file"));
const options = /** @type {HTMLFormElement} */ (byId("options"));

/** @param {File | undefined} file */
async function bringIn(file) {
  if (!file || picker.disabled) return;
  const typed = new FormData(options);
  const query = new URLSearchParams({
    name: file.name.replace(/\.\w+$/, "").replace(/[_\s]+/g, " "),
    direction: String(typed.get("direction")),
    lap: String(typed.get("lap")),
    start: typed.get("start") ? String(Number(typed.get("start")) / 100) : "",
  });
  picker.disabled = true;
  byId("refusal").textContent = "";
  byId("progress").textContent = _("Building a circuit from {file}…", { file: file.name });
  try {
    await createAndOpen(`/api/circuits/file?${query}`, file);
  } catch (error) {
    byId("refusal").textContent = `${file.name}: ${messageOf(error)}`;
  }
  byId("progress").textContent = picker.value = "";
  picker.disabled = false;
}

picker.onchange = () => bringIn(picker.files?.[0]);
options.onsubmit = (event) => event.preventDefault();
addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  event.preventDefault();
  document.body.classList.remove("dropping");
  bringIn(event.dataTransfer?.files[0]);
});
