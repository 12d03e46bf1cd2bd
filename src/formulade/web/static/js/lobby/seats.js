/** The lobby's list of seats, with what the viewer may do to each. */
import { byId, fill, h, iconButton, select } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { carPicture } from "../lib/livery.js";
import { driverInWords } from "../lib/words.js";

/** @typedef {(route: string, body: Record<string, unknown>) => void} Send */

let shown = "";

/** @param {number} seat @param {Update} update */
function holderInWords(seat, { entries, seats, free_seats, connected }) {
  if (free_seats.includes(seat)) return _("Waiting for a driver");
  if (entries[seat].driver !== "person") return _("Bot: {level}", { level: driverInWords(entries[seat].driver) });
  if (seats.includes(seat)) return _("You");
  return connected?.includes(seat) ? _("Connected") : _("Not connected");
}

/** @param {LobbyData} race @param {Update} update @param {Send} send @param {((seat: number) => void) | null} take */
export function showSeats(race, update, send, take) {
  const { entries, seats, free_seats, connected, in_lobby } = update;
  // Drawn afresh only when it differs, so that an open menu stays open.
  const state = JSON.stringify([entries, seats, free_seats, connected]);
  if (state === shown) return;
  shown = state;
  const rows = entries.map(({ name, colour }, seat) => {
    const free = free_seats.includes(seat);
    const unnamed = free && in_lobby && !race.season;
    const bots = select(
      [["", _("Add a bot")], ...race.bots.map((bot) => /** @type {[string, string]} */ ([bot, driverInWords(bot)]))],
      "",
      {
        "aria-label": _("Who drives car {n}", { n: seat + 1 }),
        onchange: () => send("seat", { seat, driver: bots.value }),
      },
    );
    return h(
      "li",
      { class: free ? "listed free" : "listed" },
      carPicture(colour),
      h("p", {}, h("strong", {}, unnamed ? _("Free seat") : name), h("small", {}, holderInWords(seat, update))),
      free && in_lobby && race.host && bots,
      free && take && h("button", { class: "primary", onclick: () => take(seat) }, _("Take this seat")),
      !free &&
        (race.host || seats.includes(seat)) &&
        iconButton("close", _("Free the seat: {name}", { name }), { onclick: () => send("free-seat", { seat }) }),
    );
  });
  fill(byId("seats"), ...rows);
}
