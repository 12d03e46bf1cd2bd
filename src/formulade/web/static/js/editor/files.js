/** Opens a board, a picture, a shared circuit or an outline as a new circuit. */
import { call, request } from "../lib/api.js";
import { toast } from "../lib/dialogs.js";
import { _ } from "../lib/i18n.js";
import { previewOutline } from "../outline/preview.js";
import { beginWithPicture, isPicture, nameOf, setPicture } from "./pictures.js";
import { Unsaved } from "./unsaved.js";

/**
 * Where it can be seen, or null if the user thought better of it.
 * @param {File} file @param {(named: string) => File | undefined} [pictureFor] finds the one that a GP Online board names
 * @returns {Promise<string | null>}
 */
export async function bringIn(file, pictureFor) {
  if (isPicture(file)) return beginWithPicture(file);
  const reply = await call("POST", `/api/circuits/file?name=${nameOf(file)}`, file);
  if (reply.is_picture) return beginWithPicture(file);
  const picture = reply.picture_name && pictureFor?.(reply.picture_name);
  if (picture) {
    // Both or neither, so that trying again does not make a second circuit.
    await setPicture(reply.id, picture).catch(async (error) => {
      await request("DELETE", `/api/circuits/${reply.id}`);
      throw new Error(`${picture.name}${_(":")} ${error.message}`);
    });
  }
  if (reply.url) return reply.url;
  if (reply.outline) {
    const layout = await previewOutline(file);
    return layout && (await call("POST", "/api/circuits", layout)).url;
  }
  const unsaved = new Unsaved();
  if (!unsaved.keep({ source: "new", layout: reply.layout })) throw new Error(reply.problem);
  return `/circuits/new?draft=${unsaved.id}`;
}

/** Takes a file that is dropped anywhere on the page. @param {(...files: File[]) => unknown} take @param {boolean} [several] */
export function watchDrops(take, several = false) {
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      const { files } = event.dataTransfer;
      if (type !== "drop" || document.querySelector("dialog[open]")) return;
      if (several || files.length === 1) take(...files);
      else toast(_("Drop one file at a time."));
    });
  }
}
