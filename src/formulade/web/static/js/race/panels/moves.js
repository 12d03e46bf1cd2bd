/** Choosing where to end a move: on the board, from the list, or by keyboard. */
import { byId, classes, fill, h, spokenAs } from "../../lib/dom.js";
import { _, ngettext } from "../../lib/i18n.js";
import { cellsInWords, pointsInWords, total } from "../../lib/words.js";
import { markBest } from "../coach-mark.js";
import { costTag, showCockpit } from "../cockpit.js";
import { moveTitle } from "../move-titles.js";
import { nameOf, race } from "../race-data.js";

/** @param {MoveOption} option */
export function notesOn(option) {
  const notes = [
    option.finishes && _("takes the flag"),
    option.spins && _("spins!"),
    option.redlined && _("redlining: +1 cell"),
    option.overshoot && _("overshoots {corner} by {n}", { corner: option.overshot, n: option.overshoot }),
    option.box && _("your box"),
    option.stop && _("a stop in {corner}, {n} from the exit", { corner: option.stop, n: option.room + 1 }),
    option.coming &&
      !option.overshoot &&
      _("{cells} to {corner}", { cells: cellsInWords(option.to_corner), corner: option.coming }),
    option.short && _("{cells} short", { cells: cellsInWords(option.short) }),
    option.tow && _("slipstream"),
    option.debris && ngettext("{n} debris test", "{n} debris tests", option.debris),
    option.touching && _("collision test"),
  ];
  return notes.filter(Boolean).join(" · ");
}

/** @param {MoveOption} option */
export const priceOf = ({ cost, free }) => (free ? _("free") : pointsInWords(cost) || _("no wear"));

/** @param {MovePrompt} prompt @param {Scene} scene */
function headlineFor({ seat, purpose }, scene) {
  const name = nameOf(seat);
  if (purpose === "tow") return _("{name}, take the slipstream?", { name });
  if (purpose === "start") return _("A flying start! {name}, choose a cell", { name });
  if (purpose === "pit_exit") return _("{name}, leave the pits", { name });
  return _("{name} rolled {roll}: choose a cell", { name, roll: scene.roll?.value });
}

/** @param {MovePrompt} prompt @param {Scene} scene */
function adviceFor({ options, purpose }, scene) {
  const slides = (/** @type {MoveOption} */ { path }) => path.some((cell) => race.cells[cell].corner);
  if (options.some((option) => option.blocked)) return _("Cars block the road: you must stop short.");
  if (scene.raining && purpose === "roll" && options.some(slides))
    return _("It is wet: in a corner you slide further than you rolled.");
  if (options.every((option) => !option.free)) return _("No cell is free: choose how to pay.");
  if (options.some((option) => option.redlined))
    return _("Green cells are free, and amber ones cost wear. A red ring is one cell more, by redlining.");
  return _("Green cells are free. Amber ones show the wear that they cost.");
}

/** @param {MovePrompt} prompt @param {import("./index.js").Seat} seat @returns {Panel} */
export function movePanel(prompt, { scene, board, answer }) {
  const { options, seat } = prompt;
  const titleOf = (/** @type {MoveOption} */ option) => moveTitle(option, options);
  const advice = adviceFor(prompt, scene);
  /** @type {MoveOption | null} */
  let chosen = null;
  let open = true;
  const go = () => chosen && answer({ move: chosen.move });
  const confirm = h("button", { id: "confirm", class: "primary confirm", onclick: go });

  /** What is under the pointer, or else what is chosen. @param {MoveOption | null} pointed */
  function point(pointed) {
    if (!open) return;
    const option = pointed ?? chosen;
    board.markers.trace(option);
    showCockpit(scene, seat, option?.cost);
    const words = option ? [titleOf(option), priceOf(option), notesOn(option)].filter(Boolean).join(" · ") : advice;
    if (byId("subline").textContent !== words) fill(byId("subline"), words);
  }

  /** @param {MoveOption | null} option */
  function choose(option) {
    chosen = option;
    if (option) board.whyNot.pin(null);
    buttons.forEach((button, n) => {
      button.ariaPressed = String(options[n] === option);
      if (options[n] === option) button.scrollIntoView({ block: "nearest" });
    });
    confirm.disabled = !option;
    const price = option && h("small", {}, priceOf(option), option.spins && ` · ${_("spins!")}`);
    fill(confirm, option ? _("Confirm") : _("Choose a cell"), price);
    point(null);
  }

  /** A free move by mouse goes at once; any other waits to be confirmed. @param {MoveOption | null} option @param {boolean} byMouse */
  function pick(option, byMouse) {
    choose(option);
    if (option && byMouse && option.free) go();
  }

  // Not every browser says, on the click itself, what it was made with.
  let pressedWith = "";
  const buttons = options.map((option) =>
    h(
      "button",
      {
        class: classes({ choice: true, alike: titleOf(option) !== moveTitle(option, []) }),
        "data-move": option.move,
        onpointerdown: (event) => {
          pressedWith = event.pointerType;
        },
        onpointerenter: (event) => event.pointerType === "mouse" && point(option),
        onpointerleave: () => point(null),
        onclick: ({ detail }) => {
          if (detail === 0 && chosen === option) go();
          else if (detail < 2) pick(option, detail === 1 && pressedWith === "mouse");
        },
      },
      ...spokenAs(
        [titleOf(option), priceOf(option), notesOn(option)].filter(Boolean).join("; "),
        h("span", {}, titleOf(option), (option.free || total(option.cost) > 0) && costTag(option.cost)),
        h("small", {}, notesOn(option)),
      ),
    ),
  );

  board.markers.offer(options);
  board.listener = { point, pick };
  choose(null);
  return {
    headline: headlineFor(prompt, scene),
    subline: advice,
    controls: [h("div", { class: "choices", role: "group", "aria-label": _("Moves") }, ...buttons), confirm],
    focus: options.map((option) => option.move),
    onKey(key) {
      const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key];
      if (key === "Escape") choose(null);
      else if (key === "Enter" && chosen) go();
      else if (step || key === "Enter") {
        const next = chosen ? (options.indexOf(chosen) + (step ?? 0) + options.length) % options.length : 0;
        choose(options[next]);
        buttons[next].focus();
      } else return false;
      return true;
    },
    recommend(best) {
      const at = options.findIndex(({ move }) => move === best?.move);
      for (const button of buttons) button.classList.toggle("recommended", button === buttons[at]);
      buttons[at]?.scrollIntoView({ block: "nearest" });
      markBest(board.markers.over, options[at]?.move ?? null);
    },
    glance: (answer) => point(options.find(({ move }) => move === answer?.move) ?? null),
    preview: (answer) => choose(options.find(({ move }) => move === answer.move) ?? null),
    close() {
      open = false;
      board.markers.offer([]);
      board.listener = null;
      board.whyNot.forget();
    },
  };
}
