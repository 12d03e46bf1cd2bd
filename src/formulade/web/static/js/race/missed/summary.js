/** What changed for a viewer while they were away, in a few sentences. */
import { _, ngettext } from "../../lib/i18n.js";
import { pointsInWords, total } from "../../lib/words.js";
import { isPerson, nameOf, namesOf } from "../race-data.js";
import { sentenceFor } from "../sentences.js";
import { harmed } from "../timetable.js";

/** Fewer moves than this are seen at a glance, and need no summary. */
const FEWEST_MOVES = 2;
const OWN_NEWS = ["spin", "out", "finish", "pit"];

/** @param {Scene} then @param {Scene} now @param {number} seat */
function placeInWords(then, now, seat) {
  const [was, is] = [then.order.indexOf(seat), now.order.indexOf(seat)];
  const values = { name: nameOf(seat), place: is + 1, was: was + 1 };
  const isRacing = (/** @type {number} */ other) => now.cars[other].status !== "out";
  const passed = now.order.slice(is + 1).filter((other) => isRacing(other) && then.order.indexOf(other) < was);
  const passedBy = now.order.slice(0, is).filter((other) => then.order.indexOf(other) > was);
  const moved =
    is < was
      ? _("{name} is up from P{was} to P{place}.", values)
      : _("{name} is down from P{was} to P{place}.", values);
  return [
    is === was ? _("{name} is still P{place}.", values) : moved,
    passed.length > 0 && _("Now ahead of {names}.", { names: namesOf(passed) }),
    passedBy.length > 0 && _("Now behind {names}.", { names: namesOf(passedBy) }),
  ];
}

/** @param {RaceEvent[]} events @param {number} seat */
function wearInWords(events, seat) {
  /** @type {Points} */
  const lost = {};
  for (const event of events) {
    if (!("cost" in event) || harmed(event) !== seat) continue;
    for (const [part, n] of Object.entries(event.cost ?? {})) lost[part] = (lost[part] ?? 0) + n;
  }
  return total(lost) > 0 && _("Wear: {cost}.", { cost: pointsInWords(lost) });
}

/** @param {Scene} then @param {Scene} now @param {number[]} own */
function fieldInWords(then, now, own) {
  const [leader] = now.order;
  const out = now.order.filter((seat) => now.cars[seat].status === "out" && then.cars[seat].status !== "out");
  const others = out.filter((seat) => !own.includes(seat));
  return [
    leader !== then.order[0] && !own.includes(leader) && _("{name} now leads.", { name: nameOf(leader) }),
    others.length > 0 && ngettext("{names} is out.", "{names} are out.", others.length, { names: namesOf(others) }),
    now.raining !== then.raining && (now.raining ? _("It has started to rain.") : _("The track has dried.")),
  ];
}

/**
 * A line for each of the viewer's cars, and one for the rest of the race. None if too little was missed.
 * @param {Moment[]} line @param {number} since the number of the first frame missed @param {number[]} seats
 */
export function summaryOf(line, since, seats) {
  const raced = line.filter(({ scene }) => scene.stage === "race");
  const events = raced.filter(({ number }) => number >= since).flatMap((moment) => moment.events);
  if (events.filter(({ type }) => type === "move").length < FEWEST_MOVES) return [];
  const [then, now] = [
    (raced.findLast(({ number }) => number < since) ?? raced[0]).scene,
    raced[raced.length - 1].scene,
  ];
  const own = seats.filter((seat) => isPerson(now, seat) && then.cars[seat].status === "racing");
  const ofCar = (/** @type {number} */ seat) => [
    ...(now.cars[seat].status === "racing" ? placeInWords(then, now, seat) : []),
    ...events
      .filter(({ type, car }) => car === seat && OWN_NEWS.includes(type))
      .map((event) => sentenceFor(event)?.[0]),
    wearInWords(events, seat),
  ];
  const lines = [...own.map(ofCar), fieldInWords(then, now, own)];
  return lines.map((sentences) => [...new Set(sentences)].filter(Boolean).join(" ")).filter(Boolean);
}
