/** Two cars for one person among a championship's drivers. */
import { addSecond, change, getsTwo, isBot, mateOf } from "../lib/pairs.js";

/**
 * Gives or takes second cars, in place. Until a round has been run, a bot makes way for its team-mate's second car.
 * @param {SeasonDriver[]} drivers @param {SeasonDriver[]} some of them @param {import("../lib/pairs.js").WhoHasTwo} who
 * @param {boolean} begun @param {SeasonDriver[]} spare the bots who made way, and come back if they can
 */
export function pairUp(drivers, some, who, begun, spare) {
  const remove = (/** @type {SeasonDriver} */ driver) => drivers.splice(drivers.indexOf(driver), 1);
  for (const first of some.filter(({ second }) => !second).sort((a, b) => Number(isBot(a)) - Number(isBot(b)))) {
    const [second, wanted] = [mateOf(drivers, first), getsTwo(who, first)];
    if (!drivers.includes(first) || wanted === Boolean(second)) continue;
    if (second) {
      // One that may have scored keeps its results.
      if (begun && second.was) Object.assign(second, { pair: null, second: false, reserve: true });
      else remove(second);
      first.pair = null;
      const back = spare.findIndex(({ team, name }) => team === first.team && drivers.every((d) => d.name !== name));
      if (back >= 0) drivers.splice(drivers.indexOf(first) + 1, 0, ...spare.splice(back, 1));
      continue;
    }
    const mates = drivers.filter((other) => other !== first && other.team === first.team && !other.reserve);
    const bots = first.team && !begun ? mates.filter((other) => isBot(other) && !mateOf(drivers, other)) : [];
    spare.push(...bots.flatMap(remove));
    if (!first.team || mates.length > bots.length) first.team = ownTeam(first.name);
    const made = Object.assign(addSecond(drivers, first), { was: null });
    const namesake = drivers.find((other) => other !== made && other.reserve && other.name === made.name);
    if (namesake) Object.assign(made, { was: remove(namesake)[0].was });
  }
}

/** As the server names a guest's. @param {string} name */
const ownTeam = (name) => `Team ${name.trim()}`;

/** A team that is named after its driver follows the name. @param {SeasonDriver[]} drivers @param {SeasonDriver} driver @param {string} name */
export function rename(drivers, driver, name) {
  if (!driver.was && !driver.second && mateOf(drivers, driver) && driver.team === ownTeam(driver.name))
    change(drivers, driver, "team", ownTeam(name));
  change(drivers, driver, "name", name);
}
