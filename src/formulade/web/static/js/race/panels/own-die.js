/** For players who roll real dice: the number is picked or typed. */
import { fill, h } from "../../lib/dom.js";
import { clearProblems } from "../../lib/forms.js";
import { _ } from "../../lib/i18n.js";
import { GEARS } from "../../lib/words.js";
import { PURPOSES, showDie } from "../dice.js";
import { nameOf } from "../race-data.js";

/** @type {Record<string, (values: {rolls: string}) => string>} */
const OUTCOMES = {
  fail: (values) => _("The test fails on {rolls}", values),
  stall: (values) => _("You stall on {rolls}", values),
  flying: (values) => _("A flying start on {rolls}", values),
  leave: (values) => _("You leave at once on {rolls}", values),
};

/** @param {DiePrompt["outcomes"]} outcomes */
const stakes = (outcomes) =>
  Object.entries(outcomes).map(([outcome, faces]) =>
    OUTCOMES[outcome]?.({ rolls: faces.length > 1 ? `${faces[0]}–${faces.at(-1)}` : `${faces[0]}` }),
  );

/** @param {DiePrompt} prompt @param {import("./index.js").Seat} seat @returns {Panel} */
export function ownDiePanel({ seat, purpose, faces, outcomes }, { scene, answer }) {
  const [name, gear] = [nameOf(seat), purpose === "gear" ? scene.cars[seat].gear : 0];
  const typed = h("input", {
    type: "number",
    inputmode: "numeric",
    min: faces[0],
    max: faces.at(-1),
    required: true,
    "aria-label": _("The number rolled"),
  });
  const send = (/** @type {Event} */ event) => {
    event.preventDefault();
    answer({ die: typed.valueAsNumber });
  };
  const hasNumber = () => typed.value !== "" || typed.validity.badInput;
  const onclick = () => (hasNumber() ? form.requestSubmit() : answer({ die: null }));
  const confirm = h("button", { class: "confirm", onclick }, _("Roll for me"));
  const showNumber = () => {
    for (const button of buttons) button.ariaPressed = String(Number(button.dataset.face) === typed.valueAsNumber);
    confirm.classList.toggle("primary", hasNumber());
    fill(confirm, hasNumber() ? _("Confirm") : _("Roll for me"));
  };
  typed.oninput = showNumber;
  /** A die can't be taken back, and a finger may slip. @param {number} die @param {MouseEvent} event */
  const pick = (die, event) => {
    if (!event.detail || !matchMedia("(pointer: coarse)").matches) return answer({ die });
    typed.valueAsNumber = die;
    showNumber();
    clearProblems(form);
  };
  const buttons = faces.map((die) =>
    h("button", { type: "button", "data-face": die, onclick: (event) => pick(die, event) }, die),
  );
  const form = h("form", { class: "faces", onsubmit: send }, ...buttons, typed);
  showDie({ seat, die: gear, value: "?", purpose });
  return {
    headline: gear
      ? _("{name}, roll the {gear} gear die", { name, gear: GEARS[gear] })
      : _("{name}, roll the black die", { name }),
    subline: [PURPOSES[purpose], ...stakes(outcomes), _("Pick the number, or type it and press Enter.")]
      .filter(Boolean)
      .join(" · "),
    controls: [form, confirm],
    onKey(key) {
      if (!/^\d$/.test(key)) return false;
      typed.focus();
      typed.value = key;
      showNumber();
      return true;
    },
  };
}
