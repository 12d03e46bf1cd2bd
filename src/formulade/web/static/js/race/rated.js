/** Whether the race is rated: the mark that shows it, and the warning before help that unrates it. */
import { confirm, toast } from "../lib/dialogs.js";
import { byId, fill, h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { prefer, preference } from "../lib/preferences.js";
import { race } from "./race-data.js";

/** @type {Record<NonNullable<Update["unrated"]>, string>} */
const REASONS = {
  hint: _("This race is unrated, because a driver asked the coach."),
  review: _("This race is unrated, because a driver opened its review before the end."),
  take_back: _("This race is unrated, because a move was taken back."),
  bot: _("This race is unrated, because a driver handed their car to a bot and then drove on."),
  typed_dice: _("This race is unrated, because its dice may be typed in."),
  record: _("This race is unrated, because it was opened from a record or a position."),
  agreed: _("This race is unrated, by its drivers’ choice."),
  older: _("This race is unrated, because it began before there were ratings."),
  trial: _("Driving alone is never rated."),
};

/** @type {Update | undefined} */
let latest;
/** @type {import("./menu.js").Send} */
let send;
let consented = false;

export const isRated = () => latest?.unrated === null;
/** Empty while it is rated. */
export const whyUnrated = () => (latest?.unrated ? REASONS[latest.unrated] : "");
export const needsOthers = () => Boolean(latest?.must_agree);
const amongPeople = () => race.online && race.seats.some(({ person }, seat) => person && !latest?.seats.includes(seat));
/** Whether help that nobody has asked for in this race may be given. */
export const isWaived = () => !isRated() || (consented && !needsOthers());
/** Whether help that is asked for needs no more said. Other people's race is never unrated without a word. */
export const isWarned = () =>
  isWaived() || (!amongPeople() && !needsOthers() && preference("warned-of-unrating", false));

/**
 * @param {string} [unasked] the question about help that is left on from an earlier race, which is always put
 * @returns {Promise<boolean>} whether to go on with a hint, the tutor or a take-back
 */
export async function mayUnrate(unasked) {
  consented ||= !unasked && isWarned();
  if (isWaived()) return true;
  if (needsOthers()) {
    const question = _("This race is rated, so it has no hints or take-backs. Ask the others to make it unrated?");
    if (await confirm(question, _("Ask them"))) send("unrate", {});
    return false;
  }
  const question = amongPeople()
    ? _("A hint, the tutor or a take-back makes this race unrated, for every driver.")
    : (unasked ?? _("A hint, the tutor or a take-back makes a race unrated. It then leaves your rating as it is."));
  consented = await confirm(question, _("Go on unrated"));
  if (consented) prefer("warned-of-unrating", true);
  return consented;
}

function explain() {
  const people = race.seats.filter(({ person, second }) => person && !second);
  const unrate = h(
    "button",
    { onclick: () => send("unrate", {}) },
    needsOthers() ? _("Ask to make it unrated") : _("Make it unrated"),
  );
  const mayAsk = isRated() && !latest?.over && race.view !== "tv" && latest?.seats.length;
  const rated = amongPeople()
    ? _(
        "This race counts for its drivers’ ratings. A hint, the tutor or a take-back makes it unrated. After round 3, all the drivers must agree to that first.",
      )
    : _("This race counts for the driving rating. A hint, the tutor or a take-back makes it unrated.");
  const dialog = h(
    "dialog",
    { "aria-labelledby": "rated-title" },
    h("h2", { id: "rated-title" }, isRated() ? _("Rated") : _("Unrated")),
    h("p", {}, whyUnrated() || rated),
    isRated() &&
      !race.online &&
      people.length > 1 &&
      h("p", {}, _("At one screen, it counts only for the driver who has your name.")),
    h(
      "form",
      { method: "dialog", class: "row spread" },
      Boolean(mayAsk) && unrate,
      h("button", { class: "primary", autofocus: true }, _("Close")),
    ),
  );
  /** @type {HTMLDialogElement} */ (byId("menu")).close();
  document.body.append(dialog);
  dialog.onclose = () => dialog.remove();
  dialog.showModal();
}

/** @param {Update} update @param {import("./menu.js").Send} sendAside */
export function showRated(update, sendAside) {
  const before = latest;
  [latest, send] = [update, sendAside];
  if (race.trial || !race.seats.some(({ person }) => person) || before?.unrated === update.unrated) return;
  if (before?.unrated === null && amongPeople()) toast(whyUnrated());
  const word = isRated() ? _("Rated") : _("Unrated");
  byId("conditions").dataset.rated = word;
  for (const mark of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".rated-mark"))) {
    fill(mark, icon("trophy"), word);
    mark.classList.toggle("unrated", !isRated());
    Object.assign(mark, { hidden: false, onclick: explain });
  }
}
