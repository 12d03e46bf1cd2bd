/** One decision on the board: the cars as they stood, the choice made, and the better one. */
import { boxAround, cameraOver } from "../lib/camera.js";
import { byId, fill, sprite, svg } from "../lib/dom.js";
import { watchGestures } from "../lib/gestures.js";
import { CarPiece } from "../race/cars.js";
import { comparison } from "../race/comparison.js";
import { poseOf, race } from "../race/race-data.js";

const [ZOOM_STEP, CLOSEST_SHOT, LENS_PIXELS] = [1.4, 2.2, 90];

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
    const { paths, ends, cells } = comparison(made, better);
    fill(this.pieces, ...litter, ...paths, ...field, ...ends);
    this.aim = () => {
      this.camera.measure();
      const view = this.camera.fitting(boxAround([cars[seat], ...cells].map(poseOf), 28), LENS_PIXELS / 2);
      this.camera.go({ ...view, scale: Math.min(view.scale, CLOSEST_SHOT) });
    };
    this.aim();
  }
}
