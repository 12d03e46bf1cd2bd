/** The operator gives someone a new private link. */
import { call } from "./lib/api.js";
import { attempt, confirm } from "./lib/dialogs.js";
import { h } from "./lib/dom.js";
import { _ } from "./lib/i18n.js";

for (const button of document.querySelectorAll("button")) {
  const { person } = button.dataset;
  if (!person) continue;
  button.onclick = () =>
    attempt(async () => {
      if (!(await confirm(_("Replace this person’s link? Their old one stops working."), _("New link")))) return;
      const { link } = await call("POST", `/api/people/${person}/key`);
      const field = h("input", { readonly: true, value: link, size: 40, "aria-label": _("New link") });
      button.replaceWith(field);
      field.focus();
    });
}
