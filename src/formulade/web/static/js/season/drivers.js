/** Joining a championship, under a new name or as one of its drivers. */
import { showSeatLink } from "../club/seat-link.js";
import { call } from "../lib/api.js";
import { goTo } from "../lib/busy.js";
import { press } from "../lib/dialogs.js";
import { embedded } from "../lib/dom.js";
import { keepTyped } from "../lib/drafts.js";
import { onSubmit } from "../lib/forms.js";
import { adopt, offeredName } from "../lib/you.js";
import { input } from "./fields.js";

const { id, listed } = embedded("data");
const url = `/api/seasons/${id}/join`;
const invitation = location.hash.slice(1);
const invited = Boolean(invitation || listed);
const newcomer = document.getElementById("join");

for (const part of document.querySelectorAll("[data-invited]")) part.toggleAttribute("hidden", !invited);
document.getElementById("uninvited")?.toggleAttribute("hidden", invited);

if (newcomer instanceof HTMLFormElement) {
  input("name").value ||= offeredName();
  keepTyped(newcomer);
  onSubmit(newcomer, async () => {
    const season = await call("POST", url, { name: input("name").value, invitation });
    await adopt(input("name").value);
    goTo(season.url);
  });
}

for (const button of document.querySelectorAll("button")) {
  const { claim: name, lost } = button.dataset;
  if (lost) button.onclick = () => press(button, () => showSeatLink(`/seasons/${id}`, lost, { name: lost }));
  if (!name) continue;
  button.onclick = () =>
    press(button, async () => {
      const season = await call("POST", url, { name, invitation });
      if (newcomer) await adopt(name);
      goTo(newcomer ? season.url : undefined);
    });
}

// A whole link may be pasted over one that was cut short.
addEventListener("hashchange", () => location.reload());
