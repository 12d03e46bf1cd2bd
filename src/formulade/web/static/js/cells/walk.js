/** The walk round a lap: the stops of each corner, each place where the tracing was unsure, and then the name. */
import { put, say } from "../editor/bench.js";
import { byId, input } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { prefer, preference } from "../lib/preferences.js";
import { cellOf, cellsOfCorner, describeCorner } from "./edits.js";
import { bind, cornerKeys, cornerName } from "./inspector.js";

/** @type {WalkStep} */
const LAST = { kind: "name", at: null, cells: [], corner: null };

/** The title, the question and the tool to answer it with. @returns {Record<string, [string, string, string]>} */
const questions = () => ({
  stops: ["", _("How many stops does its flag show?"), "select"],
  cell: [
    _("Are these cells right?"),
    _(
      "Each printed cell should have one outline. Choose one to split, merge or remove it, or add one that is missing.",
    ),
    "select",
  ],
  arrows: [
    _("Are these arrows right?"),
    _("To draw an arrow or rub one out, choose its cell and then the cell that it points to."),
    "arrows",
  ],
  corner: [
    _("Does the corner begin and end here?"),
    _("Its cells are yellow. Choose a cell to put it in or take it out."),
    "corner",
  ],
  gap: [
    _("The track was lost here"),
    _("Add the missing cells, one after another in the direction of the race."),
    "add",
  ],
  pits: [
    _("Is the pit lane right?"),
    _("Its cells are blue. Choose a cell to put it in or take it out, or add those that are missing."),
    "pit",
  ],
  boxes: [
    _("Are the boxes right?"),
    _("Each has a P. Choose a cell of the pit lane to make it a box or not."),
    "boxes",
  ],
  grid: [
    _("Is the grid right?"),
    _("Its slots are numbered from pole. Choose a cell to make it a slot or not."),
    "grid",
  ],
  name: [_("The lap is done"), _("Name the circuit, and copy its weather table if it has one."), "select"],
});

/** Kept in this browser, for the editor to take up. @param {string} source @param {WalkStep[]} steps @param {number} [place] */
export const keepWalk = (source, steps, place = 0) => prefer(`walk.${source}`, steps.length ? { steps, place } : null);

export class Walk {
  /** @param {import("./tools.js").Bench} bench @param {(points: number[][]) => void} visit */
  constructor(bench, visit) {
    const { work } = bench;
    const kept = preference(`walk.${work.source}`, { steps: /** @type {WalkStep[]} */ ([]), place: 0 });
    this.bench = bench;
    this.visit = visit;
    this.steps = kept.steps;
    this.place = kept.place;
    byId("walk-back").onclick = () => this.go(this.place - 1);
    byId("walk-on").onclick = ({ detail }) => detail < 2 && this.go(this.place + 1);
    byId("walk-end").onclick = () => this.end();
    byId("walk-begin").onclick = () => {
      this.steps = cornerKeys(work).map((corner) => ({ kind: "stops", at: null, cells: [], corner }));
      this.go(0);
    };
    for (const [n, button] of [...byId("walk-stops").children].entries()) {
      button.addEventListener("click", (event) => {
        // The second click of a double click would answer for the next corner.
        if (/** @type {MouseEvent} */ (event).detail > 1) return;
        const key = this.step?.corner ?? "";
        if (work.graph.corners[key]?.stops !== n + 1) work.edit(describeCorner(work.graph, key, { stops: n + 1 }));
        this.go(this.place + 1);
      });
    }
    bind(work, input("walk-corner"), (name, graph) =>
      describeCorner(graph, this.step?.corner ?? "", { name: name || null }),
    );
  }

  get step() {
    return this.steps.length ? (this.steps[this.place] ?? LAST) : null;
  }

  /** The cells to point out. */
  get unsure() {
    return this.step?.kind === "stops" ? [] : (this.step?.cells ?? []);
  }

  /** @param {number} place */
  go(place) {
    const { work, take } = this.bench;
    this.place = Math.min(Math.max(place, 0), this.steps.length);
    const { step } = this;
    if (!step) return;
    keepWalk(work.source, this.steps, this.place);
    byId("walk").parentElement?.scrollTo(0, 0);
    const about =
      step.kind === "stops"
        ? cellsOfCorner(work.graph, step.corner ?? "")
        : step.cells.flatMap((id) => cellOf(work.graph, id) ?? []);
    [work.chosen, work.corner] = [null, step.corner];
    this.visit([...about.map(({ centre }) => centre), ...(step.at ? [step.at] : [])]);
    take((questions()[step.kind] ?? questions().cell)[2]);
  }

  end() {
    this.steps = [];
    keepWalk(this.bench.work.source, []);
    this.bench.work.corner = null;
    this.bench.take("select");
  }

  show() {
    const { step, steps, place } = this;
    const { work } = this.bench;
    byId("walk").hidden = !step;
    byId("walk-begin").hidden = !!step || !cornerKeys(work).length;
    if (!step) return;
    const [title, question] = questions()[step.kind] ?? questions().cell;
    const key = step.corner ?? "";
    const corner = step.kind === "stops" ? work.graph.corners[key] : undefined;
    byId("walk").dataset.kind = step.kind;
    say("walk-count", _("{n} of {all}", { n: place + 1, all: steps.length + 1 }));
    Object.assign(byId("walk-progress"), { value: place, max: steps.length });
    say("walk-title", corner ? cornerName(work, key) : title || _("This corner has been removed"));
    say("walk-question", corner || title ? question : "");
    const shown = {
      "walk-flag": corner,
      "walk-last": step === LAST,
      "walk-on": step !== LAST,
      "walk-race": step === LAST,
    };
    for (const [id, on] of Object.entries(shown)) byId(id).hidden = !on;
    input("walk-back").disabled = place === 0;
    if (!corner) return;
    for (const [n, button] of [...byId("walk-stops").children].entries())
      button.ariaPressed = String(corner.stops === n + 1);
    const { longest, shortest } = work.check.corners[key] ?? {};
    say(
      "walk-ways",
      longest
        ? _(
            "Longest way {longest}, shortest {shortest}. If the flag says otherwise, check the corner’s cells and arrows.",
            { longest, shortest },
          )
        : "",
    );
    put(byId("walk-corner"), corner.name ?? "");
  }
}
