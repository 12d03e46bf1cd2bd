/** The set-up page. It opens with the last race's choices. */
import { call, messageOf, startRace } from "../lib/api.js";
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
// The home page links here to race online, which takes a guest.
if (new URLSearchParams(location.search).has("online") && !drivers.open.length) byId("add-guest").click();
field("laps").value = last.laps ?? field("laps").value;
preview();

const chosen = () => ({ circuit: field("circuit").value, laps: field("laps").value, ...options.value });

/** A circuit takes the bots seconds to study, so they begin once the choices have stood still this long. */
const SETTLED_MS = 600;
let settling = 0;

function prepareBots() {
  clearTimeout(settling);
  settling = setTimeout(async () => {
    await options.ready;
    // A set-up that is still at fault is explained when it is sent.
    if (form.matches(":valid"))
      call("POST", "/api/bots/prepare", { ...chosen(), seats: drivers.value }).catch(() => {});
  }, SETTLED_MS);
}
prepareBots();

form.addEventListener("change", () => {
  byId("problem").textContent = "";
  preview();
  prepareBots();
});

byId("family").onclick = () => {
  field("laps").value = "1";
  options.choose({ ...options.value, rules: { ...options.value.rules, forgiving: true } });
  drivers.seatFamily();
  form.dispatchEvent(new Event("change"));
};
// The guided lap links here for those who learnt together.
if (new URLSearchParams(location.search).has("family")) byId("family").click();

function remember() {
  prefer("seats", drivers.seats);
  prefer("race", chosen());
}
// Changing the language loads the page again.
document.querySelector(".language")?.addEventListener("change", remember);

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  form.inert = true;
  await options.ready;
  remember();
  const turn_seconds = Number(field("turn_seconds").value) || null;
  const online = drivers.open.length ? { online: true, open_seats: drivers.open, turn_seconds } : {};
  try {
    await startRace("/api/races", { ...chosen(), ...online, seats: drivers.value });
  } catch (error) {
    byId("problem").textContent = messageOf(error);
    form.inert = false;
  }
});
