/** What the server has sent. Replies and the socket may overlap or cross: each frame is still taken once. */

export class Feed {
  /** How many frames have come. */
  received = 0;
  /** Those not yet played. @type {Frame[]} */
  backlog = [];

  /** @param {Update} first */
  constructor(first) {
    this.latest = first;
    this.take(first);
  }

  /** @param {Update} update */
  take(update) {
    const fresh = update.first > this.received ? [] : update.frames.slice(this.received - update.first);
    this.received += fresh.length;
    this.backlog = this.backlog.concat(fresh);
    // Only the socket says who is connected, so a reply leaves that as it was.
    if (update.version >= this.latest.version) this.latest = { ...this.latest, ...update };
  }
}
