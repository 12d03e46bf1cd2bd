/** The coach's sentences, made from the server's facts. The review uses them too. */
import { h } from "../lib/dom.js";
import { _, language, ngettext } from "../lib/i18n.js";
import { COMPOUNDS, GEARS, percent, pointsInWords, total } from "../lib/words.js";
import { moveTitle } from "./move-titles.js";
import { nameOf } from "./race-data.js";

/** @type {Record<string, string>} */
const AIMS = {
  finish: _("take the flag"),
  corner: _("stop in the corner"),
  clear: _("run on for free"),
  box: _("reach your box"),
  brake: _("have to brake"),
  blocked: _("be blocked"),
  pay: _("pay wear"),
  overshoot: _("overshoot"),
  spin: _("spin"),
  out: _("go out"),
};
const HARMS = ["out", "spin", "overshoot"];

/** @param {number} n @param {Intl.NumberFormatOptions} [options] */
export const decimal = (n, options = {}) =>
  n.toLocaleString(language, { minimumFractionDigits: 1, maximumFractionDigits: 1, ...options }).replace("-", "−");

/**
 * What picks the plural for a number shown with decimals: “1.0 points” in English, but “1,5 point” in French.
 * @param {number} n
 */
export const asShown = (n, digits = 1) => Number(Math.abs(n).toFixed(digits)) + 0.001;

/** The least that shows in each measure, and the decimals that it takes. @type {Record<Measure, [number, number]>} */
const GRAIN = { rounds: [0.005, 2], places: [0.05, 1], points: [0.05, 1], win: [0.005, 0] };

/** @param {number} gain @param {Measure} measure */
export const shows = (gain, measure) => Math.abs(gain) >= GRAIN[measure][0];

