/** The chances that the server has given. It is asked only for a turn that is wanted, and not too often. */
import { call, messageOf, Refusal } from "../lib/api.js";
import { race } from "../race/race-data.js";

const [PAUSE_MS, RETRY_MS] = [700, 5000];
const REFUSED = [403, 404, 422];

export class ChancesSource {
  /** Undone turns stay, as a frame's number is never used again. @type {TurnChances[]} */
  turns = [];
  seen = 0;
  /** Why there are no more, for now. */
  problem = "";
  /** Set from a request until the pause after it is over. */
  resting = false;
  refused = false;

  /** @param {() => void} changed it should say again what it wants */
  constructor(changed) {
    this.changed = changed;
  }

  /** @param {number} frame the last that ended a turn */
  async want(frame) {
    if (frame < this.seen || this.resting || this.refused) return;
    this.resting = true;
    try {
      /** @type {RaceChances} */
      const { seen, turns } = await call("GET", `/api/races/${race.id}/chances?seen=${this.seen}`);
      Object.assign(this, { seen: Math.max(seen, this.seen), turns: this.turns.concat(turns), problem: "" });
    } catch (error) {
      this.problem = messageOf(error);
      this.refused = error instanceof Refusal && REFUSED.includes(error.status);
    }
    this.changed();
    setTimeout(
      () => {
        this.resting = false;
        this.changed();
      },
      this.problem ? RETRY_MS : PAUSE_MS,
    );
  }
}
