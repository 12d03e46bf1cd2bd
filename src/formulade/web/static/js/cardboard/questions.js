/** The controls for what the table waits for. A button carries the action that it sends. */
import { classes, h, icon, spokenAs } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { preference } from "../lib/preferences.js";
import { GEARS, pointsInWords, total } from "../lib/words.js";
import { costTag } from "../race/cockpit.js";
import { diePicture } from "../race/dice.js";
import { data } from "./link.js";

/** @param {Partial<TableAction>} action */
export const sends = (action) => ({ "data-send": JSON.stringify(action) });

/** Each device chooses for itself, race by race. */
export const DICE_CHOICE = `cardboard.dice.${data.id}`;

/** The lever in its gate. Without offers it only shows the gear. @param {CardboardView} view @param {CarOnBoard} car @param {PricedOffer[]} offers */
export function gate({ dice }, car, offers) {
  const knobs = Object.entries(dice).map(([key, [low, high]]) => {
    const gear = Number(key);
    const offer = offers.find(({ action }) => action.type === "gear" && action.gear === gear);
    const price = offer && total(offer.cost) > 0 && offer.cost;
    const name = _("{gear} gear, {low} to {high}", { gear: GEARS[gear], low, high });
    return h(
      "button",
      {
        class: classes({ knob: true, engaged: gear === car.gear }),
        disabled: !offer,
        "aria-keyshortcuts": gear,
        ...(offer && sends(offer.action)),
      },
      ...spokenAs(
        price ? `${name}; ${pointsInWords(price)}` : name,
        diePicture(gear, gear),
        h("span", { class: "range" }, `${low}–${high}`),
        price && costTag(price),
      ),
    );
  });
  return h("div", { class: "gate", role: "group", "aria-label": _("Gear lever") }, ...knobs);
}

/** @param {CardboardView} view @param {TableQuestion} awaited */
function die(view, { seat, purpose, faces, outcomes }) {
  const roll = (/** @type {number | null} */ value) => sends({ type: "roll", seat, purpose: purpose ?? "gear", value });
  const gear = purpose === "gear" ? view.cars[seat].gear : 0;
  if (!preference(DICE_CHOICE, view.own_dice))
    return [
      h(
        "button",
        { class: "throw", ...roll(null) },
        ...spokenAs(_("Roll"), diePicture(gear, "?"), h("b", {}, _("Roll"))),
      ),
      h("button", { class: "quiet other-dice", "data-open": "table-dice" }, _("Roll on the table instead")),
    ];
  const buttons = faces.map((face, n) =>
    h("button", { class: outcomes[n] && `on-${outcomes[n]}`, ...roll(face) }, face),
  );
  return [
    h("div", { class: `numbers numbers-${gear}`, role: "group", "aria-label": _("The number rolled") }, ...buttons),
    h("button", { class: "quiet other-dice", "data-open": "screen-dice" }, _("Roll on screen instead")),
  ];
}

/** @param {CardboardView} view @param {TableQuestion} awaited */
export function controlsFor(view, awaited) {
  const { kind, seat, gears } = awaited;
  if (kind === "gear") return [gate(view, view.cars[seat], gears)];
  if (kind === "die") return die(view, awaited);
  if (kind === "start")
    return [h("button", { class: "primary big", ...sends({ type: kind }) }, icon("finish"), _("Start the race"))];
  return [h("button", { class: "primary big", ...sends({ type: kind, seat }) }, _("Done: test the engines"))];
}
