/** The host's list of the points that each car is built with. */
import { byId, fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

/** @type {{ name: HTMLElement, field: HTMLInputElement }[]} */
let rows = [];

/** The fields stay, since the host may be typing in one. @param {Update} update @param {import("./seats.js").Send} send */
export function showPoints({ entries, free_seats, in_lobby }, send) {
  const list = byId("points");
  byId("own-points").hidden = !in_lobby;
  if (rows.length !== entries.length) {
    rows = entries.map((_entry, seat) => {
      const field = h("input", { type: "number", min: 1, placeholder: list.dataset.usual });
      field.onchange = () =>
        field.reportValidity() && send("points", { seat, points: field.value ? Number(field.value) : null });
      return { name: h("span"), field };
    });
    fill(list, ...rows.map(({ name, field }) => h("label", {}, name, field)));
  }
  entries.forEach((entry, seat) => {
    const { name, field } = rows[seat];
    fill(name, `${seat + 1}. ${free_seats.includes(seat) && !list.dataset.named ? _("Free seat") : entry.name}`);
    if (field !== document.activeElement) field.value = String(entry.points ?? "");
  });
}
