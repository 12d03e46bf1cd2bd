/** The review: the whole field's luck and choices, then one driver's race and costliest decisions. */
import { call, createAndOpen, messageOf } from "../lib/api.js";
import { press } from "../lib/dialogs.js";
import { byId, classes, fill, h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { GEARS, PARTS } from "../lib/words.js";
import { lossInWords, reasonFor, titleOf } from "../race/coach-words.js";
import { discOf, nameOf, race } from "../race/race-data.js";
import { Position } from "./position.js";
import { chartOf, closing, signed, verdictOn } from "./story.js";

const position = new Position();

/** @param {Element} group @param {number} chosen */
function markChosen(group, chosen) {
  group.querySelectorAll("button").forEach((button, n) => {
    button.ariaPressed = String(n === chosen);
  });
}

/** @param {string} look @param {string} label @param {Facts} facts @param {Facts} other */
const option = (look, label, facts, other) =>
  h(
    "p",
    { class: `advised ${look}` },
    h("small", {}, h("b", {}, label)),
    h("span", {}, h("strong", {}, titleOf(facts, other.kind === "move" ? [other] : [])), `: ${reasonFor(facts)}.`),
  );

/** @param {number} seat @param {Mistake} mistake */
function showDecision(seat, mistake) {
  const { entry, gear, roll, wear, made, better } = mistake;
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
    option("big-mistake", `✕ ${_("Played")}`, made, better),
    option("best", `★ ${_("Better")}`, better, made),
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
function showDriver(account) {
  const { seat, mistakes } = account;
  const name = nameOf(seat);
  fill(byId("driver-title"), _("{name}, round by round", { name }));
  fill(byId("verdict"), verdictOn(account));
  fill(byId("chart"), chartOf(account));
  fill(byId("mistakes-title"), _("{name}: the costliest decisions", { name }));
  byId("faultless").hidden = mistakes.length > 0;
  byId("lesson").hidden = !mistakes.length;
  const open = (/** @type {number} */ n) => {
    markChosen(byId("mistakes"), n);
    showDecision(seat, mistakes[n]);
  };
  const buttons = mistakes.map(({ round, made, loss }, n) =>
    h(
      "button",
      { onclick: () => open(n) },
      h("span", {}, `${_("Round {round}", { round })} · ${titleOf(made)}`),
      h("span", { class: "loss" }, `−${lossInWords(loss)}`),
    ),
  );
  fill(byId("mistakes"), ...buttons);
  if (mistakes.length) open(0);
}

/** @param {number} rounds */
const figure = (rounds) => h("td", { class: classes({ gain: rounds >= 0.05, loss: rounds <= -0.05 }) }, signed(rounds));

/** @param {{ out_cost: number, drivers: Account[] }} review */
function showReview({ out_cost, drivers }) {
  const choose = (/** @type {number} */ n) => {
    markChosen(byId("accounts"), n);
    showDriver(drivers[n]);
    history.replaceState(null, "", `#${drivers[n].seat + 1}`);
  };
  const rows = drivers.map((account, n) => {
    const { seat, place, fate } = account;
    const { luck, choices, traffic } = closing(account);
    const result = { finished: `P${place}`, out: _("Out"), retired: _("Retired"), racing: "…" }[fate];
    const name = h("button", { class: "quiet" }, discOf(seat), h("span", {}, nameOf(seat)));
    const cells = [h("th", { scope: "row" }, name), h("td", {}, result), ...[luck, choices, traffic].map(figure)];
    return h("tr", { onclick: () => choose(n) }, ...cells);
  });
  fill(byId("accounts"), ...rows);
  fill(byId("out-cost"), _("Going out counts as {n} more rounds.", { n: out_cost }));
  byId("status").hidden = true;
  byId("review").hidden = false;
  const asked = drivers.findIndex(({ seat }) => location.hash === `#${seat + 1}`);
  const person = drivers.findIndex(({ seat }) => race.seats[seat].person);
  choose(asked >= 0 ? asked : Math.max(person, 0));
}

call("GET", `/api/races/${race.id}/review`).then(showReview, (error) =>
  fill(
    byId("status"),
    h("p", { class: "problem" }, messageOf(error)),
    h("button", { onclick: () => location.reload() }, _("Try again")),
  ),
);
