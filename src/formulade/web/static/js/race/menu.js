/** The menu, with what the viewer may do: with their own seats, with other people's, and with the race. */
import { AwayForm, tellEveryRace } from "../clock/away.js";
import { ClockChoice } from "../clock/choice.js";
import { clockInWords, returnInWords } from "../clock/words.js";
import { confirm } from "../lib/dialogs.js";
import { byId, fill, h, icon, select } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { driverInWords } from "../lib/words.js";
import { comeBack, ownReturn } from "./online/notices.js";
import { isPaired, isPerson, nameOf, race } from "./race-data.js";

/** @typedef {(route: string, body: Record<string, unknown>, seen?: number) => void} Send */

/** What a driver who is kept waiting is offered to propose. */
const USUAL_SECONDS = 180;
const menu = /** @type {HTMLDialogElement} */ (byId("menu"));
const clock = race.online ? new ClockChoice(/** @type {HTMLFormElement} */ (byId("new-clock"))) : null;
const away = race.online ? new AwayForm(leave) : null;
/** @type {Send} */
let sendNow;

for (const group of menu.querySelectorAll(".group")) {
  const bringIntoView = () => group.hasAttribute("open") && group.scrollIntoView({ block: "nearest" });
  group.querySelector("summary")?.addEventListener("click", () => requestAnimationFrame(bringIntoView));
}

/** @param {import("../clock/away.js").Absence} absence */
async function leave(absence) {
  if (away?.field("everywhere").checked) await tellEveryRace(absence);
  menu.close();
  sendNow("away", absence);
}

/** Shows or hides a group, and says under its title how things stand. @param {string} id @param {boolean} shown */
function offerGroup(id, shown, state = "") {
  byId(id).hidden = !shown;
  byId(id).querySelector("summary small")?.replaceChildren(state);
}

/** @param {string} picture @param {string} label @param {() => unknown} act @param {string} [question] asked first */
function item(picture, label, act, question) {
  const onclick = async () => {
    menu.close();
    if (!question || (await confirm(question, label))) act();
  };
  return h("button", { onclick }, icon(picture), label);
}

/** @param {number} seat @param {string} question */
const forBoth = (seat, question) => (isPaired(seat) ? `${question} ${_("This goes for both cars.")}` : question);

/** @param {number} seat @param {Scene} scene @param {Update} update */
function beforeHandingOver(seat, scene, { seats, free_seats, unrated }) {
  const name = nameOf(seat);
  if (seats.includes(seat) || free_seats.includes(seat)) {
    const others = scene.cars.some((car, n) => n !== seat && car.status === "racing" && isPerson(scene, n));
    const question = others
      ? _("Let a bot drive for {name}? You can take the wheel back, but its moves stand.", { name })
      : _("Let a bot drive for {name}? Nobody else is driving, so the race may end before you can step back in.", {
          name,
        });
    if (unrated || !seats.includes(seat)) return question;
    return `${question} ${_("If {name} drives again after the bot, this race will not count for their driving rating.", { name })}`;
  }
  const question = race.host
    ? _("Hand {name}’s car to a bot? They can drive again only if you agree.", { name })
    : _("Hand {name}’s car to a bot? Most of the other drivers, or the host, must agree.", { name });
  return forBoth(seat, question);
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
  const freeing = forBoth(seat, _("Take {name}’s seat away? Whoever has the invitation can then take it.", { name }));
  const buttons = [
    isPerson(scene, seat)
      ? mayHandOver &&
        !race.season?.career &&
        item("bot", _("Hand to a bot"), hand(race.bots[0]), beforeHandingOver(seat, scene, update))
      : mayTakeBack && item("person", own ? _("Take the wheel back") : _("Give the car back"), hand("person")),
    prompt?.seat === seat &&
      scene.stage === "race" &&
      item("out", _("Retire"), retire, _("Retire {name} from the race?", { name })),
    race.host && !own && !free && item("close", _("Free the seat"), () => send("free-seat", { seat }), freeing),
  ].filter((button) => button !== false);
  for (const button of buttons) button.ariaLabel = `${button.textContent}: ${name}`;
  return buttons.length ? [h("li", {}, h("strong", {}, name), ...buttons)] : [];
}

