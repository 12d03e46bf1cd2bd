/** The review: the whole field's luck and choices, then one driver's race and costliest decisions. */
import { call, createAndOpen, messageOf } from "../lib/api.js";
import { confirm, press } from "../lib/dialogs.js";
import { byId, classes, embedded, fill, h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { GEARS, PARTS } from "../lib/words.js";
import { costInWords, explained, gainInWords, shows, signed, titleOf } from "../race/coach-words.js";
import { discOf, nameOf, race } from "../race/race-data.js";
import { Position } from "./position.js";
import { chartOf, closing, gradesOf, ledgerOf, MEASURES, parOf, verdictOn } from "./story.js";

const position = new Position();

/** @param {Element} group @param {number} chosen */
function markChosen(group, chosen) {
  group.querySelectorAll("button").forEach((button, n) => {
    button.ariaPressed = String(n === chosen);
  });
}

/** @param {string} look @param {string} label @param {Facts} facts @param {Reason | null} why @param {Facts} other */
const option = (look, label, facts, why, other) =>
  h(
    "p",
    { class: `advised ${look}` },
    h("small", {}, h("b", {}, label)),
    explained(facts, why, other.kind === "move" ? [other] : []),
  );

/** @param {number} seat @param {Mistake} mistake */
function showDecision(seat, mistake) {
  const { entry, gear, roll, wear, made, better, why_not, why_better } = mistake;
  const state = [
    _("Gear: {gear}", { gear: GEARS[gear] }),
    roll && _("rolled {roll}", { roll }),
    ...Object.entries(wear).map(([part, left]) => `${PARTS[part]}\u00a0${left}`),
  ];
  const playOn = (/** @type {{ currentTarget: Element }} */ { currentTarget }) =>
    press(currentTarget, () => createAndOpen(`/api/races/${race.id}/review/play-on`, { entry }));
  fill(
    byId("decision"),
    h("p", { class: "hint" }, state.filter(Boolean).join(" · ")),
    option("big-mistake", `✕ ${_("Played")}`, made, why_not, better),
    option("best", `★ ${_("Better")}`, better, why_better, made),
    made.kind === "gear" &&
      h(
        "p",
        { class: "hint" },
        _("The discs show where each roll would end: red as played, green in the better gear."),
      ),
    h("button", { id: "play-on", class: "primary for-members", onclick: playOn }, icon("play"), _("Play on from here")),
    h("p", { class: "hint" }, _("A new race from this moment, with fresh dice. This one stays as it is.")),
  );
  position.show(seat, mistake);
}

/** @param {Account} account */
function showMistakes(account) {
  const { seat, mistakes } = account;
  fill(byId("mistakes-title"), _("{name}: the costliest decisions", { name: nameOf(seat) }));
  fill(byId("grades"), gradesOf(account));
  byId("faultless").hidden = mistakes.length > 0;
  byId("lesson").hidden = !mistakes.length;
  const open = (/** @type {number} */ n) => {
    markChosen(byId("mistakes"), n);
    showDecision(seat, mistakes[n]);
  };
  const buttons = mistakes.map(({ round, made, cost }, n) =>
    h(
      "button",
      { onclick: () => open(n) },
      h("span", {}, `${_("Round {round}", { round })} · ${titleOf(made)}`),
      h("span", { class: "loss" }, costInWords(cost)),
    ),
  );
  fill(byId("mistakes"), ...buttons);
  if (mistakes.length) open(0);
}

/** @param {number} gain @param {Measure} measure */
const lookOf = (gain, measure) => shows(gain, measure) && classes({ gain: gain > 0, loss: gain < 0 });

/** @param {Account} account @param {Measure} measure @param {() => void} onclick */
function rowOf(account, measure, onclick) {
  const [{ seat, place, fate }, ledger] = [account, ledgerOf(account, measure)];
  const { luck, choices, traffic } = closing(ledger);
  const sums = [luck, choices, ...(measure === "rounds" ? [] : [traffic])].map((gain) =>
    h("td", { class: lookOf(gain, measure) }, signed(gain, measure)),
  );
  const result = { finished: `P${place}`, out: _("Out"), retired: _("Retired"), racing: "…" }[fate];
  return h(
    "tr",
    { onclick },
    h("th", { scope: "row" }, h("button", { class: "quiet" }, discOf(seat), h("span", {}, nameOf(seat)))),
    h("td", { class: "par" }, measure === "places" && "P", parOf(ledger, measure)),
    ...sums,
    h("td", {}, result),
  );
}

/** @param {Sent["Review"]} review */
function showReview({ measures, out_cost, drivers }) {
  const asked = drivers.findIndex(({ seat }) => location.hash === `#${seat + 1}`);
  const person = drivers.findIndex(({ seat }) => race.seats[seat].person);
  let [measure, chosen] = [measures[0], asked >= 0 ? asked : Math.max(person, 0)];

  const showStory = () => {
    const account = drivers[chosen];
    const ledger = ledgerOf(account, measure);
    markChosen(byId("accounts"), chosen);
    fill(byId("driver-title"), _("{name}, round by round", { name: nameOf(account.seat) }));
    fill(byId("verdict"), verdictOn(account, measure));
    fill(byId("chart"), chartOf(ledger, measure));
    for (const sum of /** @type {const} */ (["luck", "choices", "traffic"])) {
      const gain = closing(ledger)[sum];
      fill(byId(`sum-${sum}`), h("span", { class: lookOf(gain, measure) }, gainInWords(gain, measure)));
    }
  };
  const chooseDriver = (/** @type {number} */ n) => {
    chosen = n;
    showStory();
    showMistakes(drivers[n]);
    history.replaceState(null, "", `#${drivers[n].seat + 1}`);
  };
  const chooseMeasure = (/** @type {number} */ n) => {
    measure = measures[n];
    markChosen(byId("measures"), n);
    fill(byId("field-title"), MEASURES[measure].title);
    fill(byId("accounts"), ...drivers.map((account, row) => rowOf(account, measure, () => chooseDriver(row))));
    showStory();
  };

  fill(
    byId("measures"),
    ...measures.map((each, n) => h("button", { onclick: () => chooseMeasure(n) }, MEASURES[each].name)),
  );
  fill(byId("out-cost"), _("Going out counts as {n} more rounds.", { n: out_cost }));
  byId("review").classList.toggle("alone", measure === "rounds");
  byId("status").hidden = true;
  byId("review").hidden = false;
  byId("to-mistakes").toggleAttribute("disabled", false);
  // Not a link, as the address's hash names the driver.
  byId("to-mistakes").onclick = () => {
    byId("mistakes-title").focus({ preventScroll: true });
    byId("mistakes-title").closest("section")?.scrollIntoView();
  };
  chooseMeasure(0);
  chooseDriver(chosen);
}

const warning = _("This race is not over. Opening its review now makes it unrated.");
if (embedded("data").unrates && !(await confirm(warning, _("Go on unrated")))) location.replace(`/races/${race.id}`);
else
  call("GET", `/api/races/${race.id}/review`).then(showReview, (error) =>
    fill(
      byId("status"),
      h("p", { class: "problem" }, messageOf(error)),
      h("button", { onclick: () => location.reload() }, _("Try again")),
    ),
  );
