/** What the editors share: fields, redrawing, holding things on the canvas, the shortcuts, and saving. */
import { Refusal } from "../lib/api.js";
import { confirm } from "../lib/dialogs.js";
import { byId } from "../lib/dom.js";
import { markField } from "../lib/forms.js";
import { _ } from "../lib/i18n.js";

/** @typedef {import("../lib/camera.js").Camera} Camera */
/** @typedef {{ move(spot: number[]): void, lift?(moved: boolean): void }} Grip */

const SLOP_PIXELS = 4;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {string} id @param {string} text */
export function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Leaves alone what is being typed. @param {Element | null} field @param {string | number} value */
export function put(field, value) {
  const box = /** @type {HTMLInputElement} */ (field);
  if (box.dataset.typing !== undefined || box.value === String(value)) return;
  box.value = String(value);
  box.setCustomValidity("");
  markField(box, "");
}

/**
 * One spell of typing is one gesture, and so one step to undo.
 * @template {HTMLElement} Field
 * @param {{ tell(): void }} work @param {Field} field @param {(gesture: string) => unknown} typed
 */
export function watchTyping(work, field, typed) {
  let gesture = "";
  field.addEventListener("input", (event) => {
    gesture ||= `field ${event.timeStamp}`;
    field.dataset.typing = "";
    typed(gesture);
  });
  const finish = () => {
    gesture = "";
    delete field.dataset.typing;
    work.tell();
  };
  for (const type of ["change", "blur"]) field.addEventListener(type, finish);
  return field;
}

let stale = false;

/**
 * Draws the page once a frame, however often it is asked. Its address changes at once, so a reload finds the draft.
 * @param {Camera} camera @param {string} address @param {() => void} draw
 */
export function redrawSoon(camera, address, draw) {
  if (address !== location.pathname + location.search) history.replaceState(null, "", address);
  if (stale) return;
  stale = true;
  camera.frame.dataset.settled = "false";
  requestAnimationFrame(() => {
    stale = false;
    draw();
  });
}

/**
 * Call it before `watchGestures`, which then gets only the presses that take hold of nothing.
 * @param {Camera} camera @param {(event: PointerEvent) => Grip | null} gripFor @param {() => void} lifted
 */
export function watchGrips(camera, gripFor, lifted) {
  const { frame } = camera;
  /** @type {{ grip: Grip, id: number, from: number[], moved: boolean } | null} */
  let held = null;

  frame.addEventListener("pointerdown", (event) => {
    if (held) return event.stopImmediatePropagation();
    const grip = event.button === 0 && event.isPrimary && gripFor(event);
    if (!grip) return;
    event.stopImmediatePropagation();
    frame.setPointerCapture(event.pointerId);
    held = { grip, id: event.pointerId, from: [event.clientX, event.clientY], moved: false };
  });
  frame.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (held?.id !== pointerId) return;
    held.moved ||= Math.hypot(clientX - held.from[0], clientY - held.from[1]) > SLOP_PIXELS;
    if (held.moved) held.grip.move(camera.toBoard(clientX, clientY));
  });
  /** @param {PointerEvent} event */
  const lift = ({ pointerId, type }) => {
    if (held?.id !== pointerId) return;
    if (type === "pointerup") held.grip.lift?.(held.moved);
    held = null;
    frame.focus({ preventScroll: true });
    lifted();
  };
  frame.addEventListener("pointerup", lift);
  frame.addEventListener("pointercancel", lift);
}

/**
 * The keys of the canvas, by their names in lower case. It adds those that zoom.
 * @param {Camera} camera @param {Record<string, () => unknown>} own
 * @param {(dx: number, dy: number, shifted: boolean) => unknown} onArrow
 */
export function watchCanvasKeys(camera, own, onArrow) {
  const closer = () => camera.zoom(1.4);
  /** @type {typeof own} */
  const keys = { "+": closer, "=": closer, "-": () => camera.zoom(1 / 1.4), ...own };
  camera.frame.addEventListener("keydown", (event) => {
    const [arrow, act] = [ARROWS[event.key], keys[event.key.toLowerCase()]];
    if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || act)) return;
    event.preventDefault();
    if (arrow) onArrow(arrow[0], arrow[1], event.shiftKey);
    else act();
  });
}

/** Ctrl with Z, Y or S presses the page's button. */
export function watchShortcuts() {
  addEventListener("keydown", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    const id = { z: event.shiftKey ? "redo" : "undo", y: "redo", s: "save" }[event.key.toLowerCase()];
    // Half-typed text has the browser's own undo.
    if (!id || (id !== "save" && document.activeElement?.matches("[data-typing]"))) return;
    event.preventDefault();
    byId(id).click();
  });
}

/** As much of the circuit stays in view when a tablet is turned. @param {Camera} camera @param {() => void} resized */
export function watchSize(camera, resized) {
  new ResizeObserver(() => {
    const { width, goal } = camera;
    camera.measure();
    camera.draw();
    camera.go({ ...goal, scale: (goal.scale * camera.width) / width });
    resized();
  }).observe(camera.frame);
}

/**
 * Saves, or offers to save a copy if the circuit has been changed or deleted meanwhile. Says whether it did either.
 * @param {{ overtaken: boolean, save(asCopy: boolean, deleted?: boolean): Promise<void> }} work @param {boolean} asCopy
 */
export async function saveOrCopy(work, asCopy) {
  try {
    await work.save(asCopy);
  } catch (error) {
    if (!(error instanceof Refusal) || ![404, 409].includes(error.status)) throw error;
    const deleted = error.status === 404;
    work.overtaken = true;
    byId("other-version").hidden = deleted;
    const question = deleted
      ? _("This circuit has been deleted meanwhile. Save yours as a new one?")
      : _("This circuit has been saved somewhere else meanwhile. Keep both, with yours as a copy?");
    if (!(await confirm(question, _("Save as a copy")))) return false;
    await work.save(true, deleted);
  }
  return true;
}
