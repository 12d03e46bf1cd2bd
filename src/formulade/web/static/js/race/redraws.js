/** Redraws that can wait. One is done a frame, so that a car on the move never stutters for the panels. */
export class Redraws {
  /** @type {Map<string, () => void>} */
  waiting = new Map();
  request = 0;

  /** It replaces any that is still waiting for the same part. @param {string} part @param {() => void} draw */
  add(part, draw) {
    this.waiting.set(part, draw);
    this.request ||= requestAnimationFrame(() => this.next());
  }

  next() {
    const [first] = this.waiting;
    this.request = first ? requestAnimationFrame(() => this.next()) : 0;
    if (!first) return;
    this.waiting.delete(first[0]);
    first[1]();
  }

  finish() {
    for (const draw of this.waiting.values()) draw();
    this.waiting.clear();
  }
}
