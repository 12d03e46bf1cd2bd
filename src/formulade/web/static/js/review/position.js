/** One decision on the board: the cars as they stood, the choice made, and the better one. */
import { boxAround, cameraOver } from "../lib/camera.js";
import { byId, fill, sprite, svg } from "../lib/dom.js";
import { watchGestures } from "../lib/gestures.js";
import { CarPiece } from "../race/cars.js";
import { pointsOf, poseOf, race } from "../race/race-data.js";

const [ZOOM_STEP, CLOSEST_SHOT, LENS_PIXELS] = [1.4, 2.2, 90];

/** The cells to mark, with the words on each. @param {Facts} facts @param {string} sign @returns {[string, string][]} */
function endsOf(facts, sign) {
  if (facts.kind === "move") return [[facts.path[facts.path.length - 1], sign]];
  if (facts.kind === "pit") return [];
  // Of the rolls that end on one cell, the lowest is the one that needs no brakes.
  const lowestLast = Object.entries(facts.ends).reverse();
  return [...new Map(lowestLast.map(([roll, cell]) => [cell, roll]))];
}

/** @param {Facts} facts @param {string} side */
const pathOf = (facts, side) => facts.kind === "move" && svg("polyline", { class: side, points: pointsOf(facts.path) });

/** @param {[string, string][]} ends @param {string} side @param {[string, string][]} others @param {number} aside */
function discs(ends, side, others, aside) {
  return ends.map(([cell, words]) => {
    const [x, y] = poseOf(cell);
    const shift = others.some(([other]) => other === cell) ? aside : 0;
    return svg(
      "g",
      { class: `end ${side}`, "data-cell": cell, transform: `translate(${x + shift} ${y + shift})` },
      svg("circle", { r: 7.5 }),
      svg("text", { y: 3 }, words),
    );
  });
}

export class Position {
  pieces = svg("svg", { class: "pieces" });
  aim = () => {};

  constructor() {
    const frame = byId("board");
    frame.append(this.pieces);
    this.camera = cameraOver(frame);
    watchGestures(this.camera, { moved() {}, point() {}, tap() {} });
    byId("zoom-in").onclick = () => this.camera.zoom(ZOOM_STEP);
    byId("zoom-out").onclick = () => this.camera.zoom(1 / ZOOM_STEP);
    new ResizeObserver(() => this.aim()).observe(frame);
  }

  /** @param {number} seat @param {Mistake} mistake */
  show(seat, { cars, debris, made, better }) {
    const field = Object.entries(cars).map(([key, cell]) => {
      const { colour, name, second } = race.seats[Number(key)];
      const piece = new CarPiece(colour, Number(key) + 1, name, second);
      piece.put(poseOf(cell));
      piece.enter(cell);
      piece.element.classList.toggle("playing", Number(key) === seat);
      return piece.element;
    });
    const litter = debris
      .map(poseOf)
      .map(([x, y]) => sprite("debris", { class: "debris", x: x - 7, y: y - 7, width: 14, height: 14 }));
    const [worse, best] = [endsOf(made, "✕"), endsOf(better, "★")];
    fill(
      this.pieces,
      ...litter,
      pathOf(better, "better"),
      pathOf(made, "made"),
      ...field,
      ...discs(worse, "made", best, -4.5),
      ...discs(best, "better", worse, 4.5),
    );
    const paths = [made, better].flatMap((facts) => (facts.kind === "move" ? facts.path : []));
    const cells = [cars[seat], ...paths, ...[...worse, ...best].map(([cell]) => cell)];
    this.aim = () => {
      this.camera.measure();
      const view = this.camera.fitting(boxAround(cells.map(poseOf), 28), LENS_PIXELS / 2);
      this.camera.go({ ...view, scale: Math.min(view.scale, CLOSEST_SHOT) });
    };
    this.aim();
  }
}
