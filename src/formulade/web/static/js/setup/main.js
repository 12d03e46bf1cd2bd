/** The set-up page. It opens with the last race's choices. */
import { ClockChoice } from "../clock/choice.js";
import { roundsOf, sittingInWords } from "../clock/estimate.js";
import { call, startRace } from "../lib/api.js";
import { byId, embedded, fill } from "../lib/dom.js";
import { draft } from "../lib/drafts.js";
import { onSubmit } from "../lib/forms.js";
import { prefer, preference } from "../lib/preferences.js";
import { adoptOnlyPerson, namePlayer, rememberYou, withYou } from "../you/own-seat.js";
import { showChosenCircuit } from "./chooser.js";
import { RaceOptions } from "./options.js";
import { GUEST, SeatList } from "./seats.js";

/** @type {SetupData} */
const data = embedded("data");
const form = /** @type {HTMLFormElement} */ (byId("setup"));
const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
function preview() {
  const own = document.querySelector(".circuit:has(:checked) img")?.getAttribute("src");
  byId("preview").setAttribute("src", own ?? `/circuits/${field("circuit").value}.svg`);
}

/** @typedef {Partial<Options> & { circuit?: string, laps?: string }} Choices */
/** @type {{ race: Choices, seats: RaceSeat[], clock: import("../clock/words.js").Clock, forgivingForOnce: boolean } | undefined} */
const typed = draft(form, () => ({
  race: chosen(),
  seats: drivers.seats,
  clock: clock.value,
  forgivingForOnce,
}));
// What the address asks for was done before a reload, and may have been changed since.
const asked = new URLSearchParams(typed ? "" : location.search);
/** @type {Choices} */
const last = typed?.race ?? preference("race", {});
const options = new RaceOptions(form, last);
const seats = typed?.seats ?? withYou(preference("seats", structuredClone(data.seats)), "seats");
const drivers = new SeatList(seats, data, options);
field("circuit").value = last.circuit ?? field("circuit").value;
// The gallery of circuits links here with one chosen.
field("circuit").value = asked.get("circuit") ?? field("circuit").value;
showChosenCircuit(form);
// The home page links here to race online, which takes a guest.
if (asked.has("online") && !drivers.open.length) drivers.add(GUEST);
field("laps").value = last.laps ?? field("laps").value;
/** @type {ClockChoice} */
const clock = new ClockChoice(form, typed?.clock);
preview();

function estimate() {
  const { cells, stops } = /** @type {HTMLElement} */ (form.querySelector('[name="circuit"]:checked')).dataset;
  const rounds = roundsOf({ cells: Number(cells), stops: Number(stops) }, Number(field("laps").value));
  const people = drivers.value.filter(({ driver }) => driver === "person").length;
  const size = field("laps").validity.valid ? { rounds, people } : null;
  clock.estimate(size);
  fill(byId("length"), size && !drivers.open.length && sittingInWords(size));
}
estimate();
// Drivers come and go by buttons.
for (const type of ["input", "change", "click"]) form.addEventListener(type, estimate);

const chosen = () => ({ circuit: field("circuit").value, laps: field("laps").value, ...options.value });

/** A circuit takes the bots seconds to study, so they begin once the choices have stood still this long. */
const SETTLED_MS = 600;
let settling = 0;

function prepareBots() {
  clearTimeout(settling);
  settling = setTimeout(async () => {
    await options.ready;
    // A set-up that is still at fault is explained when it is sent.
    if (form.matches(":valid") && drivers.buildsFit && drivers.value.every(({ name }) => name.trim()))
      call("POST", "/api/bots/prepare", { ...chosen(), seats: drivers.value }).catch(() => {});
  }, SETTLED_MS);
}
prepareBots();

form.addEventListener("change", () => {
  preview();
  prepareBots();
});

/** A family race is forgiving for once: the next race is not, unless that was chosen by hand. @type {boolean} */
let forgivingForOnce = typed?.forgivingForOnce ?? false;
options.field("forgiving").addEventListener("input", () => {
  forgivingForOnce = false;
});

byId("family").onclick = () => {
  field("laps").value = "1";
  forgivingForOnce ||= !options.value.rules.forgiving;
  options.choose({ ...options.value, rules: { ...options.value.rules, forgiving: true } });
  drivers.seatFamily();
  form.dispatchEvent(new Event("change"));
};
// The guided lap links here for those who learnt together.
if (asked.has("family")) byId("family").click();

// It changes the whole race, so it is not left folded away.
const unfold = () => options.field("forgiving").checked && form.querySelector(".house-rules")?.setAttribute("open", "");
options.addEventListener("rules", unfold);

onSubmit(form, async () => {
  await options.ready;
  drivers.checkBuilds();
  if (!(await namePlayer(byId("seats")))) return;
  await adoptOnlyPerson(drivers.seats);
  const race = chosen();
  const online = drivers.open.length ? { online: true, open_seats: drivers.open, ...clock.value } : {};
  await startRace("/api/races", { ...race, ...online, seats: drivers.value });
  prefer("seats", drivers.seats);
  rememberYou("seats");
  prefer("race", forgivingForOnce ? { ...race, rules: { ...race.rules, forgiving: false } } : race);
});
