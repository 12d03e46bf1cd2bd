/** The lobby of an online race: who has which seat, the viewer's own car, and the start. */
import { clockInWords } from "../clock/words.js";
import { press } from "../lib/dialogs.js";
import { byId, embedded, fill, h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { whoHasTwo } from "../lib/pairs.js";
import { Feed } from "../race/feed.js";
import { catchUp, listen, post, submit } from "../race/link.js";
import { openChat } from "../race/online/chat.js";
import { chatInWords } from "../race/online/sentences.js";
import { TwoCars } from "../setup/two-cars.js";
import { Entry } from "./entry.js";
import { showPoints } from "./points.js";
import { showSeats } from "./seats.js";

/** @type {LobbyData} */
const race = embedded("data");
const invitation = location.hash.slice(1);
const outsider = "outsider" in document.documentElement.dataset;
const invited = !outsider && Boolean(invitation || race.listed);
const feed = new Feed(await catchUp(0));
const entry = new Entry(race, invitation, invited, receive);
const waiting = feed.latest.in_lobby;

/** @param {string} route @param {Record<string, unknown>} [body] */
const send = async (route, body = {}) => receive(await post(route, feed.received, body));

/** @type {TwoCars | null} */
const twoCars =
  document.getElementById("two-cars") && new TwoCars("nobody", () => send("second-cars", { who: twoCars?.who }));

function toTheRace() {
  location.replace(`/races/${race.id}${location.search}${waiting ? "#start" : ""}`);
  // Where only the hash differs, the browser would stay on this page.
  if (location.pathname === `/races/${race.id}`) location.reload();
}

/** @param {Update} update */
function stateInWords({ in_lobby, free_seats, seats, lost_seat, kept_seat }) {
  if (lost_seat !== null) return _("The host has taken your seat away. You are now watching.");
  if (!in_lobby) return _("The race has already started.");
  if (race.host) return free_seats.length ? _("Seats that are still free at the start are left out.") : "";
  if (seats.length) return _("You have a seat. The race opens here when the host starts it.");
  if (kept_seat !== null) return _("Your seat is still free, and you can take it back.");
  if (!free_seats.length) return _("Every seat is taken. You can stay and watch.");
  return invited || outsider ? "" : _("You are watching. To drive, ask the host for the invitation.");
}

/** @param {Update} update */
function receive(update) {
  feed.take(update);
  const { latest } = feed;
  if (!latest.in_lobby && (waiting || (latest.seats.length && !race.host))) return toTheRace();
  const log = byId("messages-so-far");
  for (const event of feed.backlog.splice(0).flatMap(({ events }) => events)) {
    if (event.type !== "chat") continue;
    log.append(h("p", {}, chatInWords(event)));
    log.scrollTop = log.scrollHeight;
  }
  const take = (/** @type {number} */ seat) => send("join", { seat, invitation });
  const mayJoin = race.host || (invited && !latest.seats.length);
  showSeats(race, latest, send, take, Boolean(mayJoin) && !Entry.serves(race, latest));
  if (race.host) showPoints(latest, send);
  entry.show(latest);
  if (twoCars) twoCars.who = whoHasTwo(latest.entries);
  if (twoCars) byId("two-cars").hidden = !latest.in_lobby;
  showChat();
  fill(byId("clock"), icon("hourglass"), " ", _("The clock: {clock}.", { clock: clockInWords(latest) }));
  fill(byId("state"), stateInWords(latest));
}

/** @type {HTMLElement} */
const start = h(
  "button",
  { class: "primary big", onclick: () => press(start, () => send("start")) },
  icon("finish"),
  _("Start the race"),
);
const onwards = h("a", { class: "button primary big", href: `/races/${race.id}` }, _("Go to the race"));
fill(byId("go"), waiting ? race.host && start : onwards);
const showChat = openChat(
  () => feed.latest.seats.length > 0,
  async (message) => receive(await submit("chat", feed.received, message)),
);
receive(feed.latest);
listen(
  () => feed.received,
  receive,
  (up) => byId("offline").toggleAttribute("hidden", up),
);
// A whole link may be pasted over one that was cut short.
addEventListener("hashchange", () => location.reload());
