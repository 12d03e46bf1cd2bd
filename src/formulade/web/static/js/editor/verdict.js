/** What is said about the work: its problems, and the bots' report. */
import { byId, fill, h, icon } from "../lib/dom.js";
import { _, language } from "../lib/i18n.js";

/** @typedef {import("./work.js").Work} Work */

let said = "";
/** @type {BotLaps | null} */
let reported = null;

/** @param {Work} work @param {(spot: number[]) => void} visit */
export function showProblems(work, visit) {
  const texts = work.draft?.problems.map(({ text }) => text);
  // A screen reader hears each change, so the same words are not put in twice.
  if (said === String(JSON.stringify(texts))) return;
  said = String(JSON.stringify(texts));
  const go = (/** @type {number} */ n) => {
    const { draft } = work;
    if (draft?.problems[n].at) visit(draft.problems[n].at.map((each) => each / draft.scale));
  };
  const rows = (texts ?? []).map((text, n) => h("button", { onclick: () => go(n) }, h("b", {}, n + 1), text));
  const sound = texts?.length === 0 && h("p", { class: "sound" }, icon("finish"), _("Ready to race"));
  fill(byId("verdict"), sound, ...rows);
}

/** @param {BotLaps | null} report */
export function showReport(report) {
  if (report === reported) return;
  reported = report;
  byId("report").hidden = !report;
  if (!report) return;
  const total = (/** @type {number[][]} */ marks) => marks.reduce((sum, [, , count]) => sum + count, 0);
  const figure = (/** @type {string} */ look, /** @type {string} */ label, /** @type {string | number} */ value) =>
    h("div", { class: look }, h("dt", {}, label), h("dd", {}, value));
  const max = Math.max(...report.corners.map(([, count]) => count), 1);
  const bars = report.corners.map(([name, value]) =>
    h("li", {}, h("span", {}, name), h("progress", { value, max, "aria-hidden": "true" }), h("b", {}, value)),
  );
  fill(
    byId("report"),
    h("h2", {}, _("Bot laps")),
    h(
      "dl",
      {},
      figure("", _("Rounds a lap"), report.rounds?.toLocaleString(language, { maximumFractionDigits: 1 }) ?? "–"),
      figure("overshot", _("Overshoots"), total(report.overshoots)),
      figure("went-out", _("Cars out"), `${total(report.outs)}/${report.starters}`),
    ),
    h("ol", { "aria-label": _("Overshoots") }, ...bars),
    h("p", { class: "hint" }, _("{races} races of {laps} laps, in the sun.", { ...report })),
  );
  byId("report").scrollIntoView({ block: "nearest" });
}
