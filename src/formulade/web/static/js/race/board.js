/** The board and all that lies on it. */
import { byId, sprite, svg } from "../lib/dom.js";
import { watchGestures } from "../lib/gestures.js";
import { refill } from "../lib/refill.js";
import { Cars } from "./cars.js";
import { Director } from "./director.js";
import { FieldMap } from "./field-map.js";
import { Markers } from "./markers.js";
import { pace } from "./pace.js";
import { Ghost } from "./qualifying/ghost.js";
import { colourOf, isPerson, pointsOf, poseOf, race } from "./race-data.js";
import { openRule } from "./rule-links.js";
import { cellAt, flagFinder } from "./spots.js";
import { WhyNot } from "./why-not.js";

const FINGER_PIXELS = 26;
const MARKER_RADIUS = 9;
/** From this zoom on, a finger on the middle of a cell means that cell and not a destination beside it. */
const EXACT_SCALE = 1.3;

export class Board {
  /** Who hears of the pointer: the panel that is choosing a move. @type {{ point(option: MoveOption | null): void, pick(option: MoveOption | null, byMouse: boolean): void } | null} */
  listener = null;

  constructor() {
    const frame = byId("board");
    const onFlag = flagFinder(frame);
    const [ground, under, cars, over, refused, shouts] = Array.from({ length: 6 }, () => svg("g"));
    frame.append(svg("svg", { class: "pieces" }, ground, under, cars, over, refused, shouts));
    this.ground = ground;
    this.shouts = shouts;
    this.cars = new Cars(cars);
    this.ghost = new Ghost(cars);
    this.markers = new Markers(under, over);
    this.director = new Director(frame);
    const { camera } = this.director;
    this.map = new FieldMap(this.director, this.cars.pieces);
    this.whyNot = new WhyNot(refused, camera);
    watchGestures(camera, {
      moved: () => {
        this.director.held = true;
      },
      point: (at) => {
        const option = at && this.markers.nearest(at, MARKER_RADIUS);
        frame.classList.toggle("pointing", option !== null);
        frame.classList.toggle("asking", at !== null && !option && onFlag(at));
        this.listener?.point(option);
        if (option) this.whyNot.pin(null);
        else this.whyNot.point(at && this.listener && cellAt(at));
      },
      tap: (at, { pointerType }) => {
        const byMouse = pointerType === "mouse";
        const [cell, { scale }] = [cellAt(at), camera.view];
        const offCentre = cell ? Math.hypot(poseOf(cell)[0] - at[0], poseOf(cell)[1] - at[1]) : Infinity;
        const exact = byMouse || (scale >= EXACT_SCALE && offCentre < MARKER_RADIUS * 0.7);
        const option = this.markers.nearest(at, exact ? MARKER_RADIUS : FINGER_PIXELS / scale);
        this.whyNot.pin(option || !this.listener ? null : cell);
        if (!option && onFlag(at)) openRule("corners");
        else this.listener?.pick(option, byMouse);
      },
    });
  }

  /** @param {Scene} scene */
  show(scene) {
    this.dress(scene);
    this.cars.place(scene);
  }

  /** All but where the cars are, for while they are on the move. @param {Scene} scene */
  dress(scene) {
    const boxes = race.seats.map(
      ({ box, colour }, seat) =>
        box &&
        isPerson(scene, seat) &&
        svg("polygon", { class: "own-box", points: race.cells[box].outline, fill: colour }),
    );
    const trails = scene.cars.map(
      (car, seat) =>
        car.status === "racing" &&
        svg("polyline", { class: "trail", points: pointsOf(scene.trails[seat] ?? []), stroke: colourOf(seat) }),
    );
    const debris = scene.debris
      .map(poseOf)
      .map(([x, y]) => sprite("debris", { class: "debris", x: x - 7, y: y - 7, width: 14, height: 14 }));
    refill(this.ground, ...boxes, ...trails, ...debris);
    this.cars.dress(scene);
    this.map.show(scene);
    this.ghost.show(scene);
    byId("viewport").classList.toggle("raining", scene.raining);
  }

  /** Words that rise from a car and fade. @param {number} seat @param {string} words */
  async shout(seat, words) {
    const [x, y] = this.cars.pieces[seat].pose;
    const text = svg("text", { class: "shout", x, y: y + 22 }, words);
    this.shouts.append(text);
    await pace.over(1500, (done) => {
      if (!pace.motion) return;
      text.setAttribute("y", String(y + 22 - 12 * done));
      text.setAttribute("opacity", String(1 - done ** 4));
    });
    text.remove();
  }
}
