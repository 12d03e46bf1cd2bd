/** Arriving by a private link, whose token is after the #. */
import { call, messageOf } from "./lib/api.js";
import { byId } from "./lib/dom.js";

let token = "";

/** @param {boolean} replace */
async function use(replace) {
  try {
    const { used } = await call("POST", "/api/key", { token, replace });
    if (used) location.replace("/");
    else show("replace");
  } catch (error) {
    show("opening");
    byId("status").className = "problem";
    byId("status").textContent = messageOf(error);
  }
}

/** @param {string} section */
function show(section) {
  for (const id of ["opening", "replace"]) byId(id).hidden = id !== section;
}

function arrive() {
  // Out of the address bar, but still at hand after a reload.
  token = location.hash.slice(1) || history.state?.token || "";
  history.replaceState({ token }, "", location.pathname);
  use(false);
}

byId("use").onclick = () => use(true);
// A link pasted over this page differs only after the #, so the browser loads nothing.
addEventListener("hashchange", arrive);
arrive();
