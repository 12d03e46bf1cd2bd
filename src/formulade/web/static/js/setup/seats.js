import { Refusal } from "../lib/api.js";
import { toast } from "../lib/dialogs.js";
import { byId, fill, h, icon, iconButton, select } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { carPicture } from "../lib/livery.js";
import { addSecond, change, getsTwo, isBot, mateOf, whoHasTwo } from "../lib/pairs.js";
import { Cast } from "../lib/rivals.js";
import { driverInWords, USUAL_BOT } from "../lib/words.js";
import { carEditor, faultOf } from "./build.js";
import { TwoCars } from "./two-cars.js";

const FEWEST = 2;
const FAMILY_BOTS = 2;
/** A person at another screen, who takes the seat by invitation. */
export const GUEST = "guest";

/** The list of drivers on the set-up page. It edits `seats` in place. */
export class SeatList {
  /** The bots who left to make room for second cars. @type {RaceSeat[]} */
  spare = [];

  /** @param {RaceSeat[]} seats @param {SetupData} data @param {import("./options.js").RaceOptions} options */
  constructor(seats, data, options) {
    this.options = options;
    this.seats = seats;
    this.data = data;
    this.cast = new Cast(data.rivals ?? [], seats);
    this.cast.makeWay();
    this.twoCars = new TwoCars(whoHasTwo(seats), () => this.switchCars());
    byId("add-person").onclick = () => this.add("person");
    if (!this.onlyPeople) {
      byId("add-guest").onclick = () => this.add(GUEST);
      byId("add-bot").onclick = () => this.add(USUAL_BOT);
    }
    options.addEventListener("rules", () => this.follow());
    this.draw();
  }

  /** As round a real board. */
  get onlyPeople() {
    return !this.data.bots.length;
  }

  /** The seats to send, with only what the rules use. */
  get value() {
    const { options } = this;
    return this.seats.map((seat) => ({
      ...seat,
      driver: seat.driver === GUEST ? "person" : seat.driver,
      build: options.buildOf(seat),
      home: options.home && !!seat.home,
    }));
  }

  get buildsFit() {
    return !this.value.some((seat) => faultOf(seat, this.options.facts));
  }

  /** Refuses the first build that doesn't fit, at its own seat. */
  checkBuilds() {
    this.value.forEach((seat, index) => {
      const fault = faultOf(seat, this.options.facts);
      if (fault) throw new Refusal(`${seat.name}${_(":")} ${fault}.`, 422, { field: `seats[${index}].build` });
    });
  }

  /** The seats that are left for guests. */
  get open() {
    return this.seats.flatMap(({ driver }, index) => (driver === GUEST ? [index] : []));
  }

  /** Shows the controls that the rules have a use for. The rows stay, since someone may be typing in one. */
  follow() {
    const { options } = this;
    const list = byId("seats");
    list.classList.toggle("by-hand", options.value.grid === "given");
    list.classList.toggle("at-home", options.home);
    list.querySelectorAll(".opener").forEach((opener, index) => {
      const seat = this.seats[index];
      opener.setAttribute("data-points", String(seat.points ?? ""));
      opener.classList.toggle("custom", Boolean(options.buildOf(seat) || seat.points));
      opener.classList.toggle("problem", Boolean(faultOf(seat, options.facts)));
    });
  }

  /** @param {number} index @param {number} by */
  move(index, by) {
    this.seats.splice(index + by, 0, ...this.seats.splice(index, 1));
    this.draw();
    const arrows = [...byId("seats").children[index + by].querySelectorAll("button")].filter((button) =>
      button.matches(".mover:enabled"),
    );
    arrows.at(by > 0 ? -1 : 0)?.focus();
  }

  /** One for each person or bot. */
  get firsts() {
    return this.seats.filter(({ second }) => !second);
  }

  /** Takes out a seat, and its second car. @param {RaceSeat} seat */
  remove(seat) {
    for (const car of [!seat.second && mateOf(this.seats, seat), seat])
      if (car) this.seats.splice(this.seats.indexOf(car), 1);
  }

