/** The set-up page. It opens with the last race's choices. */
import { createAndOpen, messageOf } from "../lib/api.js";
import { byId, embedded } from "../lib/dom.js";
import { prefer, preference } from "../lib/preferences.js";
import { showChosenCircuit } from "./chooser.js";
import { RaceOptions } from "./options.js";
import { SeatList } from "./seats.js";

/** @type {SetupData} */
const data = embedded("data");
const form = /** @type {HTMLFormElement} */ (byId("setup"));
const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const preview = () => byId("preview").setAttribute("src", `/circuits/${field("circuit").value}.svg`);

/** @type {Partial<Options> & { circuit?: string, laps?: string }} */
const last = preference("race", {});
const options = new RaceOptions(form, last);
const drivers = new SeatList(preference("seats", structuredClone(data.seats)), data, options);
field("circuit").value = last.circuit ?? field("circuit").value;
// The gallery of circuits links here with one chosen.
field("circuit").value = new URLSearchParams(location.search).get("circuit") ?? field("circuit").value;
showChosenCircuit(form);
field("laps").value = last.laps ?? field("laps").value;
preview();

form.addEventListener("change", () => {
  byId("problem").textContent = "";
  preview();
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  form.inert = true;
  await options.ready;
  const race = { circuit: field("circuit").value, laps: field("laps").value, ...options.value };
  prefer("seats", drivers.seats);
  prefer("race", race);
  try {
    await createAndOpen("/api/races", { ...race, seats: drivers.value });
  } catch (error) {
    byId("problem").textContent = messageOf(error);
    form.inert = false;
  }
});
