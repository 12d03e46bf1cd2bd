/** The menu, with what the viewer may do: with their own seats, with other people's, and with the race. */
import { confirm } from "../lib/dialogs.js";
import { byId, fill, h, icon, select } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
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

/** @param {number} seat @param {Scene} scene @param {Update} update */
function beforeHandingOver(seat, scene, { seats, free_seats }) {
  const name = nameOf(seat);
  if (seats.includes(seat) || free_seats.includes(seat)) {
    const others = scene.cars.some((car, n) => n !== seat && car.status === "racing" && isPerson(scene, n));
    return others
      ? _("Let a bot drive for {name}? You can take the wheel back, but its moves stand.", { name })
      : _("Let a bot drive for {name}? Nobody else is driving, so the race may end before you can step back in.", {
          name,
        });
  }
  return race.host
    ? _("Hand {name}’s car to a bot? They can drive again only if you agree.", { name })
    : _("Hand {name}’s car to a bot? Most of the other drivers, or the host, must agree.", { name });
}

/** @param {number} seat @param {Scene} scene @param {Update} update @param {Send} send */
function forSeat(seat, scene, update, send) {
  const { prompt, seats, free_seats, benched, remedies, first, frames } = update;
  const [name, own, free] = [nameOf(seat), seats.includes(seat), free_seats.includes(seat)];
  if (race.trial || (scene.cars[seat].status !== "racing" && scene.stage === "race")) return [];
  const hand = (/** @type {string} */ driver) => () => send("driver", { seat, driver });
  // By the time that it is confirmed, the question may be another car's: the server then refuses it.
  const retire = () => send("answer", { answer: { retire: true } }, first + frames.length);
  const mayHandOver = own || race.host || remedies.some((motion) => motion.type === "driver" && motion.seat === seat);
  // The host also holds the seats that were bots' from the start.
  const mayTakeBack = own ? race.seats[seat].person || !race.host : race.host && benched.includes(seat);
  const backInWords = own ? _("Take the wheel back: {name}", { name }) : _("Give the car back: {name}", { name });
  const freeing = _("Take {name}’s seat away? Whoever has the invitation can then take it.", { name });
  return [
    isPerson(scene, seat)
      ? mayHandOver &&
        item(
          "bot",
          _("Hand the car to a bot: {name}", { name }),
          hand(race.bots[0]),
          beforeHandingOver(seat, scene, update),
        )
      : mayTakeBack && item("person", backInWords, hand("person")),
    prompt?.seat === seat &&
      scene.stage === "race" &&
      item("out", _("Retire: {name}", { name }), retire, _("Retire {name} from the race?", { name })),
    race.host &&
      !own &&
      !free &&
      item("close", _("Free the seat: {name}", { name }), () => send("free-seat", { seat }), freeing),
  ];
}

/** @param {Update} update @param {Send} send */
function forTheTable({ paused, rewinds, remedies }, send) {
  const turns = select(
    rewinds.toReversed().map(([to, seat, round]) => [String(to), `${_("Round {round}", { round })} · ${nameOf(seat)}`]),
    "",
    { "aria-label": _("The turn to go back to") },
  );
  const question = _(
    "Ask to rewind? Everyone still racing must agree. The record shows it, and the dice will fall the same.",
  );
  const rewind = item("undo", _("Rewind"), () => send("rewind", { to: Number(turns.value) }), question);
  return [
    (race.host || remedies.some(({ type }) => type === "pause")) &&
      item(paused ? "play" : "pause", paused ? _("Resume the race") : _("Pause the race"), () =>
        send("pause", { on: !paused }),
      ),
    rewinds.length > 0 && h("div", { class: "fields" }, turns, rewind),
  ];
}

/** @param {Update} update @param {Send} send */
function offerClock({ turn_seconds, remedies, over }, send) {
  const form = /** @type {HTMLFormElement} */ (byId("new-clock"));
  const choice = /** @type {HTMLSelectElement} */ (form.elements.namedItem("turn_seconds"));
  form.hidden = over || !(race.host || remedies.some(({ type }) => type === "clock"));
  choice.value = String(turn_seconds ?? "");
  choice.options[0].disabled = !race.host;
  form.onsubmit = () => send("clock", { seconds: Number(choice.value) || null });
}

/** @param {Scene} scene @param {Update} update @param {Send} send */
export function openMenu(scene, update, send) {
  const playing = !update.over;
  fill(
    byId("seat-actions"),
    ...(playing ? scene.cars.flatMap((_car, seat) => forSeat(seat, scene, update, send)) : []),
    ...(playing && race.online ? forTheTable(update, send) : []),
  );
  if (race.online) offerClock(update, send);
  fill(byId("seed"), update.seed ?? _("secret until the race is over"));
  menu.showModal();
}
