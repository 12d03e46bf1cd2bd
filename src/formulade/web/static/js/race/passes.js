/** Reads gaps, places gained, overtakes and changes of lead off the order and distances that the engine sends. */

/** In cells, to the car ahead if both are racing. @param {Scene} scene @param {number} seat */
export function gapAhead({ stage, order, cars }, seat) {
  const [car, ahead] = [cars[seat], cars[order[order.indexOf(seat) - 1]]];
  return stage === "race" && car.status === "racing" && ahead?.status === "racing"
    ? ahead.distance - car.distance
    : null;
}

/** Since the start. @param {Scene} scene @param {number} seat */
export const placesGained = ({ grid, order, cars }, seat) =>
  grid.length && cars[seat].status !== "out" ? grid.indexOf(seat) - order.indexOf(seat) : 0;

/**
 * A frame's events, with what they did to the order told after the move or the crash that did it.
 * A gear alone can put a car ahead of one that it is level with, so a move is held against the start of its turn.
 * @param {RaceEvent[]} events @param {Scene} before @param {Scene} after @returns {RaceEvent[]}
 */
export function withPasses(events, before, { order, cars }) {
  const isRacing = (/** @type {number} */ seat) => cars[seat].status === "racing";
  return events.flatMap((/** @type {RaceEvent} */ event) => {
    if (event.type === "out" && event.car === before.order[0] && isRacing(order[0]))
      return [event, { type: "lead", car: order[0] }];
    if (event.type !== "move" || event !== events.findLast(({ type }) => type === "move")) return [event];
    const place = order.indexOf(event.car);
    const passed = before.chased.filter((seat) => isRacing(seat) && order.indexOf(seat) > place);
    return passed.length ? [event, { type: "overtake", car: event.car, passed, place: place + 1 }] : [event];
  });
}
