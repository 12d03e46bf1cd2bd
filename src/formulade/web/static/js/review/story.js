/** One driver's race, in a few sentences and a chart. */
import { lineChart } from "../lib/chart.js";
import { _, ngettext } from "../lib/i18n.js";
import { percent } from "../lib/words.js";
import { asShown, decimal } from "../race/coach-words.js";

const MOST_TICKS = 6;

/** @type {Record<Measure, { name: string, title: string, par: (par: string, size: number) => string }>} */
export const MEASURES = {
  rounds: {
    name: _("Rounds"),
    title: _("Rounds gained and lost"),
    par: (par, size) =>
      ngettext("A perfect driver would expect {par} round.", "A perfect driver would expect {par} rounds.", size, {
        par,
      }),
  },
  places: {
    name: _("Places"),
    title: _("Places gained and lost"),
    par: (par) => _("A good driver would expect place {par} from this start.", { par }),
  },
  points: {
    name: _("Points"),
    title: _("Points gained and lost"),
    par: (par, size) =>
      ngettext(
        "A good driver would expect {par} point from this start.",
        "A good driver would expect {par} points from this start.",
        size,
        { par },
      ),
  },
  win: {
    name: _("Chance of winning"),
    title: _("Chances gained and lost"),
    par: (par) => _("A good driver would win {par} of races from this start.", { par }),
  },
};

/** @param {Account} account @param {Measure} measure @returns {Ledger} */
export const ledgerOf = (account, measure) => account.also[measure] ?? account;

/** @param {Ledger} ledger */
export const closing = ({ balances }) => balances[balances.length - 1];

/** @param {Ledger} ledger @param {Measure} measure */
export const parOf = ({ par }, measure) => (measure === "win" ? percent(par) : decimal(par));

/** @param {Account} account @param {Measure} measure */
export function verdictOn(account, measure) {
  const { round } = closing(account);
  /** @type {Record<string, string>} */
  const fates = {
    finished: _("Finished P{place} in round {round}.", { place: account.place, round }),
    out: _("Went out in round {round}.", { round }),
    retired: _("Retired in round {round}, and is measured up to there.", { round }),
    racing: _("Still racing in round {round}.", { round }),
  };
  const ledger = ledgerOf(account, measure);
  return `${fates[account.fate]} ${MEASURES[measure].par(parOf(ledger, measure), asShown(ledger.par))}`;
}

/** @param {Account} account */
export const gradesOf = ({ grades: { good = 0, mistake = 0, blunder = 0 } }) =>
  [
    ngettext("{n} good decision", "{n} good decisions", good),
    ngettext("{n} mistake", "{n} mistakes", mistake),
    ngettext("{n} blunder", "{n} blunders", blunder),
  ].join(" · ");

/** @param {Ledger} ledger @param {Measure} measure */
export function chartOf({ balances }, measure) {
  const scale = measure === "win" ? 100 : 1;
  const values = (/** @type {"luck" | "choices" | "traffic"} */ sum) => balances.map((each) => scale * each[sum]);
  const series = [
    { name: _("Luck"), colour: "#1f8fe5", values: values("luck") },
    { name: _("Choices"), colour: "#e0262d", values: values("choices"), starred: true },
    ...(measure === "rounds" ? [] : [{ name: _("Others"), colour: "#e0a020", values: values("traffic") }]),
  ];
  const all = series.flatMap(({ values }) => values);
  const [low, high] = [Math.min(...all, -0.5), Math.max(...all, 0.5)];
  const step = [1, 2, 5, 10, 20, 50].find((size) => (high - low) / size <= MOST_TICKS) ?? 100;
  const [bottom, top] = [Math.floor(low / step) * step, Math.ceil(high / step) * step];
  return lineChart(series, {
    label: MEASURES[measure].title,
    steps: balances.map(({ round }) => String(round)),
    top,
    bottom,
    ticks: Array.from({ length: (top - bottom) / step + 1 }, (_tick, n) => bottom + n * step),
  });
}