  /** Gives or takes second cars as the switch says. The last bots make room. */
  pairUp() {
    const { seats, twoCars } = this;
    for (const seat of this.firsts) {
      const [second, wanted] = [mateOf(seats, seat), getsTwo(twoCars.who, seat)];
      if (wanted && !second) addSecond(seats, seat);
      if (!wanted && second) this.remove(second);
      if (!wanted) seat.pair = null;
    }
    for (const bot of this.firsts.filter(isBot).reverse()) {
      if (seats.length <= this.data.seats.length) break;
      this.remove(bot);
      this.spare.unshift(bot);
    }
  }

  switchCars() {
    const n = this.data.seats.length / 2;
    if (this.twoCars.who !== "nobody" && this.firsts.filter((seat) => !isBot(seat)).length > n) {
      toast(_("With two cars each, the grid has room for {n} people.", { n }));
      this.twoCars.who = "nobody";
    }
    const isNew = (/** @type {RaceSeat} */ bot) =>
      this.seats.every((s) => s.name !== bot.name && s.colour !== bot.colour);
    this.seats.push(...this.spare.splice(0).filter(isNew));
    this.pairUp();
    if (this.seats.length < FEWEST) this.add(USUAL_BOT);
    this.draw();
  }

  get full() {
    return this.seats.length >= this.data.seats.length;
  }

  /** With a full grid, a person takes the first bot's seat. @param {string} driver */
  add(driver) {
    const unused = (/** @type {"name" | "colour"} */ key) =>
      this.data.seats.find((spare, n) => (n || key === "colour") && this.seats.every((s) => s[key] !== spare[key]));
    let index = this.seats.findIndex((seat) => isBot(seat) && !seat.second);
    if (!this.full) {
      const rival = this.cast.choose(USUAL_BOT);
      const { name } = rival ?? unused("name") ?? this.data.seats[0];
      const colour = rival?.colour ?? (unused("colour") ?? this.data.seats[0]).colour;
      index = this.seats.push({ name, colour, driver, build: null }) - 1;
    }
    const seat = this.seats[index];
    this.handTo(seat, driver);
    if (driver === "person") this.askName(this.seats.indexOf(seat));
  }

  /** A name that the user typed stays. Any other follows who drives. @param {RaceSeat} seat @param {string} driver */
  handTo(seat, driver) {
    change(this.seats, seat, "driver", driver);
    const rival = this.cast.named(seat);
    const numbered = this.data.seats.some((_seat, n) => seat.name === _("Player {n}", { n: n + 1 }));
    if (isBot(seat) && (rival || numbered)) this.cast.seat(seat);
    // Under a rival's name, the person is hard to find in the list, and in the race.
    if (!isBot(seat) && rival) change(this.seats, seat, "name", this.playerName());
    this.pairUp();
    this.draw();
  }

  /** Only the rows that change are drawn, since someone may be moving on to another. */
  makeWay() {
    for (const car of this.cast.makeWay()) {
      const index = this.seats.indexOf(car);
      byId("seats").children[index].replaceWith(this.row(car, index));
      this.drawSecond(car);
    }
    this.follow();
  }

  playerName() {
    for (let n = 2; ; n++) {
      const name = _("Player {n}", { n });
      if (this.seats.every((seat) => seat.name !== name)) return name;
    }
  }

  /** @param {number} index */
  askName(index) {
    const input = byId("seats").children[index].querySelectorAll("input")[1];
    input.select();
    input.scrollIntoView({ block: "center" });
  }

  /** Keeps the people at this screen, makes them two at least, and gives them two rookies to race. */
  seatFamily() {
    const people = () => this.seats.filter(({ driver }) => driver === "person");
    this.seats.splice(0, this.seats.length, ...people());
    while (this.firsts.length < FEWEST) this.add("person");
    for (let n = 0; n < FAMILY_BOTS && !this.full; n++) this.add("rookie");
    this.draw();
    this.askName(0);
  }

