/** A picture under the track, to draw over. It never leaves the browser. */
import { toast } from "../lib/dialogs.js";
import { byId, input } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

export class Tracing {
  url = "";
  middle = [0, 0];
  size = [0, 0];

  /** @param {import("./canvas.js").Lens} camera @param {() => void} changed */
  constructor(camera, changed) {
    this.camera = camera;
    this.changed = changed;
    input("picture").onchange = () => this.open(input("picture").files?.[0]);
    input("picture-size").oninput = input("picture-opacity").oninput = () => this.show();
    byId("remove-picture").onclick = () => this.use("");
    this.show();
    // It may have been chosen before this script arrived.
    this.open(input("picture").files?.[0]);
  }

  /** @param {File | undefined} file */
  async open(file) {
    if (!file) return;
    const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
    input("picture").value = "";
    try {
      await image.decode();
    } catch {
      URL.revokeObjectURL(image.src);
      return toast(_("{file} is not a picture that this browser can show.", { file: file.name }));
    }
    const { view, width, height } = this.camera;
    const scale = (0.85 * Math.min(width / image.width, height / image.height)) / view.scale;
    this.middle = [view.x, view.y];
    this.size = [image.width * scale, image.height * scale];
    input("picture-size").value = "0";
    this.use(image.src);
  }

  /** @param {string} url */
  use(url) {
    URL.revokeObjectURL(this.url);
    this.url = url;
    if (url) byId("tracing").setAttribute("href", url);
    this.show();
    this.changed();
  }

  /** @param {number} dx @param {number} dy */
  move(dx, dy) {
    this.middle = [this.middle[0] + dx, this.middle[1] + dy];
    this.show();
  }

  show() {
    const [width, height] = this.size.map((side) => side * 2 ** input("picture-size").valueAsNumber);
    const opacity = this.url ? input("picture-opacity").value : 0;
    const box = { x: this.middle[0] - width / 2, y: this.middle[1] - height / 2, width, height, opacity };
    for (const [name, value] of Object.entries(box)) byId("tracing").setAttribute(name, String(value));
    byId("picture-controls").hidden = byId("remove-picture").hidden = !this.url;
    byId("canvas").classList.toggle("tracing", Boolean(this.url));
  }
}
