/** What the table has to settle, or the viewer should know: proposals, a lost seat, an absent driver, a rematch. */
import { tellEveryRace } from "../../clock/away.js";
import { clockInWords, returnInWords } from "../../clock/words.js";
import { attempt } from "../../lib/dialogs.js";
import { byId, fill, h } from "../../lib/dom.js";
import { _, ngettext } from "../../lib/i18n.js";
import { isPaired, nameOf, race } from "../race-data.js";
import { isRated } from "../rated.js";

/** @typedef {import("../menu.js").Send} Send */

/** The notices that the viewer has closed. @type {Set<string>} */
const closed = new Set();
let shown = "";

/** @param {OpenProposal} proposal @param {Moment[]} line */
function motionInWords({ motion, seat }, line) {
  const who = seat === null ? _("The host") : nameOf(seat);
  if (motion.type === "rewind") {
    const { turn, round } = line.findLast(({ number }) => number <= motion.to)?.scene ?? line[0].scene;
    return _("{who} asks to rewind to {name}’s turn in round {round}.", { who, name: nameOf(turn ?? 0), round });
  }
  if (motion.type === "driver")
    return motion.driver === "person"
      ? _("{name} is back, and asks to drive again.", { name: nameOf(motion.seat) })
      : isPaired(motion.seat)
        ? _("{who} asks to hand both of {name}’s cars to a bot.", { who, name: nameOf(motion.seat) })
        : _("{who} asks to hand {name}’s car to a bot.", { who, name: nameOf(motion.seat) });
  if (motion.type === "clock") {
    const clock = clockInWords({ turn_seconds: motion.seconds, round_clock: motion.round_clock ?? null });
    return _("{who} asks to change the clock: {clock}.", { who, clock });
  }
  if (motion.type === "unrate")
    return _("{who} asks to make the race unrated, so that hints and take-backs are allowed.", { who });
  return motion.on ? _("{who} asks to pause the race.", { who }) : _("{who} asks to resume the race.", { who });
}

/** @param {string} text @param {import("../../lib/dom.js").Child[]} rest */
const notice = (text, ...rest) => h("div", { class: "notice" }, h("p", {}, text), h("div", { class: "row" }, ...rest));

/** @param {string} label @param {() => unknown} onclick */
const button = (label, onclick, kind = "") => h("button", { class: kind, onclick }, label);

/** @param {OpenProposal} proposal @param {Moment[]} line @param {Send} send */
function forProposal(proposal, line, send) {
  const { number, missing, yours, may_vote, motion } = proposal;
  const vote = (/** @type {boolean} */ agree) => () => send("vote", { proposal: number, agree });
  const why =
    motion.type === "rewind" && may_vote ? _("Everyone has seen the dice since, and they will fall the same.") : "";
  const text = [
    motionInWords(proposal, line),
    motion.type === "rewind" && isRated() && _("The race would then be unrated."),
    why || ngettext("{n} more must agree.", "{n} more must agree.", missing),
  ];
  const votes = may_vote ? [button(_("Refuse"), vote(false)), button(_("Agree"), vote(true), "primary")] : [];
  return notice(text.filter(Boolean).join(" "), ...votes, yours && button(_("Withdraw"), vote(false)));
}

/** One seat for each person. @param {number[]} seats */
const onceEach = (seats) =>
  seats.filter(
    (seat, n) => !isPaired(seat) || seats.slice(0, n).every((s) => race.seats[s].pair !== race.seats[seat].pair),
  );

/** When the viewer is due back, if they are away. @param {Update} update @returns {number | undefined} */
export const ownReturn = ({ seats, away }) => seats.map((seat) => away[seat]).find(Boolean);

/** Someone who is back is back in all their races. @param {Send} send */
export function comeBack(send) {
  send("away", { until: null });
  attempt(() => tellEveryRace({ until: null }));
}

/** @param {Update} update @param {Moment[]} line @param {Send} send */
export function showNotices(update, line, send) {
  const { proposals, over, seats, lost_seat, kept_seat, benched, absent, remedies, rematch } = update;
  const ownBenched = onceEach(seats.filter((seat) => benched.includes(seat)));
  const toBench = onceEach(
    remedies.flatMap((motion) => (motion.type === "driver" && absent.includes(motion.seat) ? [motion.seat] : [])),
  );
  const until = ownReturn(update);
  const late = until === undefined && !ownBenched.length && seats.some((seat) => absent.includes(seat));
  // Drawn afresh only when it differs, so that a tap does not land on a button that has just been replaced.
  const state = JSON.stringify([
    proposals,
    over,
    lost_seat,
    kept_seat,
    ownBenched,
    toBench,
    rematch,
    until,
    late,
    [...closed],
  ]);
  if (state === shown) return;
  shown = state;
  /** @param {string} text @param {(HTMLElement | false)} [action] */
  const closable = (text, action = false) => {
    const close = () => closed.add(text) && showNotices(update, line, send);
    return !closed.has(text) && notice(text, button(_("Close"), close), action);
  };
  const again = h("button", { class: "primary", "data-post": `/api/races/${race.id}/again` }, _("Join the rematch"));
  const ownLateness = late && closable(_("You ran out of time, so your stand-in played for you."));
  const own = () => [
    until !== undefined &&
      closable(
        _("You are away until {day}.", { day: returnInWords(until) }),
        button(_("I’m back"), () => comeBack(send), "primary"),
      ),
    ownLateness,
    lost_seat !== null && closable(_("The host has taken your seat away. You are now watching.")),
    kept_seat !== null &&
      closable(
        _("{name}’s seat is still free.", { name: nameOf(kept_seat) }),
        button(_("Take it back"), () => send("join", {}), "primary"),
      ),
    ...ownBenched.map((seat) =>
      closable(
        _("A bot drives {name}’s car, as the race was kept waiting.", { name: nameOf(seat) }),
        button(_("Ask to drive again"), () => send("driver", { seat, driver: "person" }), "primary"),
      ),
    ),
    // One after the other, or they would cover a phone's board.
    ...(ownLateness ? [] : toBench).map((seat) =>
      closable(
        _("{name} ran out of time, and has not played since.", { name: nameOf(seat) }),
        button(isPaired(seat) ? _("Hand both cars to a bot") : _("Hand the car to a bot"), () =>
          send("driver", { seat, driver: race.bots[0] }),
        ),
      ),
    ),
  ];
  const forAll = proposals.map((proposal) => forProposal(proposal, line, send));
  const offer = rematch && (seats.length > 0 || race.host) && closable(_("A rematch is on offer."), again);
  fill(byId("notices"), ...(over ? [offer] : [...forAll, ...(proposals.length ? [] : own())]));
}
