/** The choice of one's own colour. */
import { h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { paint } from "../lib/livery.js";

/** @type {Record<string, string>} */
const COLOURS = {
  "#e0262d": _("Red"),
  "#ff8a1c": _("Orange"),
  "#ffd21f": _("Yellow"),
  "#a8d62b": _("Lime"),
  "#17b065": _("Green"),
  "#2cd0e0": _("Turquoise"),
  "#1f6fe5": _("Blue"),
  "#9a5be8": _("Purple"),
  "#ff7db8": _("Pink"),
  "#f4f4f0": _("White"),
};

/** @param {string} chosen @param {(colour: string) => void} choose */
export function swatches(chosen, choose) {
  const choices = { ...COLOURS, [chosen]: COLOURS[chosen] ?? _("Your colour") };
  const radios = Object.entries(choices).map(([value, title]) => {
    const attributes = { type: "radio", name: "colour", value, title, "aria-label": title, checked: value === chosen };
    return paint(h("input", { ...attributes, onchange: () => choose(value) }), value);
  });
  return h("div", { class: "swatches", role: "radiogroup", "aria-label": _("Your colour") }, ...radios);
}
