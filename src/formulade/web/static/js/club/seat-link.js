/** Makes a link that gives a guest their seat back, and shows it with its QR code. */
import { call } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

/** @param {string} path of the race or the championship @param {string} name @param {unknown} which seat or driver */
export async function showSeatLink(path, name, which) {
  const { link, qr, member, days } = await call("POST", `/api${path}/seat-link`, which);
  const title = _("A new link for {name}", { name });
  const field = h("input", { readonly: true, value: link, "aria-label": title });
  const share = h("div", { class: "share" }, h("div", {}, field));
  // The server draws it, from no text of anyone's.
  share.insertAdjacentHTML("afterbegin", qr);
  const hint = _(
    "Send it to them alone. Whoever opens it within {days} days takes over this seat, and nothing else of theirs. It works once.",
    { days },
  );
  const better = _(
    "{name} is a member of the club. To give them back their membership and ratings too, the operator should replace their link on the club page instead.",
    { name },
  );
  const close = h("form", { method: "dialog", class: "row" }, h("button", {}, _("Close")));
  const seat = [share, h("p", { class: "hint" }, hint)];
  // For a member this link is second best: it parts the seat from all else that they have.
  const forMember = [
    h("p", {}, better),
    h("p", {}, h("a", { class: "button primary", href: "/club" }, _("The club"))),
    h("details", {}, h("summary", {}, _("Give back only this seat, as a guest")), ...seat),
  ];
  const dialog = h("dialog", { "aria-label": title }, h("h2", {}, title), ...(member ? forMember : seat), close);
  document.body.append(dialog);
  dialog.onclose = () => dialog.remove();
  dialog.showModal();
}
