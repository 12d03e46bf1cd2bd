/** The best lap so far, driven beside the player roll for roll. */
import { _ } from "../../lib/i18n.js";
import { CarPiece } from "../cars.js";
import { poseOf } from "../race-data.js";

export class Ghost {
  /** Its move in this round. @type {string[] | undefined} */
  path;
  piece = new CarPiece("#dfe9ff", "", _("Ghost"));

  /** @param {SVGElement} layer */
  constructor(layer) {
    this.piece.element.classList.add("ghost");
    layer.prepend(this.piece.element);
  }

  /** @param {Scene} scene */
  show({ stage, ghost, round }) {
    this.path = stage === "qualifying" ? ghost?.paths[round - 1] : undefined;
    this.piece.element.setAttribute("display", this.path ? "inline" : "none");
    if (this.path) this.piece.put(poseOf(this.path[0]));
  }

  /** @param {number} ms */
  async drive(ms) {
    if (this.path) await this.piece.drive(this.path, ms);
  }
}
