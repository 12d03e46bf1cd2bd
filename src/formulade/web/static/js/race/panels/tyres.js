/** Choosing tyres on the grid, and the work in a pit stop. */
import { fill, h, icon, select } from "../../lib/dom.js";
import { _ } from "../../lib/i18n.js";
import { COMPOUNDS, pointsInWords, WEATHER } from "../../lib/words.js";
import { nameOf } from "../race-data.js";

/** @param {Grip} grip */
const gripInWords = ({ factor, slide, extra }) =>
  [
    extra && _("+{n} cell on their first lap", { n: extra }),
    slide && _("slide {n}", { n: slide }),
    _("overshoot ×{n}", { n: factor }),
  ]
    .filter(Boolean)
    .join(", ");

/** Only the weather that this race can have. @param {CompoundFacts} compound @param {Scene} scene */
const factsOf = ({ dry, wet }, { weather }) =>
  [
    weather !== "rain" && _("Dry: {facts}.", { facts: gripInWords(dry) }),
    weather !== "sun" && _("Rain: {facts}.", { facts: gripInWords(wet) }),
  ]
    .filter(Boolean)
    .join(" ");

/** @param {TyresPrompt} prompt @param {import("./index.js").Seat} seat @returns {Panel} */
export function tyresPanel({ seat, compounds }, { scene, answer }) {
  const buttons = compounds.map((compound) =>
    h(
      "button",
      {
        class: "choice",
        "data-tyres": compound.name,
        onclick: () => answer({ tyres: compound.name }),
      },
      h("span", { class: `compound-${compound.name}` }, icon("tyres"), COMPOUNDS[compound.name]),
      h("small", {}, factsOf(compound, scene)),
    ),
  );
  return {
    headline: _("{name}, choose your tyres", { name: nameOf(seat) }),
    subline: _("Weather: {sky}", { sky: WEATHER[scene.weather ?? "sun"].toLowerCase() }),
    controls: [h("div", { class: "choices tall" }, ...buttons)],
    onKey(key) {
      buttons[Number(key) - 1]?.click();
      return Number(key) - 1 in buttons;
    },
  };
}

/** @param {PitPrompt} prompt @param {import("./index.js").Seat} seat @returns {Panel} */
export function pitPanel({ seat, options, compounds }, { scene, answer }) {
  const fitted = scene.cars[seat].compound;
  const jobs = options.filter((option) => option.compound === fitted);
  const tyres = select(
    compounds.map((compound) => [compound.name, COMPOUNDS[compound.name]]),
    fitted,
    { "aria-label": _("New tyres"), "aria-describedby": "tyre-facts" },
  );
  const facts = h("small", { id: "tyre-facts" });
  const describe = () => fill(facts, factsOf(compounds[tyres.selectedIndex], scene));
  tyres.onchange = describe;
  describe();
  const work = select(
    jobs.map(({ repair }, n) => [
      String(n),
      repair ? _("Long stop: {repair}", { repair: pointsInWords(repair, "+") }) : _("Short stop: tyres only"),
    ]),
    "0",
    { "aria-label": _("Pit stop") },
  );
  const go = () => answer({ ...jobs[Number(work.value)], compound: tyres.value });
  return {
    headline: _("{name}, you are in your box", { name: nameOf(seat) }),
    subline:
      jobs.length > 1
        ? _("A short stop may send you off at once. A long one repairs, and waits for your next turn.")
        : _("Choose your new tyres. A short stop may send you off at once."),
    controls: [
      h("div", { class: "pit-stop" }, tyres, jobs.length > 1 && work, facts),
      h("button", { id: "confirm", class: "primary confirm", onclick: go }, _("Confirm")),
    ],
    onKey(key) {
      if (key === "Enter") go();
      else if (key.startsWith("Arrow")) tyres.focus();
      else return false;
      return true;
    },
    preview({ compound, repair }) {
      tyres.value = String(compound);
      describe();
      work.value = String(jobs.findIndex((job) => JSON.stringify(job.repair) === JSON.stringify(repair)));
    },
  };
}
