/** Listing the cells of a move to come, best first. */
import { classes, fill, h, icon, spokenAs, svg } from "../../lib/dom.js";
import { _, ngettext } from "../../lib/i18n.js";
import { total } from "../../lib/words.js";
import { costTag, showCockpit } from "../cockpit.js";
import { moveTitle } from "../move-titles.js";
import { notesOn, priceOf } from "../panels/moves.js";
import { aboutCar, poseOf } from "../race-data.js";
import { askForExtras, usualExtras } from "./extras.js";
import { rollInWords } from "./words.js";

/** @param {string} cell @param {number} n @param {boolean} suggested */
function rankOnTheBoard(cell, n, suggested) {
  const [x, y] = poseOf(cell);
  const attributes = { class: classes({ rank: true, suggested }), transform: `translate(${x} ${y})` };
  return svg("g", attributes, svg("circle", { r: 8.2 }), svg("text", { y: 3.8 }, n + 1));
}

/** @param {EarlyMove} asked @param {GivenOrders} orders @param {import("../panels/index.js").Seat} seat @returns {Panel} */
export function listPanel(asked, orders, seat) {
  const [{ options, suggested }, { scene, board }] = [asked, seat];
  const ranks = svg("g");
  let own = orders.moves.filter((cell) => options.some(({ move }) => move === cell));
  let extras = own.length ? orders : usualExtras();
  const list = () => (own.length ? own : suggested);
  const inTheBox = () => (options.some(({ move, box }) => box && list().includes(move)) ? asked.pit : null);

  async function settleTheRest() {
    const settled = await askForExtras(extras, asked.slipstream, inTheBox(), seat);
    extras = settled ?? extras;
    return settled;
  }

  async function send() {
    if (inTheBox() && !extras.pit && !(await settleTheRest())) return;
    seat.answer({ moves: list(), otherwise: extras.otherwise, tow: extras.tow, pit: inTheBox() && extras.pit });
  }

  /** @param {MoveOption | null} option */
  function point(option) {
    board.markers.trace(option);
    showCockpit(scene, asked.seat, option?.cost);
  }

  /** @param {MoveOption | null} option */
  function toggle(option) {
    if (!option) return;
    own = own.includes(option.move) ? own.filter((cell) => cell !== option.move) : [...own, option.move];
    draw();
  }

  const badges = options.map(() => h("i", { class: "rank" }));
  const buttons = options.map((option, n) =>
    h(
      "button",
      {
        class: "choice wish",
        "data-move": option.move,
        onclick: () => toggle(option),
        onpointerenter: (event) => event.pointerType === "mouse" && point(option),
        onfocus: () => point(option),
        onpointerleave: () => point(null),
      },
      badges[n],
      ...spokenAs(
        [moveTitle(option, options), priceOf(option), notesOn(option)].filter(Boolean).join("; "),
        h("span", {}, moveTitle(option, options), (option.free || total(option.cost) > 0) && costTag(option.cost)),
        h("small", {}, notesOn(option)),
      ),
    ),
  );
  const confirm = h("button", { id: "give-orders", class: "primary", onclick: send });
  const more = h("button", { id: "order-extras", onclick: settleTheRest }, icon("menu"), _("Options"));

  function draw() {
    options.forEach(({ move }, n) => {
      buttons[n].ariaPressed = String(own.includes(move));
      badges[n].classList.toggle("suggested", !own.length);
      fill(badges[n], list().indexOf(move) + 1 || "");
    });
    fill(ranks, ...list().map((cell, n) => rankOnTheBoard(cell, n, !own.length)));
    const count = own.length
      ? ngettext("your {n} cell", "your {n} cells", own.length)
      : ngettext("{n} suggested cell", "{n} suggested cells", suggested.length);
    fill(confirm, _("Give orders"), h("small", {}, count));
  }

  board.markers.offer(options);
  board.markers.over.append(ranks);
  board.listener = { point, pick: toggle };
  draw();
  return {
    headline: aboutCar(orders.seat, _("{roll}, in secret", { roll: rollInWords(orders) })),
    subline: _("Tap the cells that you would like, best first. Faded cars move before you."),
    ownWords: true,
    controls: [
      h("div", { class: "choices", role: "group", "aria-label": _("Moves") }, ...buttons),
      h("div", { class: "order-buttons" }, confirm, more),
    ],
    focus: options.map(({ move }) => move),
    onKey(key) {
      const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key];
      if (step) buttons.at((buttons.findIndex((button) => button.matches(":focus")) + step) % buttons.length)?.focus();
      else if (key === "Enter") send();
      else if (key === "Escape") {
        own = [];
        draw();
      } else return false;
      return true;
    },
    close() {
      board.markers.offer([]);
      board.listener = null;
    },
  };
}
