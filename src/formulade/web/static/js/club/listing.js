/** The switch that puts a race or a championship on the club page. */
import { request } from "../lib/api.js";
import { attempt } from "../lib/dialogs.js";

const holder = /** @type {HTMLElement} */ (document.querySelector("[data-listing]"));
const box = /** @type {HTMLInputElement} */ (holder.querySelector("input"));
let sent = Promise.resolve();

// After a reload, a browser may restore the tick that it had.
box.checked = box.defaultChecked;
box.onchange = () => {
  const listed = box.checked;
  const send = () =>
    request("PUT", String(holder.dataset.listing), { listed }).catch((error) => {
      box.checked = !listed;
      throw error;
    });
  // One at a time, so that the last tap stands.
  sent = sent.then(async () => void (await attempt(send)));
};
