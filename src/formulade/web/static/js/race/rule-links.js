/** Whatever has `data-rule` opens that card. The cards, and the code that shows them, load when first asked for. */
import { attempt } from "../lib/dialogs.js";
import { byId } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** @param {string} [topic] none for the one last read */
export const openRule = (topic) => attempt(async () => (await import("./rule-card.js")).showRule(topic));

/** One tab stop for the whole group: the arrows go through it, and Enter opens. @param {HTMLElement} group @param {number} first */
function offerByKeys(group, first) {
  group.tabIndex = 0;
  group.setAttribute("aria-description", _("The arrows choose an item, and Enter opens its rule."));
  group.addEventListener("keydown", (event) => {
    const items = /** @type {HTMLElement[]} */ ([...group.querySelectorAll("[data-rule]")]);
    const at = items.indexOf(/** @type {HTMLElement} */ (event.target));
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in STEPS) (at < 0 ? items.at(first) : items[at + STEPS[event.key]])?.focus();
    else if (at >= 0 && ["Enter", " "].includes(event.key)) openRule(items[at].dataset.rule);
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
  // A click must leave the arrows and Enter with the question.
  group.addEventListener("click", ({ detail }) => {
    const held = document.activeElement;
    if (detail && held instanceof HTMLElement && group.contains(held)) held.blur();
  });
}

byId("cockpit").role = "group";
byId("cockpit").ariaLabel = _("Gauges");
offerByKeys(byId("cockpit"), 0);
offerByKeys(byId("commentary"), -1);

document.addEventListener("click", ({ target }) => {
  const link = target instanceof Element ? target.closest("[data-rule]") : null;
  // Dragging over commentary to copy it is no request for a rule.
  const copying = link?.matches("p") && getSelection()?.type === "Range";
  if (link instanceof HTMLElement && !copying) openRule(link.dataset.rule);
});

document.addEventListener("keydown", ({ key, target }) => {
  if (key === "?" && target instanceof Element && !target.closest("input, select, dialog")) openRule();
});
