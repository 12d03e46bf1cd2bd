/** The viewer's own name, colour and car: to take a seat with, and to change until the start. */
import { call } from "../lib/api.js";
import { attempt } from "../lib/dialogs.js";
import { byId, fill } from "../lib/dom.js";
import { keepTyped } from "../lib/drafts.js";
import { clearProblems, onSubmit, showProblem } from "../lib/forms.js";
import { _ } from "../lib/i18n.js";
import { prefer, preference } from "../lib/preferences.js";
import { buildEditor, faultIn } from "../setup/build.js";

const form = /** @type {HTMLFormElement} */ (byId("entry"));
const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

export class Entry {
  /** The seat that the form is for: null while joining, undefined until it is first shown. @type {number | null | undefined} */
  seat;
  /** @type {{ build: Points | null }} */
  car = { build: null };
  /** @type {RulesFacts | null} */
  facts = null;
  ownColour = false;

  /** Whether a newcomer types a name. Otherwise they pick a seat that has one. @param {LobbyData} race @param {Update} update */
  static serves = (race, { in_lobby }) => in_lobby && !race.season;

  /** @param {LobbyData} race @param {string} invitation @param {(update: Update) => void} receive */
  constructor(race, invitation, receive) {
    this.race = race;
    this.invitation = invitation;
    this.receive = receive;
    field("name").value = preference("name", "");
    field("colour").oninput = () => {
      this.ownColour = true;
    };
    form.onchange = () => this.keep();
    keepTyped(form);
    onSubmit(form, () => this.send());
    attempt(async () => {
      this.facts = await call("POST", "/api/rules", race.rules);
      this.showBuild();
    });
  }

  /** @param {Update} update */
  show(update) {
    const { entries, seats, free_seats, in_lobby } = update;
    const seat = seats.find((each) => entries[each].driver === "person") ?? null;
    const invited = Boolean(this.invitation || this.race.host) && Entry.serves(this.race, update);
    form.hidden = !in_lobby || (seat === null && !(invited && free_seats.length));
    if (seat === null && free_seats.length && !this.ownColour) field("colour").value = entries[free_seats[0]].colour;
    if (seat === this.seat) return;
    this.seat = seat;
    fill(byId("entry-title"), seat === null ? _("Join the race") : _("Your car"));
    fill(byId("enter"), _("Take a seat"));
    byId("enter").hidden = seat !== null;
    if (seat === null) return;
    field("name").value = entries[seat].name;
    field("colour").value = entries[seat].colour;
    this.car.build = entries[seat].build;
    this.showBuild();
  }

  showBuild() {
    if (!this.facts) return;
    byId("build").hidden = this.facts.limits.fixed;
    byId("build").querySelector(".build")?.remove();
    byId("build").append(buildEditor(this.car, this.facts, () => this.keep()));
  }

  /** Once seated, each change is kept as soon as it is whole. */
  keep() {
    const unfinished = this.car.build && this.facts && faultIn(this.car.build, this.facts.limits);
    if (this.seat !== null && !unfinished && form.reportValidity())
      this.send().catch((error) => showProblem(form, error));
  }

  async send() {
    const { seat, invitation } = this;
    const colour = this.ownColour ? field("colour").value : null;
    const entry = { name: field("name").value, colour, build: this.car.build ?? this.facts?.stock, seen: 0 };
    const [route, rest] = seat === null ? ["join", { invitation }] : ["seat", { seat }];
    const update = await call("POST", `/api/races/${this.race.id}/${route}`, { ...entry, ...rest });
    prefer("name", entry.name);
    clearProblems(form);
    this.receive(update);
  }
}
