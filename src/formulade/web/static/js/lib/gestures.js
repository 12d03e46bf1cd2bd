/** Drag, pinch and wheel move the camera. Only a press that stayed put is a tap, so dragging never makes a move. */

const SLOP_PIXELS = 7;

/**
 * @param {import("./camera.js").Camera} camera
 * @param {{ moved(): void, point(at: number[] | null): void, tap(at: number[], event: PointerEvent): void }} on
 */
export function watchGestures(camera, on) {
  const { frame } = camera;
  /** @type {Map<number, [number, number]>} */
  const fingers = new Map();
  let dragging = false;

  frame.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    frame.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, [event.clientX, event.clientY]);
    dragging = fingers.size > 1;
  });

  frame.addEventListener("pointermove", ({ pointerId, clientX, clientY, pointerType }) => {
    const last = fingers.get(pointerId);
    if (!last) {
      if (pointerType === "mouse") on.point(camera.toBoard(clientX, clientY));
      return;
    }
    const [dx, dy] = [clientX - last[0], clientY - last[1]];
    if (!dragging && Math.hypot(dx, dy) < SLOP_PIXELS) return;
    dragging = true;
    frame.classList.add("dragging");
    const other = [...fingers.values()].find((finger) => finger !== last);
    camera.pan(dx / fingers.size, dy / fingers.size);
    if (other) {
      const [x, y] = other;
      const spread = Math.hypot(clientX - x, clientY - y) / (Math.hypot(last[0] - x, last[1] - y) || 1);
      camera.zoom(spread, camera.toBoard((clientX + x) / 2, (clientY + y) / 2));
    }
    fingers.set(pointerId, [clientX, clientY]);
    on.moved();
  });

  /** @param {PointerEvent} event */
  const lift = (event) => {
    if (!fingers.delete(event.pointerId)) return;
    frame.classList.remove("dragging");
    if (!dragging && event.type === "pointerup") on.tap(camera.toBoard(event.clientX, event.clientY), event);
  };
  frame.addEventListener("pointerup", lift);
  frame.addEventListener("pointercancel", lift);
  frame.addEventListener("pointerleave", () => on.point(null));

  /** @param {WheelEvent} event */
  const wheel = (event) => {
    event.preventDefault();
    // A touchpad's pinch comes as a wheel with Ctrl held, in much smaller steps.
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
    camera.zoom(Math.exp(-pixels / 600), camera.toBoard(event.clientX, event.clientY));
    on.moved();
  };
  frame.addEventListener("wheel", wheel, { passive: false });
}
