/** Sends each key to the dashboard's panel, and then to the camera. @param {import("./stage.js").Stage} stage */
export function watchKeys(stage) {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (!(target instanceof Element) || target.matches("input, select")) return;
    if (key.startsWith("Arrow") && target.matches(".commentary, .results")) return;
    // A held key must not carry one answer over into the next question.
    if (event.repeat && !key.startsWith("Arrow")) event.preventDefault();
    else if (key === "Enter" && target.matches("button, a")) return;
    else if (stage.panel?.onKey?.(key) || stage.board.director.byKey(key)) event.preventDefault();
  });
}
