/** The operator gives someone a new private link, or withdraws their own. */
import { call, request } from "./lib/api.js";
import { goTo } from "./lib/busy.js";
import { confirm, press } from "./lib/dialogs.js";
import { h } from "./lib/dom.js";
import { _ } from "./lib/i18n.js";

const signOut = document.getElementById("sign-out");
signOut?.addEventListener("click", () =>
  press(signOut, async () => {
    if (!(await confirm(_("Sign out your other devices? Your earlier links stop working too."), _("Sign out")))) return;
    await request("DELETE", "/api/operator/devices");
    goTo("/me?signed_out=true");
  }),
);

for (const button of document.querySelectorAll("button")) {
  const { person } = button.dataset;
  if (!person) continue;
  button.onclick = () =>
    press(button, async () => {
      if (!(await confirm(_("Replace this person’s link? Their old one stops working."), _("New link")))) return;
      const { link } = await call("POST", `/api/people/${person}/key`);
      const field = h("input", { readonly: true, value: link, size: 40, "aria-label": _("New link") });
      button.replaceWith(field);
      field.focus();
    });
}
