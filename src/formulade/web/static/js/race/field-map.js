/** The small map: the whole circuit, every car on it, and the part that the camera sees. A click looks there. */
import { boxAround } from "../lib/camera.js";
import { byId } from "../lib/dom.js";
import { colourOf, isOnBoard, isPerson, race } from "./race-data.js";

const cells = Object.values(race.cells);
const track = boxAround(
  cells.map(({ pose }) => pose),
  0,
);
/** Sizes are in hundredths of the map's longer side. */
const UNIT = Math.max(track.right - track.left, track.bottom - track.top) / 100;
const [MARGIN, ROAD, DOT, PERSON_DOT] = [8, 1.5, 2.1, 3].map((size) => size * UNIT);
const [left, top] = [track.left - MARGIN, track.top - MARGIN];
const [width, height] = [track.right + MARGIN - left, track.bottom + MARGIN - top];
/** On a smaller map than this, the cars stay the size that they would be on it. */
const SMALL_MAP_PIXELS = 125;

/** @param {CanvasRenderingContext2D} pen @param {number} x @param {number} y @param {number} radius @param {string} colour */
function dot(pen, x, y, radius, colour, square = false) {
  pen.beginPath();
  if (square) pen.rect(x - 0.9 * radius, y - 0.9 * radius, 1.8 * radius, 1.8 * radius);
  else pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
}

/** A blank canvas's pen, in the board's units. @param {HTMLCanvasElement} canvas */
function penFor(canvas) {
  const [pen, scale] = [/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")), canvas.width / width];
  pen.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
  pen.clearRect(left, top, width, height);
  return pen;
}

export class FieldMap {
  /** @type {Scene | null} */
  scene = null;
  request = 0;
  dotScale = 1;

  /** @param {import("./director.js").Director} director @param {import("./cars.js").CarPiece[]} pieces */
  constructor(director, pieces) {
    const box = byId("map");
    const [road, field] = box.querySelectorAll("canvas");
    this.road = road;
    this.field = field;
    this.camera = director.camera;
    this.pieces = pieces;
    box.style.setProperty("--wide", String(width / Math.max(width, height)));
    box.style.setProperty("--high", String(height / Math.max(width, height)));
    this.camera.onDraw = () => this.drawSoon();
    for (const piece of pieces) piece.onMove = this.camera.onDraw;
    box.onclick = ({ offsetX, offsetY }) => {
      const scale = box.clientWidth / width;
      director.held = true;
      this.camera.go({ x: left + offsetX / scale, y: top + offsetY / scale, scale: this.camera.goal.scale }, true);
    };
    new ResizeObserver(() => {
      const size = { width: box.clientWidth * devicePixelRatio, height: box.clientHeight * devicePixelRatio };
      for (const canvas of [road, field]) Object.assign(canvas, size);
      this.dotScale = Math.max(SMALL_MAP_PIXELS / Math.max(box.clientWidth, box.clientHeight, 1), 1);
      this.drawRoad();
      this.drawSoon();
    }).observe(box);
  }

  /** @param {Scene} scene */
  show(scene) {
    this.scene = scene;
    this.drawSoon();
  }

  drawRoad() {
    const pen = penFor(this.road);
    for (const { pose, side } of cells) if (side !== "pits") dot(pen, pose[0], pose[1], ROAD, "#777e8a");
    for (const { pose, corner } of cells) if (corner) dot(pen, pose[0], pose[1], ROAD, "#b9bfc9");
  }

  drawSoon() {
    this.request ||= requestAnimationFrame(() => {
      this.request = 0;
      if (this.scene) this.drawField(this.scene);
    });
  }

  /** @param {Scene} scene */
  drawField(scene) {
    const [pen, { camera }] = [penFor(this.field), this];
    const [wide, high] = [camera.width / camera.view.scale, camera.height / camera.view.scale];
    pen.strokeStyle = "#ffffff90";
    pen.lineWidth = UNIT / 2;
    pen.strokeRect(camera.view.x - wide / 2, camera.view.y - high / 2, wide, high);
    // The leader is drawn over those behind, and people over bots.
    const seats = scene.order.filter((seat) => isOnBoard(scene, seat)).reverse();
    for (const seat of seats.sort((a, b) => Number(isPerson(scene, a)) - Number(isPerson(scene, b)))) {
      const [[x, y], person] = [this.pieces[seat].pose, isPerson(scene, seat)];
      const radius = (person ? PERSON_DOT : DOT) * this.dotScale;
      dot(pen, x, y, radius * 1.3, person ? "#fff" : "#191b20", race.seats[seat].second);
      dot(pen, x, y, radius, colourOf(seat), race.seats[seat].second);
    }
  }
}
