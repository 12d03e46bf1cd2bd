/** Lays the player's own picture over our drawing of the board, with a switch between the two. */
import { h } from "./dom.js";
import { prefer, preference } from "./preferences.js";

/** @param {HTMLElement} frame its first child is the layer of scenery @param {import("./camera.js").Box} bounds */
export function layPicture(frame, { left, top, right, bottom }) {
  const button = document.getElementById("own-picture");
  if (!button) return;
  const { url, width, height } = JSON.parse(button.dataset.picture ?? "");
  const picture = h("img", { class: "own-picture", src: url, alt: "", draggable: "false" });
  const [across, down] = [100 / (right - left), 100 / (bottom - top)];
  Object.assign(picture.style, {
    left: `${-left * across}%`,
    top: `${-top * down}%`,
    width: `${width * across}%`,
    height: `${height * down}%`,
  });
  const show = () => {
    const on = preference("own-picture", true);
    button.ariaPressed = String(on);
    frame.classList.toggle("on-picture", on);
  };
  button.onclick = () => {
    prefer("own-picture", !preference("own-picture", true));
    show();
  };
  // The race does not wait for a large picture: our drawing stands in until it has come, or if it never does.
  picture.onload = show;
  picture.onerror = () => button.remove();
  frame.firstElementChild?.append(picture);
}
