/** One driver's race, in a sentence and a chart. */
import { lineChart } from "../lib/chart.js";
import { _ } from "../lib/i18n.js";
import { decimal } from "../race/coach-words.js";

const MOST_TICKS = 6;

/** @param {number} rounds */
export const signed = (rounds) => decimal(rounds, { signDisplay: "exceptZero" });

/** @param {Account} account */
export const closing = ({ balances }) => balances[balances.length - 1];

/** @param {Account} account */
export function verdictOn(account) {
  const { round, luck, choices, traffic } = closing(account);
  /** @type {Record<string, string>} */
  const fates = {
    finished: _("Finished in round {round}.", { round }),
    out: _("Went out in round {round}.", { round }),
    retired: _("Retired in round {round}, and is measured up to there.", { round }),
    racing: _("Still racing in round {round}.", { round }),
  };
  const values = { par: decimal(account.par), total: signed(luck + choices + traffic) };
  return `${fates[account.fate]} ${_("A perfect driver, alone, would expect {par} rounds. The balance is {total}.", values)}`;
}

/** @param {Account} account */
export function chartOf({ balances }) {
  const series = [
    { name: _("Luck"), colour: "#1f8fe5", values: balances.map(({ luck }) => luck) },
    { name: _("Choices"), colour: "#e0262d", values: balances.map(({ choices }) => choices), starred: true },
    { name: _("Traffic"), colour: "#e0a020", values: balances.map(({ traffic }) => traffic) },
  ];
  const all = series.flatMap(({ values }) => values);
  const [low, high] = [Math.min(...all, -0.5), Math.max(...all, 0.5)];
  const step = [1, 2, 5, 10, 20, 50].find((size) => (high - low) / size <= MOST_TICKS) ?? 100;
  const [bottom, top] = [Math.floor(low / step) * step, Math.ceil(high / step) * step];
  return lineChart(series, {
    label: _("Rounds gained or lost so far, round by round"),
    steps: balances.map(({ round }) => String(round)),
    top,
    bottom,
    ticks: Array.from({ length: (top - bottom) / step + 1 }, (_tick, n) => bottom + n * step),
  });
}