/** @param {Update} update @param {Send} send */
function pausing({ paused, remedies }, send) {
  const label = paused ? _("Resume the race") : _("Pause the race");
  const allowed = race.host || remedies.some(({ type }) => type === "pause");
  return allowed && item(paused ? "play" : "pause", label, () => send("pause", { on: !paused }));
}

/** @param {Update} update @param {Send} send */
function rewinding({ rewinds, unrated }, send) {
  const turns = select(
    rewinds.toReversed().map(([to, seat, round]) => [String(to), `${_("Round {round}", { round })} · ${nameOf(seat)}`]),
    "",
    { "aria-label": _("The turn to go back to") },
  );
  const question = _(
    "Ask to rewind? Everyone still racing must agree. The record shows it, and the dice will fall the same.",
  );
  const warned = unrated ? question : `${question} ${_("The race would then be unrated.")}`;
  const rewind = item("undo", _("Rewind"), () => send("rewind", { to: Number(turns.value) }), warned);
  return rewinds.length > 0 && h("div", { class: "fields" }, turns, rewind);
}

/** @param {ClockChoice} choice @param {Update} update @param {Send} send */
function offerClock(choice, update, send) {
  const allowed = race.host || update.remedies.some(({ type }) => type === "clock");
  offerGroup("menu-clock", !update.over, clockInWords(update));
  [choice.form.hidden, byId("clock-is-the-hosts").hidden] = [!allowed, allowed];
  // Drivers who are kept waiting may ask for a clock, and not for none.
  choice.form.querySelector('[value="none"]')?.toggleAttribute("disabled", !race.host);
  choice.choose(race.host || update.turn_seconds || update.round_clock ? update : { turn_seconds: USUAL_SECONDS });
  choice.form.onsubmit = () =>
    send("clock", { seconds: choice.value.turn_seconds, round_clock: choice.value.round_clock });
}

/** @param {AwayForm} form @param {Update} update @param {Send} send */
function offerAbsence(form, update, send) {
  const [level, until] = [Object.values(update.stand_ins)[0], ownReturn(update)];
  const tell = (/** @type {string} */ stand_in) => {
    const parts = [until && _("Away until {day}", { day: returnInWords(until) }), driverInWords(stand_in)];
    offerGroup("menu-away", Boolean(level), parts.filter(Boolean).join(" · "));
  };
  tell(level);
  form.show(level, until);
  form.field("stand_in").onchange = () => {
    tell(form.field("stand_in").value);
    send("away", { stand_in: form.field("stand_in").value });
  };
}

/** @param {Scene} scene @param {Update} update @param {Send} send */
export function openMenu(scene, update, send) {
  const online = race.online && !update.over;
  const seats = update.over ? [] : scene.cars.flatMap((_car, seat) => forSeat(seat, scene, update, send));
  sendNow = send;
  fill(
    byId("usual-actions"),
    online && ownReturn(update) !== undefined && item("person", _("I’m back"), () => comeBack(send)),
    online && pausing(update, send),
  );
  fill(byId("seat-actions"), ...seats);
  offerGroup("menu-drivers", seats.length > 0);
  // At one screen there is room for it, and in a race that is stuck it is what people come for.
  if (!race.online || update.remedies.length) byId("menu-drivers").toggleAttribute("open", true);
  fill(byId("race-actions"), online && rewinding(update, send));
  if (clock) offerClock(clock, update, send);
  if (away) offerAbsence(away, update, send);
  fill(
    byId("seed"),
    update.seed ?? (race.sealed ? _("secret until the day is over") : _("secret until the race is over")),
  );
  menu.showModal();
}
