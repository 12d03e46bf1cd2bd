/** The layout being edited: its history, its copy in this browser, and the server's latest draft of it. */
import { call, messageOf } from "../lib/api.js";
import { _ } from "../lib/i18n.js";
import { addCorner, addPoint, data, MOST_CORNERS, recount, removePoint } from "./edits.js";
import { History } from "./history.js";
import { Track } from "./track.js";

const MANY_POINTS = 24;

export class Work extends EventTarget {
  /** @type {Chosen | null} */
  chosen = null;
  /** @type {LayoutDraft | null} */
  draft = null;
  /** @type {Layout | null} */
  drafted = null;
  /** @type {Track | null} */
  track = null;
  /** @type {BotLaps | null} */
  report = null;
  asking = false;
  /** Null until the user chooses. @type {boolean | null} */
  pull = null;
  /** Whether a reload would lose anything. */
  atRisk = false;

  /** @param {Pick<EditorData, "source" | "revision" | "layout">} circuit @param {import("./unsaved.js").Unsaved} unsaved */
  constructor({ source, revision, layout }, unsaved) {
    super();
    const kept = unsaved.content;
    this.unsaved = unsaved;
    this.source = source;
    this.saved = layout;
    /** The one that the work began from, so that saving can't bury a later one. Null until the circuit is one's own. */
    this.revision = revision && (kept?.revision ?? revision);
    /** Whether it has been saved or deleted elsewhere since. */
    this.overtaken = this.revision !== revision;
    /** @type {History<EditorState>} */
    this.history = new History({ layout, strokes: [] });
    if (kept) this.history.step({ layout: kept.layout ?? layout, strokes: kept.strokes ?? [], name: kept.name });
  }

  get layout() {
    return this.history.now.layout;
  }

  get strokes() {
    return this.history.now.strokes;
  }

  get name() {
    return this.layout?.name ?? this.history.now.name ?? _("My circuit");
  }

  /** Whether a dragged point takes its neighbours along. A traced line, with its many points, needs that. */
  get pulling() {
    return this.pull ?? (this.layout?.points.length ?? 0) > MANY_POINTS;
  }

  get changed() {
    const { layout, strokes, name } = this.history.now;
    return JSON.stringify(layout) !== JSON.stringify(this.saved) || strokes.length > 0 || (!layout && !!name);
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
    if (JSON.stringify(layout) !== JSON.stringify(this.layout)) this.step({ layout }, gesture);
  }

  /** @param {Partial<EditorState>} changes @param {string} [gesture] */
  step(changes, gesture) {
    this.history.step({ ...this.history.now, ...changes }, gesture);
    this.show();
  }

  /** @param {string} name @param {string} [gesture] */
  rename(name, gesture) {
    this.step({ name, layout: this.layout && { ...this.layout, name } }, gesture);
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

  /** Call it whenever the history has moved. */
  show() {
    const { layout } = this;
    if (layout !== this.drafted) this.report = null;
    const things = this.chosen?.kind === "corner" ? layout?.corners : layout?.points;
    if (this.chosen && !things?.[this.chosen.index]) this.chosen = null;
    if (!layout) this.draft = this.track = this.drafted = null;
    this.keep();
    this.redraw();
    this.tell();
  }

  keep() {
    const { source, revision, changed } = this;
    this.atRisk = !this.unsaved.keep(changed ? { source, revision, ...this.history.now } : null) && changed;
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
      ? call("POST", `/api/circuits?copy=${asCopy}`, layout)
      : call("PUT", `/api/circuits/${source}?revision=${revision}`, layout));
    const saved = { ...layout, name: reply.title };
    Object.assign(this, { source: reply.id, revision: reply.revision, saved, overtaken: false });
    if (this.name === layout?.name && this.name !== reply.title) this.rename(reply.title);
    this.show();
  }

  /** Back to what the server has, as one more step that can be undone. */
  discard() {
    this.step({ layout: this.saved, strokes: [], name: undefined });
  }
}