/** @param {number} gain @param {Measure} measure */
export function signed(gain, measure) {
  const digits = GRAIN[measure][1];
  const style = measure === "win" ? "percent" : "decimal";
  return decimal(gain, {
    style,
    signDisplay: "exceptZero",
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}

/** @param {number} gain @param {Measure} measure */
export function gainInWords(gain, measure) {
  const n = signed(gain, measure);
  const size = asShown(gain, GRAIN[measure][1]);
  if (measure === "rounds") return ngettext("{n} round", "{n} rounds", size, { n });
  if (measure === "win") return _("{percent} to win", { percent: n });
  if (measure === "places") return ngettext("{n} place", "{n} places", size, { n });
  return ngettext("{n} point", "{n} points", size, { n });
}

/** As "−4% to win, −0.3 places". @param {ByMeasure} cost */
export function costInWords(cost) {
  const all = /** @type {[Measure, number][]} */ (Object.entries(cost));
  const lost = all.filter(([measure, n]) => shows(n, measure));
  // What is left is a risk that changes no place, as for a car that is last anyway.
  if (!lost.some(([, n]) => n > 0)) return _("A little worse");
  return lost.map(([measure, loss]) => gainInWords(-loss, measure)).join(", ");
}

/** @param {Advice} advice */
export function hopesInWords({ expects: { win = 0, places = 0, points, rounds }, rounds: toGo }) {
  if (rounds !== undefined) return ngettext("{n} round to go", "{n} rounds to go", asShown(toGo), { n: decimal(toGo) });
  const toWin = _("{percent} to win", { percent: percent(win) });
  const average =
    points === undefined
      ? _("place {place} on average", { place: decimal(places) })
      : ngettext("{n} point on average", "{n} points on average", asShown(points), { n: decimal(points) });
  return `${toWin}, ${average}`;
}

/** @param {number} risk */
export const riskInWords = (risk) => _("{percent} to go out", { percent: percent(risk) });

/** @param {Sent["BlockReason"]} block */
function blockInWords({ rival, inside, gear, harm, chance: [faces, of] }) {
  const name = nameOf(rival);
  const fate = {
    brake: _("{name} must brake", { name }),
    overshoot: _("{name} overshoots", { name }),
    out: _("{name} crashes", { name }),
    line: _("{name} loses the best line", { name }),
  }[harm];
  const often = faces === of ? _("on every roll") : ngettext("{n} time in {of}", "{n} times in {of}", faces, { of });
  const values = { gear: GEARS[gear], fate, often };
  return inside
    ? _("Closes the inside line: in {gear}, {fate} {often}.", values)
    : _("Blocks the way: in {gear}, {fate} {often}.", values);
}

/** What the other cars have to do with it. @param {Reason} reason */
export function reasonInWords(reason) {
  if (reason.kind === "block") return blockInWords(reason);
  const name = "rival" in reason && nameOf(reason.rival);
  return {
    missed_block: _("Leaves the way open for {name}.", { name }),
    boxed_in: _("Likely to leave you boxed in behind {name}.", { name }),
    only_chance: _("A gamble, but you are behind and nothing else can win."),
    gamble: _("A gamble, but you are behind and it is worth the risk."),
    timid: _("Too careful: you are behind, and need to take a risk."),
    care: _("You lead: no need to take a risk."),
    lead_at_risk: _("You lead: this risks the race for too little."),
    reckless: _("Risks more than it can gain."),
  }[reason.kind];
}

/** @param {GearFacts["chances"][0]} chance @param {GearFacts} gear */
function chanceInWords([outcome, faces, of], { rolls: [low, high], chances }) {
  const fallsShort = outcome === "clear" && chances.some(([other]) => other === "corner" || other === "finish");
  const aim = fallsShort ? _("fall short") : AIMS[outcome];
  if (faces < of) return _("{faces} in {of} to {aim}", { faces, of, aim });
  if (outcome === "clear") return _("a free run on any roll from {low} to {high}", { low, high });
  return _("sure to {aim}", { aim });
}

/** The likeliest outcome, and then the worst. @param {GearFacts} gear */
function chancesInWords(gear) {
  const [likeliest, ...rest] = gear.chances;
  const worst = HARMS.map((harm) => rest.find(([outcome]) => outcome === harm)).find(Boolean) ?? rest[0];
  return [likeliest, worst].flatMap((chance) => (chance ? [chanceInWords(chance, gear)] : [])).join(", ");
}

/** @param {MoveFacts} move */
function moveInWords({ outcome, corner, cost, path, tow, tested, next }) {
  const deeds = /** @type {Record<string, string>} */ ({
    finish: _("takes the flag"),
    corner: _("makes a stop in {corner}", { corner }),
    box: _("reaches your box"),
    overshoot: _("overshoots {corner}", { corner }),
    spin: _("spins the car"),
    brake: _("uses the brakes"),
    blocked: _("stops short of the cars ahead"),
    pay: _("buys the distance with wear"),
    clear: path.length > 1 ? _("costs nothing") : _("passes up the tow"),
  });
  const now = [
    total(cost) ? `${deeds[outcome]} (${pointsInWords(cost)})` : deeds[outcome],
    tow && _("earns a tow"),
    tested && _("risks a damage test"),
  ]
    .filter(Boolean)
    .join(", ");
  return next ? _("{now}; then {gear}: {odds}", { now, gear: GEARS[next.gear], odds: chancesInWords(next) }) : now;
}

/** @param {Facts} facts @param {import("./move-titles.js").Route[]} [among] the moves to tell it from */
export function titleOf(facts, among = []) {
  if (facts.kind === "gear") return GEARS[facts.gear];
  if (facts.kind === "pit")
    return `${total(facts.repair) ? _("Long stop") : _("Short stop")}, ${COMPOUNDS[facts.compound]}`;
  return moveTitle(facts, among);
}

/** It reads on from the title. @param {Facts} facts */
function factsInWords(facts) {
  if (facts.kind === "move") return moveInWords(facts);
  if (facts.kind === "gear") {
    const odds = chancesInWords(facts);
    return total(facts.cost) ? _("{odds}, for {cost} now", { odds, cost: pointsInWords(facts.cost) }) : odds;
  }
  if (facts.leaves) return _("{faces} in {of} to leave at once", { faces: facts.leaves[0], of: facts.leaves[1] });
  if (!total(facts.repair)) return _("leaves on the next turn");
  return _("repairs {repair}, and leaves on the next turn", { repair: pointsInWords(facts.repair, "+") });
}

/**
 * An answer's name and what it does, and then what it means for the race.
 * @param {Facts} facts @param {Reason | null} reason @param {import("./move-titles.js").Route[]} among
 */
export const explained = (facts, reason, among) =>
  h(
    "span",
    {},
    h("strong", {}, titleOf(facts, among)),
    `${_(":")} ${factsInWords(facts)}. `,
    reason && h("em", {}, reasonInWords(reason)),
  );
