/** The coach's sentences, made from the server's facts. The review uses them too. */
import { _, language } from "../lib/i18n.js";
import { COMPOUNDS, GEARS, pointsInWords, total } from "../lib/words.js";
import { moveTitle } from "./move-titles.js";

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

/** Small differences decide between moves, so they get two places. @param {number} rounds */
export const lossInWords = (rounds) =>
  _("{rounds} rounds", { rounds: decimal(rounds, { minimumFractionDigits: 2, maximumFractionDigits: 2 }) });

/** @param {number} risk */
export const riskInWords = (risk) =>
  _("{percent} risk", { percent: risk > 0.00005 && risk < 0.01 ? "<1%" : `${Math.round(100 * risk)}%` });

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
export function reasonFor(facts) {
  if (facts.kind === "move") return moveInWords(facts);
  if (facts.kind === "gear") {
    const odds = chancesInWords(facts);
    return total(facts.cost) ? _("{odds}, for {cost} now", { odds, cost: pointsInWords(facts.cost) }) : odds;
  }
  if (facts.leaves) return _("{faces} in {of} to leave at once", { faces: facts.leaves[0], of: facts.leaves[1] });
  if (!total(facts.repair)) return _("leaves on the next turn");
  return _("repairs {repair}, and leaves on the next turn", { repair: pointsInWords(facts.repair, "+") });
}
