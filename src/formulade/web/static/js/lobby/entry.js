/** The viewer's own name, colour and car: to take a seat with, and to change until the start. */
import { call } from "../lib/api.js";
import { attempt } from "../lib/dialogs.js";
import { byId, fill, h } from "../lib/dom.js";
import { keepTyped } from "../lib/drafts.js";
import { clearProblems, onSubmit, showProblem } from "../lib/forms.js";
import { _ } from "../lib/i18n.js";
import { numberDisc } from "../lib/livery.js";
import { mateOf } from "../lib/pairs.js";
import { refill } from "../lib/refill.js";
import { total } from "../lib/words.js";
import { adopt, offeredName, you } from "../lib/you.js";
import { buildEditor, factsFor, faultOf } from "../setup/build.js";

const form = /** @type {HTMLFormElement} */ (byId("entry"));
const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** Their own colour, unless another car has it. Then the free seat's. @param {Update} update */
function colourFor({ entries, free_seats }) {
  const own = you()?.colour;
  return own && entries.every(({ colour }) => colour !== own) ? own : entries[free_seats[0]].colour;
}

export class Entry {
  /** The seat that the form is for: null while joining, undefined until it is first shown. @type {number | null | undefined} */
  seat;
  /** @type {{ build: Points | null, points: number | null }} */
  car = { build: null, points: null };
  /** @type {RulesFacts | null} */
  facts = null;
  ownColour = false;
  /** Of two cars, whether the form is for the second. */
  second = false;
  /** @type {Update | undefined} */
  latest;

  /** Whether a newcomer types a name. Otherwise they pick a seat that has one. @param {LobbyData} race @param {Update} update */
  static serves = (race, { in_lobby }) => in_lobby && !race.season;

  /** @param {LobbyData} race @param {string} invitation @param {boolean} invited @param {(update: Update) => void} receive */
  constructor(race, invitation, invited, receive) {
    this.race = race;
    this.invitation = invitation;
    this.invited = invited;
    this.receive = receive;
    field("name").value = offeredName();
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
    this.latest = update;
    const own = seats.filter((each) => entries[each].driver === "person");
    const pair = own.filter((each) => each === own[0] || entries[each] === mateOf(entries, entries[own[0]]));
    const seat = pair.find((each) => entries[each].second === this.second) ?? pair[0] ?? null;
    this.offerCars(pair.length > 1 ? pair : [], seat, update);
    const paired = (seat ?? free_seats[0]) !== undefined && mateOf(entries, entries[seat ?? free_seats[0]]);
    fill(byId("entry-title"), seat === null ? _("Join the race") : paired ? _("Your cars") : _("Your car"));
    fill(byId("enter"), paired ? _("Take both seats") : _("Take a seat"));
    const invited = (this.invited || this.race.host) && Entry.serves(this.race, update);
    form.hidden = !in_lobby || (seat === null && !(invited && free_seats.length));
    if (seat === null && free_seats.length && !this.ownColour) field("colour").value = colourFor(update);
    const { points = null, refitted = false, build = null } = entries[seat ?? update.kept_seat ?? free_seats[0]] ?? {};
    byId("refitted").hidden = !(refitted && seat !== null);
    fill(
      byId("refitted"),
      build ? _("You have {n} points in this race, so your build has been scaled to fit.", { n: total(build) }) : "",
    );
    if (points !== this.car.points) {
      Object.assign(this.car, { points, build: seat === null ? this.car.build : build });
      this.showBuild();
    }
    if (seat === this.seat) return;
    this.seat = seat;
    byId("enter").hidden = seat !== null;
    if (seat === null) return;
    field("name").value = entries[seat].name;
    field("colour").value = entries[seat].colour;
    this.car.build = entries[seat].build;
    this.showBuild();
  }

  /** What this car is built by, once the server has said. */
  get own() {
    return this.facts && factsFor(this.facts, this.car.points);
  }

  /** @param {number[]} pair @param {number | null} chosen @param {Update} update */
  offerCars(pair, chosen, update) {
    const buttons = pair.map((seat) => {
      const { colour, second } = update.entries[seat];
      const onclick = () => {
        this.second = second;
        if (this.latest) this.show(this.latest);
      };
      const attributes = { type: "button", "aria-pressed": String(seat === chosen), onclick };
      return h("button", attributes, numberDisc(seat, colour, second), second ? _("2nd car") : _("1st car"));
    });
    refill(byId("which-car"), ...buttons);
  }

  showBuild() {
    const own = this.own;
    if (!own) return;
    byId("build").hidden = !this.facts?.builds_ahead || own.limits.fixed;
    byId("build").querySelector(".build")?.remove();
    byId("build").append(buildEditor(this.car, own, () => this.keep()));
  }

  /** Once seated, each change is kept as soon as it is whole. */
  keep() {
    const unfinished = this.facts && faultOf(this.car, this.facts);
    if (typeof this.seat === "number" && !unfinished && form.reportValidity())
      this.send().catch((error) => showProblem(form, error));
  }

  async send() {
    const { seat, invitation } = this;
    const chosen = this.ownColour || (seat === null && field("colour").value === you()?.colour);
    const colour = chosen ? field("colour").value : null;
    // A newcomer's seat, and so their points, are not certain until they have it.
    const build = this.car.build ?? (seat === null ? null : this.own?.stock);
    const entry = { name: field("name").value, colour, build, seen: 0 };
    const [route, rest] = seat === null ? ["join", { invitation }] : ["seat", { seat }];
    const update = await call("POST", `/api/races/${this.race.id}/${route}`, { ...entry, ...rest });
    clearProblems(form);
    this.receive(update);
    if (seat === null) await adopt(entry.name, field("colour").value);
  }
}
