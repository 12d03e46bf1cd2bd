/** Opens a board, a shared circuit or an outline as a new circuit. */
import { call } from "../lib/api.js";
import { toast } from "../lib/dialogs.js";
import { _ } from "../lib/i18n.js";
import { previewOutline } from "../outline/preview.js";
import { Unsaved } from "./unsaved.js";

/** Where it can be seen, or null if the user thought better of it. @param {File} file @returns {Promise<string | null>} */
export async function bringIn(file) {
  const reply = await call("POST", "/api/circuits/file", file);
  if (reply.url) return reply.url;
  if (reply.outline) {
    const layout = await previewOutline(file);
    return layout && (await call("POST", "/api/circuits", layout)).url;
  }
  const unsaved = new Unsaved();
  if (!unsaved.keep({ source: "new", layout: reply.layout })) throw new Error(reply.problem);
  return `/circuits/new?draft=${unsaved.id}`;
}

/** Takes a file that is dropped anywhere on the page. @param {(file: File) => unknown} take */
export function watchDrops(take) {
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      const { files } = event.dataTransfer;
      if (type !== "drop" || document.querySelector("dialog[open]")) return;
      if (files.length === 1) take(files[0]);
      else toast(_("Drop one file at a time."));
    });
  }
}
