/** Undo and redo, over states that are never altered. */

const MOST_UNDOS = 200;

/** @template State */
export class History {
  /** @type {State[]} */
  past = [];
  /** @type {State[]} */
  future = [];
  /** Steps in a row with the same gesture are undone as one. */
  gesture = "";

  /** @param {State} now */
  constructor(now) {
    this.now = now;
  }

  /** @param {State} state @param {string} [gesture] */
  step(state, gesture = "") {
    if (!gesture || gesture !== this.gesture) this.past = [...this.past.slice(1 - MOST_UNDOS), this.now];
    Object.assign(this, { now: state, future: [], gesture });
  }

  /** As if the gesture had not begun. @param {string} gesture */
  cancel(gesture) {
    if (gesture && gesture === this.gesture) this.travel(this.past, []);
  }

  undo = () => this.travel(this.past, this.future);
  redo = () => this.travel(this.future, this.past);

  /** @param {State[]} from @param {State[]} to */
  travel(from, to) {
    const state = from.pop();
    if (!state) return;
    to.push(this.now);
    Object.assign(this, { now: state, gesture: "" });
  }
}
