/** The layout being edited: its history, its copy in this browser, and the server's latest draft of it. */
import { call, messageOf } from "../lib/api.js";
import { prefer, preference } from "../lib/preferences.js";
import { addCorner, addPoint, data, MOST_CORNERS, recount, removePoint } from "./edits.js";
import { Track } from "./track.js";

const MOST_UNDOS = 200;
const MANY_POINTS = 24;

export class Work extends EventTarget {
  source = data.source;
  /** Null until the circuit is one of the user's own. */
  revision = data.revision;
  saved = data.layout;
  layout = data.layout;
  /** @type {(Layout | null)[]} */
  past = [];
  /** @type {(Layout | null)[]} */
  future = [];
  /** Edits in a row with the same gesture are undone as one. */
  gesture = "";
  /** @type {Chosen | null} */
  chosen = null;
  /** @type {LayoutDraft | null} */
  draft = null;
  /** @type {Layout | null} */
  drafted = null;
  /** @type {Track | null} */
  track = null;
  /** @type {BotReport | null} */
  report = null;
  asking = false;
  /** Null until the user chooses. @type {boolean | null} */
  pull = null;

  constructor() {
    super();
    /** @type {{ layout: Layout, revision: number | null } | null} */
    const unsaved = preference(`editor.${this.source}`, null);
    // The old revision goes with it, so that saving can't bury what another tab has saved since.
    if (unsaved) Object.assign(this, unsaved, { past: [this.saved] });
  }

  /** Whether a dragged point takes its neighbours along. A traced line, with its many points, needs that. */
  get pulling() {
    return this.pull ?? (this.layout?.points.length ?? 0) > MANY_POINTS;
  }

  get changed() {
    return JSON.stringify(this.layout) !== JSON.stringify(this.saved);
  }

  /** The track, unless points have come or gone since it was drafted: then its places mean something else. */
  get steady() {
    return this.track?.size === this.layout?.points.length ? this.track : null;
  }

  tell() {
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Chosen | null} chosen */
  choose(chosen) {
    this.chosen = chosen;
    this.tell();
  }

  /** @param {string} kind the index of the chosen thing, if it is of this kind */
  indexOf(kind) {
    return this.chosen?.kind === kind ? this.chosen.index : null;
  }

  /** @param {(layout: Layout) => unknown} change @param {string} [gesture] */
  edit(change, gesture = "") {
    if (!this.layout) return;
    const layout = structuredClone(this.layout);
    change(layout);
    recount(layout, this.layout);
    if (JSON.stringify(layout) !== JSON.stringify(this.layout)) this.replace(layout, gesture);
  }

  /** @param {Layout | null} layout @param {string} [gesture] */
  replace(layout, gesture = "") {
    if (!gesture || gesture !== this.gesture) this.past = [...this.past.slice(1 - MOST_UNDOS), this.layout];
    this.gesture = gesture;
    this.future = [];
    this.show(layout);
  }

  /** @param {number} after @param {string} [gesture] */
  addPoint(after, gesture) {
    if (!this.layout || this.layout.points.length >= data.most_points) return;
    this.chosen = { kind: "point", index: after + 1 };
    this.edit((layout) => addPoint(layout, after), gesture);
  }

  /** @param {number} place */
  addCorner(place) {
    if (!this.layout || this.layout.corners.length >= MOST_CORNERS) return;
    this.edit((layout) => {
      this.chosen = { kind: "corner", index: addCorner(layout, place) };
    });
  }

  /** @param {Chosen | null} thing */
  remove(thing) {
    this.chosen = null;
    this.edit((layout) => {
      if (thing?.kind === "point" && layout.points.length > 3) removePoint(layout, thing.index);
      if (thing?.kind === "corner" && layout.corners.length > 1) layout.corners.splice(thing.index, 1);
    });
    this.tell();
  }

  /** @param {(Layout | null)[]} from @param {(Layout | null)[]} to */
  travel(from, to) {
    if (!from.length) return;
    to.push(this.layout);
    this.gesture = "";
    this.show(from.pop() ?? null);
  }

  undo = () => this.travel(this.past, this.future);
  redo = () => this.travel(this.future, this.past);

  /** @param {Layout | null} layout */
  show(layout) {
    this.layout = layout;
    this.report = null;
    const things = this.chosen?.kind === "corner" ? layout?.corners : layout?.points;
    if (this.chosen && !things?.[this.chosen.index]) this.chosen = null;
    if (!layout) this.draft = this.track = this.drafted = null;
    this.keep();
    this.redraw();
    this.tell();
  }

  keep() {
    const { layout, revision } = this;
    prefer(`editor.${this.source}`, layout && this.changed ? { layout, revision } : null);
  }

  /** One request at a time; what changed meanwhile goes in the next. */
  async redraw() {
    if (this.asking) return;
    this.asking = true;
    while (this.layout && this.layout !== this.drafted) {
      const layout = this.layout;
      /** @type {LayoutDraft} */
      const draft = await call("POST", "/api/circuits/draft", layout).catch((error) => ({
        ...(this.draft ?? { scale: 1, layers: [] }),
        centre: [],
        problems: [{ text: messageOf(error), at: null }],
      }));
      if (!this.layout) break;
      if (draft.centre.length > 2) this.track = new Track(draft, layout);
      [this.draft, this.drafted] = [draft, layout];
      this.tell();
    }
    this.asking = false;
  }

  /** @param {boolean} asCopy */
  async save(asCopy) {
    const { layout, source, revision } = this;
    const reply = await (asCopy || revision === null
      ? call("POST", "/api/circuits", layout)
      : call("PUT", `/api/circuits/${source}?revision=${revision}`, layout));
    prefer(`editor.${source}`, null);
    [this.source, this.revision, this.saved] = [reply.id, reply.revision, layout];
    history.replaceState(null, "", reply.url);
    this.keep();
    this.tell();
  }

  /** Back to what the server has, as one more step that can be undone. */
  discard() {
    if (this.source === data.source && this.saved === data.layout) this.revision = data.revision;
    this.replace(this.saved);
  }
}
