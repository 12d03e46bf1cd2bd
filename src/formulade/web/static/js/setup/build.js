import { fill, h, icon, iconButton } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { PARTS, total } from "../lib/words.js";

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
 * @param {Pick<RulesFacts, "stock" | "limits">} options @param {() => void} [changed]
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
    if (limits.fixed) return fill(editor, h("small", { class: "row" }, _("Under these rules every car is the same.")));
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
