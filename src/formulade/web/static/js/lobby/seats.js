/** The lobby's list of seats, with what the viewer may do to each. */
import { showSeatLink } from "../club/seat-link.js";
import { attempt, confirm } from "../lib/dialogs.js";
import { byId, classes, fill, h, iconButton, select } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { carPicture } from "../lib/livery.js";
import { mateOf } from "../lib/pairs.js";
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

/** @param {SeatPlan} entry */
const pointsInWords = ({ points }) => points !== null && ` · ${ngettext("{n} wear point", "{n} wear points", points)}`;

/** Taking a bot out loses nothing, and needs no question. @param {number} seat @param {Update} update */
function mayFree(seat, { entries, seats, in_lobby }) {
  const { name, driver } = entries[seat];
  const both = mateOf(entries, entries[seat]) ? ` ${_("This goes for both cars.")}` : "";
  if (!seats.includes(seat))
    return confirm(
      _("Take {name}’s seat away? Whoever has the invitation can then take it.", { name }) + both,
      _("Free the seat"),
    );
  if (driver !== "person" && in_lobby) return true;
  return confirm(
    _("Give up {name}’s seat? You can take it back for as long as it is free.", { name }) + both,
    _("Free the seat"),
  );
}

/** @param {LobbyData} race @param {Update} update @param {Send} send @param {(seat: number) => void} take @param {boolean} mayTakeAny */
export function showSeats(race, update, send, take, mayTakeAny) {
  const { entries, seats, free_seats, connected, in_lobby, kept_seat } = update;
  // Drawn afresh only when it differs, so that an open menu stays open.
  const state = JSON.stringify([entries, seats, free_seats, connected, kept_seat]);
  if (state === shown) return;
  shown = state;
  const rows = entries.map(({ name, colour, second }, seat) => {
    const mate = mateOf(entries, entries[seat]);
    const free = free_seats.includes(seat);
    const unnamed = free && in_lobby && !race.season;
    const title = h("strong", {}, unnamed ? _("Free seat") : name);
    if (second && mate) {
      const whose = h(
        "small",
        {},
        unnamed ? _("2nd car") : _("{name}’s second car", { name: mate.name }),
        pointsInWords(entries[seat]),
      );
      return h(
        "li",
        { class: classes({ listed: true, second, free }) },
        carPicture(colour, true),
        h("p", {}, title, whose),
      );
    }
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
      carPicture(colour, second),
      h("p", {}, title, h("small", {}, holderInWords(seat, update), pointsInWords(entries[seat]))),
      free && in_lobby && race.host && bots,
      free &&
        (mayTakeAny || seat === kept_seat) &&
        h("button", { class: "primary", onclick: () => take(seat) }, mate ? _("Take both seats") : _("Take this seat")),
      !free &&
        race.host &&
        !seats.includes(seat) &&
        entries[seat].driver === "person" &&
        iconButton("link", _("Replace a lost link: {name}", { name }), {
          class: "quiet for-members",
          onclick: () => attempt(() => showSeatLink(`/races/${race.id}`, name, { seat })),
        }),
      !free &&
        (race.host || seats.includes(seat)) &&
        iconButton("close", _("Free the seat: {name}", { name }), {
          onclick: async () => (await mayFree(seat, update)) && send("free-seat", { seat }),
        }),
    );
  });
  fill(byId("seats"), ...rows);
}
