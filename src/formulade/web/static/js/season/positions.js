/** Numbers a finishing order. A sheet may skip or share positions, and saving a note must not change them. */

/**
 * A gap closes only when a driver who had no position is put into it, or ahead of it.
 * @param {(number | undefined)[]} order each classified driver's stored position, if they had one
 * @param {number[]} stored every position of the stored result
 */
export function positionsFor(order, stored) {
  const staying = order.filter((was) => was !== undefined).sort((a, b) => a - b);
  const ahead = (/** @type {number[]} */ all, /** @type {number} */ was) => all.filter((other) => other < was).length;
  const slots = staying.map((was) => was - ahead(stored, was) + ahead(staying, was));
  let last = 0;
  return order.map((was, n) => {
    const slot = was === undefined ? 0 : (slots.shift() ?? 0);
    if (was === undefined || was !== order[n - 1]) last = Math.max(slot, last + 1);
    return last;
  });
}
