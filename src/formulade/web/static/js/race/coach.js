/** The coach: a ranking of the answers on request, and a tutor who speaks up before a big mistake. */
import { call } from "../lib/api.js";
import { toastError } from "../lib/dialogs.js";
import { byId, classes, fill, h, icon, iconButton } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { prefer, preference } from "../lib/preferences.js";
import { costInWords, explained, hopesInWords, riskInWords } from "./coach-words.js";
import { race } from "./race-data.js";
import { isWaived, isWarned, mayUnrate, needsOthers } from "./rated.js";

const COACHED = ["gear", "move", "slipstream", "pit"];

const tutor = /** @type {HTMLInputElement} */ (document.querySelector('#menu [name="tutor"]'));
const wantsTutor = () => preference("tutor", false);
export const isTutored = () => wantsTutor() && isWaived();

/** A tutor that was left on in an earlier race stays on in a rated one only if the driver says so. */
async function settleTutor() {
  prefer("tutor", false);
  const question = _("Keep the tutor on? It would make this race unrated.");
  tutor.checked = !needsOthers() && (await mayUnrate(question));
  prefer("tutor", tutor.checked);
}

if (race.coach) {
  tutor.checked = wantsTutor();
  tutor.onchange = async () => {
    tutor.checked &&= await mayUnrate();
    prefer("tutor", tutor.checked);
  };
}

/** @param {Answer} answer */
const keyOf = (answer) => JSON.stringify(Object.entries(answer).sort());

/** @param {Advice} advice @param {Prompt} prompt */
const sentence = ({ facts, reason }, prompt) =>
  explained(facts, reason, prompt.kind === "move" || prompt.kind === "slipstream" ? prompt.options : []);

/** @param {Advice} advice @param {boolean} best */
function figures(advice, best) {
  const worth = advice.grade === "good" ? _("As good") : costInWords(advice.cost);
  const lead = best ? `★ ${_("Best: {hopes}", { hopes: hopesInWords(advice) })}` : worth;
  return h("small", {}, h("b", {}, lead), ` · ${riskInWords(advice.risk)}`);
}

/** @param {Advice} chosen @param {Advice} best @param {Prompt} prompt @returns {Promise<boolean>} whether to go on with it */
function warn(chosen, best, prompt) {
  const dialog = h(
    "dialog",
    { id: "tutor", "aria-labelledby": "tutor-title" },
    h("h2", { id: "tutor-title" }, _("The tutor: that would be a blunder")),
    h("p", { class: "advised big-mistake" }, sentence(chosen, prompt), figures(chosen, false)),
    h("p", { class: "advised best" }, sentence(best, prompt), figures(best, true)),
    h(
      "form",
      { method: "dialog", class: "row spread" },
      h("button", { value: "go" }, _("Go on anyway")),
      h("button", { class: "primary", value: "", autofocus: true }, _("Think again")),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "go");
    };
  });
}

/** The coach's part in one question. */
class Lesson {
  open = true;
  /** Counts the answers tried, so that only the last one goes through when the tutor is slow. */
  tries = 0;
  /** @type {Promise<Advice[]> | null} */
  asked = null;
  card = byId("advice");
  button = byId("ask-coach");

  /** @param {Prompt} prompt @param {import("./panels/index.js").Seat} seat @param {(seat: import("./panels/index.js").Seat) => Panel} make */
  constructor(prompt, seat, make) {
    this.prompt = prompt;
    this.seat = seat;
    this.panel = make({ ...seat, answer: (answer) => this.vet(answer) });
    this.button.toggleAttribute("disabled", false);
    this.button.onclick = () => this.toggle();
    if (isTutored()) this.ranking();
    else if (wantsTutor()) settleTutor();
  }

  /** Empty if there is none to be had. */
  ranking() {
    const { prompt, seat } = this;
    this.asked ??= call("GET", `/api/races/${race.id}/advice`).then(
      // Another tab may have played on.
      ({ kind, seat: asked, round, ranking }) =>
        kind === prompt.kind && asked === prompt.seat && round === seat.scene.round ? ranking : [],
      (error) => {
        if (this.open) toastError(error);
        this.asked = null;
        return [];
      },
    );
    return this.asked;
  }

  /** @param {Node[]} content none to put the card away */
  show(...content) {
    const close = iconButton("close", _("Close"), { onclick: () => this.show() });
    const heading = h("header", {}, h("h2", {}, icon("coach"), " ", _("The coach")), close);
    if (this.card.contains(document.activeElement)) byId("controls").focus();
    fill(this.card, ...(content.length ? [heading, ...content] : []));
    this.card.hidden = !content.length;
    this.button.ariaExpanded = String(!this.card.hidden);
    if (this.card.hidden) this.panel.recommend?.(null);
  }

  showWaiting() {
    this.show(h("p", { class: "working" }, _("Studying the circuit. The first time takes a few seconds.")));
  }

  async toggle() {
    if (!this.card.hidden) return this.show();
    if (!(isWarned() || (await mayUnrate())) || !this.open) return;
    this.showWaiting();
    const ranking = await this.ranking();
    if (this.open && !this.card.hidden) this.showRanking(ranking);
  }

  /** @param {Advice[]} ranking */
  showRanking(ranking) {
    if (!ranking.length) return this.show();
    const rows = ranking.map((advice, n) => {
      const look = classes({
        advised: true,
        best: n === 0,
        "as-good": advice.grade === "good",
        "big-mistake": advice.big_mistake,
      });
      const listeners = {
        onclick: () => this.panel.preview?.(advice.answer),
        onpointerenter: () => this.panel.glance?.(advice.answer),
        onpointerleave: () => this.panel.glance?.(null),
      };
      return h(
        "li",
        {},
        h("button", { class: look, ...listeners }, sentence(advice, this.prompt), figures(advice, n === 0)),
      );
    });
    this.show(h("ol", {}, ...rows));
    this.panel.recommend?.(ranking[0].answer);
    byId("advice-spoken").textContent = `${_("The coach")}: ${sentence(ranking[0], this.prompt).textContent}`;
  }

  /** @param {Answer} answer */
  async vet(answer) {
    if (!isTutored()) return this.seat.answer(answer);
    const attempt = ++this.tries;
    const slow = setTimeout(() => this.open && this.card.hidden && this.showWaiting(), 400);
    const ranking = await this.ranking();
    clearTimeout(slow);
    if (!this.open || attempt !== this.tries) return;
    const chosen = ranking.find((advice) => keyOf(advice.answer) === keyOf(answer));
    if (chosen?.big_mistake && !(await warn(chosen, ranking[0], this.prompt))) {
      if (this.open) this.showRanking(ranking);
    } else if (this.open) this.seat.answer(answer);
  }

  close() {
    this.open = false;
    this.show();
    this.button.toggleAttribute("disabled", true);
    byId("advice-spoken").textContent = "";
    document.querySelector("dialog#tutor")?.remove();
    this.panel.close?.();
  }
}

/**
 * The panel that `make` gives, with the coach beside it where the race allows one.
 * @param {Prompt} prompt @param {import("./panels/index.js").Seat} seat
 * @param {(seat: import("./panels/index.js").Seat) => Panel} make @returns {Panel}
 */
export function coached(prompt, seat, make) {
  if (!race.coach || seat.scene.stage !== "race" || !COACHED.includes(prompt.kind)) return make(seat);
  const lesson = new Lesson(prompt, seat, make);
  return {
    ...lesson.panel,
    onKey(key) {
      if (key.toLowerCase() !== "h") return lesson.panel.onKey?.(key) ?? false;
      lesson.toggle();
      return true;
    },
    close: () => lesson.close(),
  };
}
