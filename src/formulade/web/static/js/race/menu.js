/** The menu, with what the viewer may do: with their own seats and, as the host, with the race. */
import { confirm } from "../lib/dialogs.js";
import { byId, fill, h, icon, select } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { canNotify } from "./online/attention.js";
import { isPerson, nameOf, race } from "./race-data.js";

/** @typedef {(route: string, body: Record<string, unknown>, seen?: number) => void} Send */

const menu = /** @type {HTMLDialogElement} */ (byId("menu"));

/** @param {string} picture @param {string} label @param {() => unknown} act @param {string} [question] asked first */
function item(picture, label, act, question) {
  const onclick = async () => {
    menu.close();
    if (!question || (await confirm(question, label))) act();
  };
  return h("button", { onclick }, icon(picture), label);
}

/** @param {number} seat @param {Scene} scene @param {Update} update @param {Send} send */
function forSeat(seat, scene, { prompt, seats, free_seats, first, frames }, send) {
  const [name, own, free] = [nameOf(seat), seats.includes(seat), free_seats.includes(seat)];
  const hand = (/** @type {string} */ driver) => () => send("driver", { seat, driver });
  if (race.trial || (scene.cars[seat].status !== "racing" && scene.stage === "race")) return [];
  if (!isPerson(scene, seat)) {
    // The host also holds the seats that were bots' from the start.
    const theirs = own && (race.seats[seat].person || !race.host);
    return [theirs && item("person", _("Take the wheel back: {name}", { name }), hand("person"))];
  }
  // By the time that it is confirmed, the question may be another car's: the server then refuses it.
  const retire = () => send("answer", { answer: { retire: true } }, first + frames.length);
  const question = _("Take {name}’s seat away? Whoever has the invitation can then take it.", { name });
  return [
    (own || (free && race.host)) && item("bot", _("Hand the car to a bot: {name}", { name }), hand(race.bots[0])),
    prompt?.seat === seat &&
      scene.stage === "race" &&
      item("out", _("Retire: {name}", { name }), retire, _("Retire {name} from the race?", { name })),
    race.host &&
      !own &&
      !free &&
      item("close", _("Free the seat: {name}", { name }), () => send("free-seat", { seat }), question),
  ];
}

/** @param {Update} update @param {Send} send */
function forHost({ paused, rewinds }, send) {
  const turns = select(
    rewinds.toReversed().map(([to, seat, round]) => [String(to), `${_("Round {round}", { round })} · ${nameOf(seat)}`]),
    "",
    { "aria-label": _("The turn to go back to") },
  );
  const question = _("Rewind the race? Everyone is told, the record shows it, and the dice will fall the same.");
  const rewind = item("undo", _("Rewind"), () => send("rewind", { to: Number(turns.value) }), question);
  return [
    item(paused ? "play" : "pause", paused ? _("Resume the race") : _("Pause the race"), () =>
      send("pause", { on: !paused }),
    ),
    rewinds.length > 0 && h("div", { class: "fields" }, turns, rewind),
  ];
}

/** @param {Scene} scene @param {Update} update @param {Send} send */
export function openMenu(scene, update, send) {
  const playing = !update.over;
  const mayAsk = race.online && playing && canNotify && Notification.permission === "default";
  fill(
    byId("seat-actions"),
    ...(playing ? scene.cars.flatMap((_car, seat) => forSeat(seat, scene, update, send)) : []),
    ...(playing && race.online && race.host ? forHost(update, send) : []),
    mayAsk && item("bell", _("Notify me when it is my turn"), () => Notification.requestPermission()),
  );
  fill(byId("seed"), update.seed ?? _("secret until the race is over"));
  menu.showModal();
}
