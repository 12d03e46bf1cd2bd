import { fill, h, icon, iconButton } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { PARTS, total } from "../lib/words.js";

/** @typedef {{ build?: Points | null, points?: number | null }} OwnCar */

/** What a driver builds by, unless no car can have those points. @param {RulesFacts} facts @param {OwnCar["points"]} points @returns {BuildFacts | undefined} */
export const factsFor = (facts, points) => (typeof points === "number" ? facts.by_points[points] : facts);

/** What is wrong with a driver's points or build, if anything. @param {OwnCar} car @param {RulesFacts} facts */
export function faultOf({ build, points }, facts) {
  const [own, allowed] = [factsFor(facts, points), Object.keys(facts.by_points)];
  if (!own) return _("A car has from {least} to {most} wear points", { least: allowed[0], most: allowed.at(-1) });
  return build && facts.builds_ahead ? faultIn(build, own.limits) : "";
}

/** What is wrong with a build, if anything. @param {Points} build @param {RulesFacts["limits"]} limits */
export function faultIn(build, { points, most }) {
  const spare = points - total(build);
  const over = Object.keys(build).find((part) => build[part] > most[part]);
  if (spare < 0) return ngettext("{n} point too many", "{n} points too many", -spare);
  if (over) return _("{part}: {n} at most", { part: PARTS[over], n: most[over] });
  return spare ? ngettext("{n} point left to place", "{n} points left to place", spare) : "";
}

/**
 * Shares a car's wear points among its parts, within the rules chosen. The server has the last word on what is allowed.
 * @param {{ build?: Points | null }} seat edited in place; send `options.buildOf(seat)`
 * @param {BuildFacts} options @param {() => void} [changed]
 */
export function buildEditor(seat, options, changed = () => {}) {
  const editor = h("div", { class: "build", role: "group", "aria-label": _("Build") });

  /** @param {Points | null} build @param {string} pressed the button to leave the keyboard on */
  function set(build, pressed) {
    seat.build = build;
    draw();
    changed();
    editor.querySelector(`[name="${pressed}"]`)?.closest("button")?.focus();
  }

  function draw() {
    const { stock, limits } = options;
    if (limits.fixed)
      return fill(editor, h("small", { class: "row" }, _("Under these rules there is nothing to build.")));
    const build = seat.build ?? stock;
    const spare = limits.points - total(build);
    /** @param {string} part @param {number} by @param {string} label @param {boolean} disabled */
    const step = (part, by, label, disabled) =>
      iconButton(by > 0 ? "plus" : "minus", label, {
        name: part + by,
        disabled,
        onclick: () => set({ ...build, [part]: build[part] + by }, part + by),
      });
    const parts = Object.keys(stock).map((part) =>
      h(
        "div",
        { class: "part" },
        icon(part),
        h("span", {}, PARTS[part]),
        step(part, -1, _("Less: {part}", { part: PARTS[part] }), build[part] <= limits.least[part]),
        h("output", { class: build[part] > limits.most[part] && "problem" }, build[part]),
        step(part, 1, _("More: {part}", { part: PARTS[part] }), spare <= 0 || build[part] >= limits.most[part]),
      ),
    );
    const fault = faultIn(build, limits);
    const status = fault
      ? h("span", { class: "problem" }, fault)
      : h("small", {}, _("All {n} points are placed. Take from one part to give to another.", { n: total(stock) }));
    const reset = h("button", { type: "button", name: "stock", onclick: () => set(null, "stock") }, _("Stock car"));
    fill(editor, ...parts, h("div", { class: "row spread" }, status, reset));
  }

  if (options instanceof EventTarget) options.addEventListener("rules", draw);
  draw();
  return editor;
}

/**
 * For whoever sets a race up: a driver's own points, over their build. A build is never changed to fit.
 * @param {OwnCar} seat edited in place @param {import("./options.js").RaceOptions} options @param {() => void} [changed]
 */
export function carEditor(seat, options, changed = () => {}) {
  const points = h("input", { type: "number", value: seat.points ?? "", "data-points": true });
  const parts = h("div");
  const note = (/** @type {string} */ text, tone = "") => h("small", { class: tone }, text);

  function draw() {
    const { facts } = options;
    const own = factsFor(facts, seat.points);
    points.placeholder = String(facts.limits.points || "");
    if (!own) fill(parts, note(faultOf(seat, facts), "problem"));
    // With the fewest points there is only one car, but a build for more must still be seen to.
    else if (facts.builds_ahead)
      fill(parts, buildEditor(seat, { ...own, limits: { ...own.limits, fixed: false } }, changed));
    else if (own.limits.fixed) fill(parts, note(_("Under these rules there is nothing to build.")));
    else fill(parts, note(_("This car is built on the grid, once the weather is known.")));
  }

  points.oninput = () => {
    seat.points = points.value ? Number(points.value) : null;
    draw();
    changed();
  };
  options.addEventListener("rules", draw);
  draw();
  return h("div", { class: "own-car" }, h("label", {}, _("Wear points for this car (handicap)"), points), parts);
}
