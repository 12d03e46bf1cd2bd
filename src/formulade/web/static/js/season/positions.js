/** Numbers a finishing order. A sheet may skip or share positions, and saving a note must not change them. */

/**
 * Those in a dead heat share a position, and use up the next: 1, 2, 2, 4.
 * A gap closes only when a driver who had no position is put into it, or ahead of it.
 * @param {{ was?: number, level?: boolean }[]} order each classified driver's stored position, if they had one,
 *   and whether they are level with the one above
 * @param {number[]} stored every position of the stored result
 */
export function positionsFor(order, stored) {
  const staying = order.flatMap(({ was }) => was ?? []).sort((a, b) => a - b);
  const ahead = (/** @type {number[]} */ all, /** @type {number} */ was) => all.filter((other) => other < was).length;
  const slots = staying.map((was) => was - ahead(stored, was) + ahead(staying, was));
  let [last, next] = [0, 1];
  return order.map(({ was, level }, n) => {
    const slot = was === undefined ? 0 : (slots.shift() ?? 0);
    if (!(level && n)) {
      last = Math.max(slot, next);
      next = last + 1;
    } else {
      const sharedCar = was !== undefined && was === order[n - 1].was && stored.includes(was + 1);
      if (!sharedCar) next++;
    }
    return last;
  });
}
