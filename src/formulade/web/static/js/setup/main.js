/** The set-up page. It opens with the last race's choices. */
import { createAndOpen, messageOf } from "../lib/api.js";
import { byId, embedded } from "../lib/dom.js";
import { prefer, preference } from "../lib/preferences.js";
import { SeatList } from "./seats.js";

/** @type {SetupData} */
const data = embedded("data");
const form = /** @type {HTMLFormElement} */ (byId("setup"));
const { seats } = new SeatList(preference("seats", structuredClone(data.seats)), data);
const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const preview = () => byId("preview").setAttribute("src", `/circuits/${field("circuit").value}.svg`);

for (const [name, value] of Object.entries(preference("race", {}))) {
  if (field(name)) field(name)[typeof value === "boolean" ? "checked" : "value"] = /** @type {never} */ (value);
}
preview();

form.addEventListener("change", ({ target }) => {
  byId("problem").textContent = "";
  // Few would want rain without the tyres for it.
  if (target === field("weather") && field("weather").value !== "sun") field("compounds").checked = true;
  preview();
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const [circuit, laps, weather] = ["circuit", "laps", "weather"].map((name) => field(name).value);
  const [compounds, slipstream, aids, own_dice] = ["compounds", "slipstream", "aids", "own_dice"].map(
    (name) => field(name).checked,
  );
  prefer("seats", seats);
  prefer("race", { circuit, laps, weather, compounds, slipstream, aids, own_dice });
  form.inert = true;
  try {
    const rules = { compounds, slipstream };
    await createAndOpen("/api/races", { circuit, laps, weather: weather || null, rules, aids, own_dice, seats });
  } catch (error) {
    byId("problem").textContent = messageOf(error);
    form.inert = false;
  }
});