  draw() {
    fill(byId("seats"), ...this.seats.map((seat, index) => this.row(seat, index)));
    this.offerMore();
    this.follow();
  }

  /** The row of a second car, after a change to the first. @param {RaceSeat} first */
  drawSecond(first) {
    const second = !first.second && mateOf(this.seats, first);
    if (!second) return;
    const index = this.seats.indexOf(second);
    byId("seats").children[index].replaceWith(this.row(second, index));
    this.follow();
  }

  offerMore() {
    if (this.onlyPeople) return void byId("add-person").toggleAttribute("disabled", this.full);
    byId("add-bot").toggleAttribute("disabled", this.full);
    for (const id of ["add-person", "add-guest"])
      byId(id).toggleAttribute("disabled", this.full && !this.seats.some(isBot));
    for (const state of ["hidden", "disabled"]) byId("online").toggleAttribute(state, !this.open.length);
    fill(byId("go"), this.open.length ? _("Get the invitation") : _("Start the race"));
  }

  /** @param {RaceSeat} seat @param {number} index */
  row(seat, index) {
    const n = index + 1;
    /** @param {"name" | "colour" | "driver"} key @param {string} label */
    const bound = (key, label) => ({
      "aria-label": label,
      "data-path": `seats[${index}].${key}`,
      oninput: (/** @type {{ target: HTMLInputElement }} */ { target }) => {
        if (key !== "driver") {
          change(this.seats, seat, key, target.value);
          return this.drawSecond(seat);
        }
        this.handTo(seat, target.value);
        byId("seats").children[this.seats.indexOf(seat)]?.querySelector("select")?.focus();
      },
      onchange: () => this.makeWay(),
    });
    const editor = carEditor(seat, this.options, () => this.follow());
    const toggle = () => {
      editor.hidden = !editor.hidden;
      opener.ariaExpanded = String(!editor.hidden);
    };
    const opener = h(
      "button",
      {
        type: "button",
        class: "opener",
        "data-path": `seats[${index}].build`,
        "aria-label": _("Build of car {n}", { n }),
        "aria-expanded": "false",
        onclick: toggle,
      },
      icon("box"),
      h("span", { class: "wide" }, _("Build")),
    );
    editor.hidden = true;
    /** @param {number} by @param {string} label */
    const mover = (by, label) =>
      iconButton(by > 0 ? "down" : "up", label, {
        class: "quiet mover",
        disabled: !this.seats[index + by],
        onclick: () => this.move(index, by),
      });
    const home = h("input", {
      type: "checkbox",
      checked: seat.home,
      "aria-label": _("Home circuit of driver {n}", { n }),
    });
    home.onchange = () => {
      seat.home = home.checked;
    };
    const remove = () => {
      this.remove(seat);
      this.draw();
    };
    return h(
      "li",
      { class: "seat" },
      h("b", {}, n),
      seat.second
        ? carPicture(seat.colour, true)
        : h("input", { type: "color", value: seat.colour, ...bound("colour", _("Colour of car {n}", { n })) }),
      h("input", { value: seat.name, required: true, maxlength: 40, ...bound("name", _("Name of driver {n}", { n })) }),
      !this.onlyPeople && seat.second && h("span", { class: "whose" }, _("2nd car")),
      !this.onlyPeople &&
        !seat.second &&
        select(
          ["person", GUEST, ...this.data.bots].map((driver) => [driver, driverInWords(driver)]),
          seat.driver,
          bound("driver", _("Who drives car {n}", { n })),
        ),
      opener,
      iconButton("close", _("Remove car {n}", { n }), {
        disabled: seat.second || this.firsts.length <= FEWEST,
        onclick: remove,
      }),
      h(
        "div",
        { class: "extras" },
        mover(-1, _("Move car {n} up the grid", { n })),
        mover(1, _("Move car {n} down the grid", { n })),
        h("label", { class: "switch home" }, home, _("Home circuit")),
      ),
      editor,
    );
  }
}
