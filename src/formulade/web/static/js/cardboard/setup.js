/** Setting up a race on cardboard. It opens with the last one's choices. */
import { createAndOpen } from "../lib/api.js";
import { byId, embedded } from "../lib/dom.js";
import { draft } from "../lib/drafts.js";
import { onSubmit } from "../lib/forms.js";
import { prefer, preference } from "../lib/preferences.js";
import { RaceOptions } from "../setup/options.js";
import { SeatList } from "../setup/seats.js";
import { rememberYou, withYou } from "../you/own-seat.js";

const USUAL_FIELD = 4;
const OWN_FIELDS = ["title", "laps", "turn_seconds", "rain", "changeable"];

/** @type {SetupData} */
const data = embedded("data");
const form = /** @type {HTMLFormElement} */ (byId("setup"));

/** @typedef {{ options: Partial<Options>, seats: RaceSeat[], typed: Record<string, string> }} Choices */
/** @returns {Choices} */
const chosen = () => ({
  options: options.value,
  seats: drivers.seats,
  typed: Object.fromEntries(OWN_FIELDS.map((name) => [name, options.field(name).value])),
});

/** @type {Choices} */
const usual = { options: {}, seats: structuredClone(data.seats.slice(0, USUAL_FIELD)), typed: {} };
const unsent = draft(form, chosen);
const last = unsent ?? preference("cardboard", usual);
if (!unsent) withYou(last.seats, "cardboard", data.seats[0].name);
const options = new RaceOptions(form, last.options);
const drivers = new SeatList(last.seats, data, options);
for (const [name, value] of Object.entries(last.typed)) options.field(name).value = value;

const rollsWeather = () => !["sun", "rain"].includes(options.value.weather ?? "");
options.addEventListener("rules", () => {
  byId("climate").hidden = !rollsWeather();
  for (const field of byId("climate").querySelectorAll("input")) field.disabled = !rollsWeather();
});

// A name that is only a number is there to be typed over.
byId("seats").addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLInputElement && data.seats.some(({ name }) => name === target.value)) target.select();
});

onSubmit(form, async () => {
  await options.ready;
  drivers.checkBuilds();
  const choices = chosen();
  const { title, laps, turn_seconds, rain, changeable } = choices.typed;
  await createAndOpen("/api/cardboard", {
    ...options.value,
    name: title.trim() || undefined,
    seats: drivers.value,
    laps: Number(laps),
    turn_seconds: Number(turn_seconds) || null,
    ...(rollsWeather() && { climate: { rain: Number(rain), changeable: Number(changeable) } }),
  });
  rememberYou("cardboard");
  prefer("cardboard", { ...choices, typed: { ...choices.typed, title: "" } });
});
