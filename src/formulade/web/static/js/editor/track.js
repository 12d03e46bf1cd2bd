/** The centre line of the latest draft, in the layout's units. It turns places into spots and back. */

/** @param {number} value @param {number} size */
export const wrap = (value, size) => ((value % size) + size) % size;

/** @param {number[]} a @param {number[]} b */
export const separation = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export class Track {
  /** @param {LayoutDraft} draft @param {Layout} layout the one that was drafted */
  constructor({ centre, places, scale }, layout) {
    this.scale = scale;
    this.lap = layout.lap;
    this.size = layout.points.length;
    const spots = centre.map(([x, y]) => [x / scale, y / scale]);
    const kept = [...spots.keys()].filter((n) => separation(spots[n], spots[(n + 1) % spots.length]) > 0);
    this.spots = kept.map((n) => spots[n]);
    this.places = kept.map((n) => places[n]);
    /** How far each sample is from the first, and last the whole lap. */
    this.lengths = [0];
    for (const [n, spot] of this.spots.entries()) this.lengths.push(this.lengths[n] + separation(spot, this.after(n)));
    this.cell = this.lengths[kept.length] / this.lap;
  }

  /** @param {number} n */
  after(n) {
    return this.spots[(n + 1) % this.spots.length];
  }

  /** @param {number} n how much of a place lies between this sample and the next */
  step(n) {
    return wrap(this.places[(n + 1) % this.places.length] - this.places[n], this.size);
  }

  /** In cells from the first sample. @param {number} place */
  distance(place) {
    const behind = this.places.map((each) => wrap(place - each, this.size));
    const n = behind.indexOf(Math.min(...behind));
    const share = Math.min(behind[n] / (this.step(n) || 1), 1);
    return (this.lengths[n] + share * (this.lengths[n + 1] - this.lengths[n])) / this.cell;
  }

  /** @param {number} distance */
  at(distance) {
    const length = wrap(distance, this.lap) * this.cell;
    let n = 0;
    while (n < this.spots.length - 1 && this.lengths[n + 1] <= length) n++;
    const share = (length - this.lengths[n]) / (this.lengths[n + 1] - this.lengths[n]);
    const [[x, y], [toX, toY]] = [this.spots[n], this.after(n)];
    return {
      spot: [x + (toX - x) * share, y + (toY - y) * share],
      heading: Math.atan2(toY - y, toX - x),
      place: wrap(Math.round((this.places[n] + share * this.step(n)) * 1000), this.size * 1000) / 1000,
    };
  }

  /** The spot so many cells to the driver's right. @param {number} distance @param {number} cells */
  beside(distance, cells) {
    const { spot, heading } = this.at(distance);
    return [spot[0] - Math.sin(heading) * cells * this.cell, spot[1] + Math.cos(heading) * cells * this.cell];
  }

  /** The place so many cells further on. @param {number} place @param {number} cells */
  along(place, cells) {
    return this.at(this.distance(place) + cells).place;
  }

  /** The distance round the lap that passes closest. @param {number[]} spot */
  nearest(spot) {
    let [least, found] = [Number.POSITIVE_INFINITY, 0];
    for (const [n, [x, y]] of this.spots.entries()) {
      const [dx, dy] = [this.after(n)[0] - x, this.after(n)[1] - y];
      const share = Math.min(Math.max(((spot[0] - x) * dx + (spot[1] - y) * dy) / (dx * dx + dy * dy), 0), 1);
      const gap = separation(spot, [x + dx * share, y + dy * share]);
      if (gap < least) [least, found] = [gap, this.lengths[n] + share * Math.hypot(dx, dy)];
    }
    return found / this.cell;
  }

  /** Radians to the right, over so many cells. @param {number} middle @param {number} cells */
  turn(middle, cells) {
    let turned = 0;
    for (let n = -cells / 2; n < cells / 2; n++) {
      const change = this.at(middle + n + 1).heading - this.at(middle + n).heading;
      turned += wrap(change + Math.PI, 2 * Math.PI) - Math.PI;
    }
    return turned;
  }

  /** Cells between two distances, the short way round. @param {number} a @param {number} b */
  between(a, b) {
    return Math.min(wrap(a - b, this.lap), wrap(b - a, this.lap));
  }
}
