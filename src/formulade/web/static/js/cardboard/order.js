/** Putting the cars in order, by dragging or with the arrows. Nothing is sent until it is confirmed. */
import { byId, h, icon, iconButton } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { act, table } from "./link.js";
import { discOf, gearOf } from "./parts.js";
import { moved, placeAfter } from "./reorder.js";
import { dialog, drawSheet } from "./sheet.js";

const STAGES = {
  grid: [_("Starting grid"), _("Drag the cars into order, with pole position first.")],
  race: [_("Order of play"), _("Drag the cars into their order on the board, with the leader first.")],
  over: [_("Result"), _("Drag the cars into order, with the winner first.")],
};

/** The seats that can be moved, as they now stand in the list. @type {number[]} */
let draft = [];
/** The row under the pointer. @type {{ seat: number, from: number, top: number, pitch: number, by: number } | null} */
let held = null;

/** @param {CardboardView} view */
const movable = ({ order, cars, stage }) => order.filter((seat) => stage === "over" || cars[seat].status === "racing");

/** @param {number} seat @param {number} place */
function put(seat, place) {
  draft = moved(draft, seat, place);
  drawSheet();
  byId("news").textContent = `${draft.indexOf(seat) + 1}. ${table.view.cars[seat].name}`;
}

/** Rows keep their nodes while one is dragged, or a touch would lose its target. @param {CarOnBoard} car @param {number} index */
function row(car, index) {
  const { seat, name } = car;
  const to = held ? placeAfter(held.from, held.by, held.pitch, draft.length) : 0;
  const place = held ? moved(draft, held.seat, to).indexOf(seat) : index;
  const element = h(
    "li",
    { "data-car": seat, class: held?.seat === seat && "held" },
    icon("menu"),
    h("b", { class: "place" }, place + 1),
    discOf(car),
    h("strong", {}, name),
    table.view.stage === "race" && gearOf(car),
    iconButton("up", _("Move {name} up", { name }), { "data-step": -1 }),
    iconButton("down", _("Move {name} down", { name }), { "data-step": 1 }),
  );
  if (held) element.style.translate = `0 ${held.seat === seat ? held.by : (place - index) * held.pitch}px`;
  return element;
}

/** @returns {import("./sheet.js").Sheet} */
export function orderSheet() {
  const [title, hint] = STAGES[table.view.stage];
  let begunFrom = "";
  return {
    title,
    confirm() {
      const [{ order }, queue] = [table.view, [...draft]];
      return act({
        type: "order",
        seats: order.map((seat) => (draft.includes(seat) ? (queue.shift() ?? seat) : seat)),
      });
    },
    draw(view) {
      // Someone else has set the order meanwhile, or a car has left the race.
      if (movable(view).join() !== begunFrom) [draft, held, begunFrom] = [movable(view), null, movable(view).join()];
      if (!view.may_order) return null;
      return [
        h("p", { class: "hint" }, hint),
        h("ol", { class: held ? "sortable dragging" : "sortable" }, ...draft.map((seat, n) => row(view.cars[seat], n))),
        h("button", { class: "primary big confirming" }, _("Confirm the order")),
      ];
    },
  };
}

/** @param {Event} event */
const rowOf = ({ target }) =>
  /** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest(".sortable li"));

/** @param {Event} event @param {number} by */
function step(event, by) {
  const seat = Number(rowOf(event)?.dataset.car);
  put(seat, draft.indexOf(seat) + by);
  /** @type {HTMLElement | null} */ (dialog.querySelector(`[data-car="${seat}"] [data-step="${by}"]`))?.focus();
}

dialog.addEventListener("click", (event) => {
  const by = /** @type {Element} */ (event.target).closest("[data-step]")?.getAttribute("data-step");
  if (by) step(event, Number(by));
});

dialog.addEventListener("keydown", (event) => {
  const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!by || !rowOf(event)) return;
  event.preventDefault();
  step(event, by);
});

dialog.addEventListener("pointerdown", (event) => {
  const item = rowOf(event);
  if (!item || held || event.button || /** @type {Element} */ (event.target).closest("button")) return;
  const seat = Number(item.dataset.car);
  held = { seat, from: draft.indexOf(seat), top: event.clientY, pitch: item.offsetHeight, by: 0 };
  item.setPointerCapture(event.pointerId);
  drawSheet();
});

dialog.addEventListener("pointermove", ({ clientY, isPrimary }) => {
  if (!held || !isPrimary) return;
  const { from, top, pitch } = held;
  held.by = Math.min(Math.max(clientY - top, -from * pitch), (draft.length - 1 - from) * pitch);
  drawSheet();
});

dialog.addEventListener("lostpointercapture", () => {
  if (!held) return;
  const { seat, from, by, pitch } = held;
  held = null;
  put(seat, placeAfter(from, by, pitch, draft.length));
});
