import { fill, h, icon, iconButton } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { PARTS, total } from "../lib/words.js";

/**
 * Shares a car's wear points among its parts. The server has the last word on what is allowed.
 * @param {SeatPlan} seat @param {Points} stock @param {() => void} changed
 */
export function buildEditor(seat, stock, changed) {
  const editor = h("div", { class: "build", role: "group", "aria-label": _("Build") });

  /** @param {Points | null} build @param {string} pressed the button to leave the keyboard on */
  function set(build, pressed) {
    seat.build = build;
    draw();
    changed();
    editor.querySelector(`[name="${pressed}"]`)?.closest("button")?.focus();
  }

  function draw() {
    const build = seat.build ?? stock;
    const spare = total(stock) - total(build);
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
        step(part, -1, _("Less: {part}", { part: PARTS[part] }), build[part] <= 1),
        h("output", {}, build[part]),
        step(part, 1, _("More: {part}", { part: PARTS[part] }), spare <= 0),
      ),
    );
    const status = spare
      ? h("span", { class: "problem" }, ngettext("{n} point left to place", "{n} points left to place", spare))
      : h("small", {}, _("All {n} points are placed. Take from one part to give to another.", { n: total(stock) }));
    const reset = h("button", { type: "button", name: "stock", onclick: () => set(null, "stock") }, _("Stock car"));
    fill(editor, ...parts, h("div", { class: "row spread" }, status, reset));
  }

  draw();
  return editor;
}
