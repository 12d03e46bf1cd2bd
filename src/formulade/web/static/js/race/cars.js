/** The cars on the board: where they stand, and how they drive. */
import { classes, sprite, svg } from "../lib/dom.js";
import { shortened } from "../lib/words.js";
import { eased } from "./easing.js";
import { pace } from "./pace.js";
import { isOnBoard, isPerson, poseOf, race } from "./race-data.js";

/** @param {Pose} from @param {Pose} to @param {number} part @returns {Pose} */
function between([x, y, heading], [toX, toY, toHeading], part) {
  const turn = ((((toHeading - heading) % 360) + 540) % 360) - 180;
  return [x + (toX - x) * part, y + (toY - y) * part, heading + turn * part];
}

export class CarPiece {
  /** @type {Pose} */
  pose = [0, 0, 0];
  /** The one that it is on, or passing over. */
  cell = "";
  onMove = () => {};

  /** @param {string} colour @param {string | number} number @param {string} name */
  constructor(colour, number, name, second = false) {
    const size = { x: -14, y: -7, width: 28, height: 14 };
    this.body = svg(
      "g",
      { color: colour },
      svg("rect", { class: "halo", x: -17, y: -9.5, width: 34, height: 19, rx: 8 }),
      sprite("car", size),
      second && sprite("stripes", size),
    );
    const disc = svg("rect", { class: "disc", x: -3.9, y: -3.9, width: 7.8, height: 7.8, rx: second ? 0.8 : 3.9 });
    this.plate = svg("g", {}, disc, svg("text", { y: 2.2 }, number));
    this.element = svg(
      "g",
      { class: classes({ car: true, second }) },
      this.body,
      this.plate,
      svg("text", { class: "tag", y: -13 }, shortened(name)),
    );
  }

  /** @param {Pose} pose */
  put(pose) {
    const [x, y, heading] = pose;
    if (String(pose) === String(this.pose)) return;
    const angle = (heading * Math.PI) / 180;
    this.pose = pose;
    this.onMove();
    this.element.setAttribute("transform", `translate(${x} ${y})`);
    this.body.setAttribute("transform", `rotate(${heading})`);
    // The number rides on the engine cover, but stays upright.
    this.plate.setAttribute("transform", `translate(${-3 * Math.cos(angle)} ${-3 * Math.sin(angle)})`);
  }

  /** Under a bridge, a car shows faintly through it, and below any car on top. @param {string} cell */
  enter(cell) {
    this.cell = cell;
    const under = Boolean(race.cells[cell].under);
    if (under && !this.element.classList.contains("under")) this.element.parentNode?.prepend(this.element);
    else if (!under && this.element.classList.contains("under")) this.element.parentNode?.append(this.element);
    this.element.classList.toggle("under", under);
  }

  /** @param {string[]} path @param {number} cells how far along it, in cells and a part of one */
  putAlong(path, cells) {
    const step = Math.floor(cells);
    this.enter(path[Math.round(cells)]);
    this.put(between(poseOf(path[step]), poseOf(path[step + 1] ?? path[step]), cells - step));
  }

  /** @param {string[]} path @param {number} ms @param {((done: number) => void) | null} [alongside] */
  drive(path, ms, alongside) {
    return pace.over(ms, (done) => {
      this.putAlong(path, eased(done) * (path.length - 1));
      alongside?.(done);
    });
  }

  /** @param {number} ms */
  spin(ms) {
    const heading = this.pose[2];
    return pace.over(ms, (done) => this.put([this.pose[0], this.pose[1], heading + 360 * eased(done)]));
  }
}

export class Cars {
  /** @param {SVGElement} layer */
  constructor(layer) {
    this.pieces = race.seats.map(({ colour, name, second }, seat) => new CarPiece(colour, seat + 1, name, second));
    layer.append(...this.pieces.map((piece) => piece.element));
  }

  /** Which cars are there and how they are marked, but not where. @param {Scene} scene */
  dress(scene) {
    scene.cars.forEach((_car, seat) => {
      const { element } = this.pieces[seat];
      const display = isOnBoard(scene, seat) ? "inline" : "none";
      if (element.getAttribute("display") !== display) element.setAttribute("display", display);
      element.classList.toggle("playing", scene.turn === seat);
      element.classList.toggle("person", isPerson(scene, seat));
    });
  }

  /** @param {Scene} scene */
  place(scene) {
    /** @type {Map<string, number>} */
    const sharing = new Map();
    scene.cars.forEach((car, seat) => {
      if (!isOnBoard(scene, seat)) return;
      this.pieces[seat].enter(car.cell);
      // Cars may share a cell in the pit lane, and each must still be seen.
      const others = sharing.get(car.cell) ?? 0;
      sharing.set(car.cell, others + 1);
      const [x, y, heading] = poseOf(car.cell);
      this.pieces[seat].put([x + 5 * others, y + 5 * others, heading]);
    });
  }
}
