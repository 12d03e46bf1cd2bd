/** The box that sends a chat message. */
import { byId } from "../../lib/dom.js";
import { keepTyped } from "../../lib/drafts.js";
import { onSubmit } from "../../lib/forms.js";
import { prefer } from "../../lib/preferences.js";
import { offeredName } from "../../lib/you.js";

/**
 * @param {() => boolean} seated @param {(body: Record<string, unknown>) => Promise<unknown>} say fails if it was not sent
 * @returns {() => void} to call when the viewer may have taken or left a seat
 */
export function openChat(seated, say) {
  const form = /** @type {HTMLFormElement} */ (byId("chat"));
  const [name, text] = form.querySelectorAll("input");
  const show = () => name.toggleAttribute("hidden", seated());
  name.value = offeredName();
  keepTyped(form);
  onSubmit(form, async () => {
    const said = text.value;
    if (!said.trim()) return;
    if (!seated()) prefer("name", name.value);
    await say({ text: said, name: name.value.trim() || null });
    // The next line may have been begun meanwhile.
    if (text.value.startsWith(said)) text.value = text.value.slice(said.length);
  });
  show();
  return show;
}
