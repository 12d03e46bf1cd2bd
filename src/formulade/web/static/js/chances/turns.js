/** Which turns' chances a screen may show, and which of them are the turning points. */

/** @typedef {{ at: number, turn: TurnChances, swing: Swing, from: number, to: number }} TurningPoint */

const MOST_TURNING_POINTS = 5;
/** These tell a story, so they are named before an ordinary roll that counted for as much. */
const INCIDENTS = ["out", "spin", "stall", "blocked", "overshoot", "rain", "dry", "slow_stop", "obstructed"];

/**
 * Those that the screen has played, and that were not undone.
 * @param {TurnChances[]} turns @param {Moment[]} line
 */
export function played(turns, line, upTo = Infinity) {
  const standing = new Set(line.map(({ number }) => number));
  return turns.filter(({ frame }) => frame <= upTo && standing.has(frame));
}

/** Once a car has won, the rest is flat. @param {TurnChances[]} turns */
export function untilWon(turns) {
  const winner = turns.at(-1)?.win.indexOf(1) ?? -1;
  const lastDoubt = turns.findLastIndex(({ win }) => win[winner] < 1);
  return winner < 0 || lastDoubt < 0 ? turns : turns.slice(0, lastDoubt + 2);
}

/** Every turn that has a name, in order. @param {TurnChances[]} turns @returns {TurningPoint[]} */
export const swings = (turns) =>
  turns.flatMap((turn, at) => {
    const { swing, win } = turn;
    return swing && at ? [{ at, turn, swing, from: turns[at - 1].win[swing.seat], to: win[swing.seat] }] : [];
  });

/**
 * The largest swings, in order. The end of a close race would take them all, so each counts for less
 * when one has been picked near it.
 * @param {TurnChances[]} turns
 */
export function turningPoints(turns) {
  /** @type {TurningPoint[]} */
  const picked = [];
  /** @param {TurningPoint} point */
  const weight = ({ turn, swing, from, to }) =>
    (Math.abs(to - from) * (INCIDENTS.includes(swing.cause) ? 1.5 : 1)) /
    (1 + picked.filter((other) => Math.abs(other.turn.round - turn.round) <= 1).length);
  const left = swings(turns);
  while (left.length && picked.length < MOST_TURNING_POINTS)
    picked.push(...left.sort((a, b) => weight(b) - weight(a)).splice(0, 1));
  return picked.sort((a, b) => a.at - b.at);
}

/** The seats, likeliest first. @param {TurnChances} turn */
export const favourites = ({ win }) => [...win.keys()].sort((a, b) => win[b] - win[a]);

/**
 * Moves marks apart by at least `gap`, within 0 and 1.
 * @param {number[]} heights highest first @param {number} gap
 */
export function spreadOut(heights, gap) {
  let above = Infinity;
  return heights.map((height, n) => {
    above = Math.max(Math.min(height, above - gap), (heights.length - 1 - n) * gap);
    return above;
  });
}
