/** The board being edited: its history, its copy in this browser, and what the server last made of it. */
import { History } from "../editor/history.js";
import { call, messageOf } from "../lib/api.js";
import { cellOf } from "./edits.js";
import { distance, distanceTo, least, minus, oblong, shifted } from "./geometry.js";

/** For a board with no arrows to measure. */
const USUAL_STEP = 30;

export class Work extends EventTarget {
  /** The chosen cell's id. @type {string | null} */
  chosen = null;
  /** The chosen corner's key. @type {string | null} */
  corner = null;
  /** @type {GraphCheck} */
  check = { cells: {}, corners: {}, order: [], grid: [], problems: [], doubts: [] };
  /** The graph that `check` is about. @type {BareGraph | null} */
  checked = null;
  /** Why the latest graph could not be checked. */
  failure = "";
  asking = false;
  /** @type {boolean | null} */
  savedRaceable = null;
  /** Whether a reload would lose anything. */
  atRisk = false;

  /** @param {OpenedBoard} board @param {import("../editor/unsaved.js").Unsaved} unsaved */
  constructor({ source, revision, graph, picture }, unsaved) {
    super();
    const kept = unsaved.content;
    this.unsaved = unsaved;
    this.source = source;
    this.picture = picture;
    this.saved = graph;
    /** The one that the work began from, so that saving can't bury a later one. Null until the board is one's own. */
    this.revision = revision && (kept?.revision ?? revision);
    this.overtaken = this.revision !== revision;
    this.history = new History(graph);
    if (kept?.graph) this.history.step(kept.graph);
    this.step = usualStep(this.graph);
  }

  get graph() {
    return this.history.now;
  }

  get changed() {
    return this.graph !== this.saved;
  }

  /** By the server's word at the last save, or else at the last check. */
  get raceable() {
    return this.savedRaceable ?? !this.check.problems.length;
  }

  get cell() {
    return cellOf(this.graph, this.chosen);
  }

  /** @param {BareCell} cell */
  shapeOf = ({ id, centre, outline }) => {
    const known = this.check.cells[id];
    if (outline) return outline;
    if (known?.outline) return shifted(known.outline, minus(centre, known.centre));
    return oblong(centre, [1, 0], this.step / 1.5, this.step / 1.5);
  };

  /** The cell under a point, or one that is all but under it. @param {number[]} point */
  cellAt(point) {
    const near = this.graph.cells.filter(
      (cell) => distance(cell.centre, point) < 4 * this.step && distanceTo(this.shapeOf(cell), point) < this.step / 10,
    );
    const under = near.filter((cell) => distanceTo(this.shapeOf(cell), point) === 0);
    return least(under.length ? under : near, ({ centre }) => distance(centre, point));
  }

  tell() {
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string | null} id */
  choose(id) {
    this.chosen = id;
    this.tell();
  }

  /** @param {BareGraph} graph @param {string} [gesture] */
  edit(graph, gesture) {
    if (graph !== this.graph) this.history.step(graph, gesture);
    this.show();
  }

  /** Call it whenever the history has moved. */
  show() {
    const { source, revision, graph, changed } = this;
    if (!this.cell) this.chosen = null;
    this.atRisk = !this.unsaved.keep(changed ? { source: `${source}/cells`, revision, graph } : null) && changed;
    this.recheck();
    this.tell();
  }

  /** One request at a time; what changed meanwhile goes in the next. @param {boolean} [again] */
  async recheck(again) {
    if (this.asking) return;
    if (again) this.checked = null;
    this.asking = true;
    while (this.graph !== this.checked) {
      const { graph } = this;
      try {
        [this.check, this.failure] = [await call("POST", "/api/boards/check", graph), ""];
      } catch (error) {
        this.failure = messageOf(error);
      }
      [this.checked, this.step] = [graph, usualStep(graph)];
      this.tell();
    }
    this.asking = false;
  }

  /** @param {boolean} asCopy @param {boolean} [deleted] whether the board that it began from has gone */
  async save(asCopy, deleted) {
    const { graph, source, revision } = this;
    const reply = await (asCopy || revision === null
      ? call("POST", deleted || source === "new" ? "/api/boards" : `/api/boards?source=${source}`, graph)
      : call("PUT", `/api/boards/${source}?revision=${revision}`, graph));
    const saved = reply.title === graph.name ? graph : { ...graph, name: reply.title };
    Object.assign(this, {
      source: reply.id,
      revision: reply.revision,
      picture: reply.picture,
      saved,
      overtaken: false,
    });
    this.savedRaceable = reply.raceable;
    this.edit(this.graph === graph ? saved : this.graph);
  }
}

/** The median length of an arrow, by which things are drawn and reached. @param {BareGraph} graph */
function usualStep({ cells }) {
  const centres = new Map(cells.map(({ id, centre }) => [id, centre]));
  const steps = cells.flatMap(({ centre, next }) => next.map((id) => distance(centre, centres.get(id) ?? centre)));
  return steps.sort((a, b) => a - b)[steps.length >> 1] || USUAL_STEP;
}
