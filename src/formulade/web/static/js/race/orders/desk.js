/** What the dashboard offers a driver who is waiting: their next turn to play ahead, or the orders that they gave. */
import { confirm } from "../../lib/dialogs.js";
import { h, icon } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { showCockpit } from "../cockpit.js";
import { diePicture, rollDie, showDie } from "../dice.js";
import { gearPanel } from "../panels/gears.js";
import { ownDiePanel } from "../panels/own-die.js";
import { aboutCar, nameOf } from "../race-data.js";
import { listPanel } from "./list.js";
import { listInWords, reportInWords, rollInWords } from "./words.js";

/** @param {GivenOrders} orders @returns {Roll} */
const rollOf = ({ seat, gear, rolls }) =>
  "gear" in rolls
    ? { seat, die: gear, value: rolls.gear, purpose: "gear" }
    : { seat, die: 0, value: rolls.start, purpose: "start" };

export class Desk {
  /** The turn whose list has been opened again. */
  changing = "";
  /** The turn whose die has been seen to roll. */
  rolled = "";

  /** @param {import("../stage.js").Stage} stage @param {(answer: Answer) => void} give @param {() => void} redraw */
  constructor(stage, give, redraw) {
    this.stage = stage;
    this.give = give;
    this.redraw = redraw;
  }

  /** @param {Update} update */
  #question({ early, orders }) {
    const last = orders.at(-1);
    return (last && this.changing === `${last.seat}/${last.round}` && last.question) || early;
  }

  /** The same for as long as the panel can stay as it is, and empty if there is none. @param {Update} update */
  key(update) {
    const [asked, last] = [this.#question(update), update.orders.at(-1)];
    if (!asked) return last ? JSON.stringify({ ...last, question: null }) : "";
    const choices = asked.kind === "move" ? asked.options.map(({ move }) => move) : JSON.stringify(asked);
    return [asked.kind, asked.purpose, asked.seat, asked.round, asked.number, choices].join();
  }

  /** Whether the driver is busy with the board, so that the camera must stay on their car. @param {Update} update */
  isListing = (update) => this.#question(update)?.kind === "move";

  /** @param {Update | null} update */
  markCarsToMove(update) {
    const toMove = (update && this.isListing(update) && this.#question(update)?.to_move) || [];
    this.stage.board.cars.pieces.forEach(({ element }, seat) => {
      element.classList.toggle("to-move", toMove.includes(seat));
    });
  }

  /** @param {Update} update @param {Scene} scene @returns {Panel} */
  panel(update, scene) {
    const [asked, last, { board }] = [this.#question(update), update.orders.at(-1), this.stage];
    const seat = { scene, board, answer: (/** @type {Answer} */ answer) => this.#answer(answer, last) };
    this.stage.seat = (asked ?? last)?.seat ?? this.stage.seat;
    showCockpit(scene, this.stage.seat);
    if (asked?.kind === "die") return { ...ownDiePanel(asked, seat), ownWords: true };
    if (asked?.kind === "move" && last) {
      const turn = `${last.seat}/${last.round}`;
      if (this.rolled === turn) showDie(rollOf(last));
      else rollDie(rollOf(last), 480);
      this.rolled = turn;
      return listPanel(asked, last, seat);
    }
    if (asked?.kind !== "gear") return { headline: "", controls: update.orders.map((each) => this.#card(each)) };
    const panel = gearPanel(asked, seat);
    const report = update.reports.find((each) => each.seat === asked.seat && each.round === asked.round - 1);
    return {
      ...panel,
      headline: aboutCar(asked.seat, _("Play ahead: your next gear is final")),
      subline: [report && reportInWords(report, false), panel.subline].filter(Boolean).join(" · "),
      ownWords: true,
      controls: [...panel.controls, last?.question ? this.#changeButton(last, nameOf(last.seat)) : false],
    };
  }

  /** @param {Answer} answer @param {GivenOrders} [earlier] */
  async #answer(answer, earlier) {
    if ("gear" in answer && earlier) {
      const question = _(
        "Once you see this roll, {name}’s orders are sealed, and a stand-in settles what they leave open.",
        { name: nameOf(earlier.seat) },
      );
      if (!(await confirm(question, _("Roll")))) return;
    }
    this.changing = "";
    this.give(answer);
  }

  /** @param {GivenOrders} orders @param {string} label */
  #changeButton({ seat, round }, label) {
    const onclick = () => {
      this.changing = `${seat}/${round}`;
      this.redraw();
    };
    return h(
      "button",
      {
        id: "change-orders",
        class: "confirm",
        "aria-label": _("Change the orders: {name}", { name: nameOf(seat) }),
        onclick,
      },
      icon("pencil"),
      label,
    );
  }

  /** @param {GivenOrders} orders */
  #card(orders) {
    const { die, value } = rollOf(orders);
    const title = _("Orders for round {round}: {name}", { round: orders.round, name: nameOf(orders.seat) });
    return h(
      "div",
      { class: "given" },
      diePicture(die, value),
      h("p", {}, h("strong", {}, title), h("small", {}, `${rollInWords(orders)}. ${listInWords(orders)}`)),
      orders.question && this.#changeButton(orders, _("Change")),
    );
  }
}
