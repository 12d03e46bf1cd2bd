/** Arriving by the club's invitation, which is after the #. */
import { call, request } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { keepTyped } from "../lib/drafts.js";
import { onSubmit } from "../lib/forms.js";
import { offeredName, you } from "../lib/you.js";
import { swatches } from "../you/swatches.js";

const form = /** @type {HTMLFormElement} */ (byId("join"));
const name = /** @type {HTMLInputElement} */ (byId("name"));

const cars = form.querySelectorAll(".car-picture");
let colour = "";

/** @param {string} chosen */
function choose(chosen) {
  colour = chosen;
  cars[cars.length - 1].setAttribute("color", chosen);
}

choose(you()?.colour ?? String(form.dataset.colour));
byId("problem").before(swatches(colour, choose));
name.value ||= offeredName();
keepTyped(form);
onSubmit(form, async () => {
  const { url } = await call("POST", "/api/club/join", { name: name.value, invitation: location.hash.slice(1) });
  await request("PUT", "/api/me", { name: name.value, colour });
  location.replace(url);
});
