/** The club page: a member's own name, and the operator's buttons. */
import { request } from "../lib/api.js";
import { goTo } from "../lib/busy.js";
import { confirm, press } from "../lib/dialogs.js";
import { byId } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { _ } from "../lib/i18n.js";

const name = /** @type {HTMLInputElement} */ (byId("name"));

onSubmit(byId("rename"), async () => {
  await request("PUT", "/api/club/name", { name: name.value });
  goTo();
});

/** @param {DOMStringMap} asks */
async function act({ admit, unlist }) {
  if (admit) await request("PUT", `/api/club/members/${admit}`);
  if (unlist) {
    if (!(await confirm(_("Take this off the club page? It is not deleted."), _("Remove")))) return;
    await request("PUT", unlist, { listed: false });
  }
  goTo();
}

for (const button of document.querySelectorAll("button")) {
  if (button.matches("[data-admit], [data-unlist]")) button.onclick = () => press(button, () => act(button.dataset));
}
