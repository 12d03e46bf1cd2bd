/** Joining a championship, under a new name or as one of its drivers. */
import { call } from "../lib/api.js";
import { attempt } from "../lib/dialogs.js";
import { embedded } from "../lib/dom.js";
import { prefer, preference } from "../lib/preferences.js";
import { input, sendOnSubmit } from "./fields.js";

const url = `/api/seasons/${embedded("data").id}/join`;
const invitation = location.hash.slice(1);
const newcomer = document.getElementById("join");

for (const part of document.querySelectorAll("[data-invited]")) part.toggleAttribute("hidden", !invitation);
document.getElementById("uninvited")?.toggleAttribute("hidden", Boolean(invitation));

if (newcomer) {
  input("name").value ||= preference("name", "");
  sendOnSubmit("join", "POST", url, () => {
    prefer("name", input("name").value);
    return { name: input("name").value, invitation };
  });
}

for (const button of document.querySelectorAll("button")) {
  const name = button.dataset.claim;
  if (!name) continue;
  button.onclick = () =>
    attempt(async () => {
      const season = await call("POST", url, { name, invitation });
      if (newcomer) location.assign(season.url);
      else location.reload();
    });
}

// A whole link may be pasted over one that was cut short.
addEventListener("hashchange", () => location.reload());
