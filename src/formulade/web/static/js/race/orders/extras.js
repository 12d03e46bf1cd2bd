/** The rest of a turn, settled ahead: what happens if the list is spoiled, a tow, and a pit stop. */
import { h, select } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { prefer, preference } from "../../lib/preferences.js";
import { pitPanel } from "../panels/tyres.js";

/** @typedef {Pick<GivenOrders, "otherwise" | "tow" | "pit">} Extras */

/** As they were last time. @returns {Extras} */
export const usualExtras = () => ({ ...preference("orders", { otherwise: "ask", tow: "ask" }), pit: null });

/**
 * @param {Extras} extras @param {boolean} slipstream @param {PitPrompt | null} inTheBox if the list has the driver's box
 * @param {import("../panels/index.js").Seat} seat @returns {Promise<Extras | null>} null if it was cancelled
 */
export function askForExtras(extras, slipstream, inTheBox, seat) {
  const otherwise = select(
    [
      ["ask", _("Ask me, and wait")],
      ["stand-in", _("Let my stand-in choose")],
    ],
    extras.otherwise,
    {},
  );
  const tow = select(
    [
      ["ask", _("Ask me, and wait")],
      ["take", _("Take it as far as is free")],
      ["leave", _("Leave it")],
    ],
    extras.tow,
    {},
  );
  let pit = extras.pit;
  const answer = (/** @type {Answer} */ work) => {
    pit = work;
  };
  const stop = inTheBox && pitPanel(inTheBox, { ...seat, answer });
  if (pit) stop?.preview?.(pit);
  const title = _("The rest of your turn");
  const buttons = [h("button", { value: "" }, _("Cancel")), h("button", { class: "primary", value: "yes" }, _("Done"))];
  const dialog = h(
    "dialog",
    { "aria-label": title, class: "extras" },
    h("h2", {}, title),
    h("label", {}, _("If none of my cells can be played"), otherwise),
    slipstream && h("label", {}, _("If I get a slipstream"), tow),
    stop &&
      h(
        "fieldset",
        {},
        h("legend", {}, _("In my box")),
        stop.controls[0],
        h("p", { class: "hint" }, _("If a short stop sends you off at once, you go as far as is free.")),
      ),
    h("form", { method: "dialog", class: "row spread" }, ...buttons),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      stop?.onKey?.("Enter");
      dialog.remove();
      const chosen = /** @type {Omit<Extras, "pit">} */ ({ otherwise: otherwise.value, tow: tow.value });
      if (dialog.returnValue) prefer("orders", chosen);
      resolve(dialog.returnValue ? { ...chosen, pit } : null);
    };
  });
}
