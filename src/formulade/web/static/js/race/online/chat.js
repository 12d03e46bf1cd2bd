/** The box that sends a chat message. */
import { byId } from "../../lib/dom.js";
import { prefer, preference } from "../../lib/preferences.js";

/**
 * @param {() => boolean} seated @param {(body: Record<string, unknown>) => void} say
 * @returns {() => void} to call when the viewer may have taken or left a seat
 */
export function openChat(seated, say) {
  const form = /** @type {HTMLFormElement} */ (byId("chat"));
  const [name, text] = form.querySelectorAll("input");
  const show = () => name.toggleAttribute("hidden", seated());
  name.value = preference("name", "");
  form.onsubmit = (event) => {
    event.preventDefault();
    if (!text.value.trim()) return;
    if (!seated()) prefer("name", name.value);
    say({ text: text.value, name: name.value.trim() || null });
    text.value = "";
  };
  show();
  return show;
}
