/** Arriving by a private link, whose token is after the #. */
import { call, messageOf } from "./lib/api.js";
import { byId } from "./lib/dom.js";

const token = location.hash.slice(1);
history.replaceState(null, "", location.pathname);

/** @param {boolean} replace */
async function use(replace) {
  try {
    const { used } = await call("POST", "/api/key", { token, replace });
    if (used) location.replace("/");
    byId("replace").hidden = used;
    byId("opening").hidden = !used;
  } catch (error) {
    byId("opening").hidden = false;
    byId("status").className = "problem";
    byId("status").textContent = messageOf(error);
  }
}

byId("use").onclick = () => use(true);
use(false);
