import { byId, fill, h, icon, iconButton, select } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { driverInWords } from "../lib/words.js";
import { buildEditor } from "./build.js";

const FEWEST = 2;

/** The list of drivers on the set-up page. It edits `seats` in place. */
export class SeatList {
  /** @param {SeatPlan[]} seats @param {SetupData} data */
  constructor(seats, data) {
    this.seats = seats;
    this.data = data;
    byId("add-person").onclick = () => this.add("person");
    byId("add-bot").onclick = () => this.add(data.bots[0]);
    this.draw();
  }

  get full() {
    return this.seats.length >= this.data.seats.length;
  }

  /** With a full grid, a person takes the first bot's seat. @param {string} driver */
  add(driver) {
    const unused = (/** @type {"name" | "colour"} */ key) =>
      this.data.seats.find((spare, n) => (n || key === "colour") && this.seats.every((s) => s[key] !== spare[key]));
    let index = this.seats.findIndex((seat) => seat.driver !== "person");
    if (!this.full) {
      const [named, painted] = [unused("name") ?? this.data.seats[0], unused("colour") ?? this.data.seats[0]];
      index = this.seats.push({ name: named.name, colour: painted.colour, driver, build: null }) - 1;
    }
    this.seats[index].driver = driver;
    this.draw();
    if (driver === "person") byId("seats").children[index].querySelectorAll("input")[1].select();
  }

  draw() {
    fill(byId("seats"), ...this.seats.map((seat, index) => this.row(seat, index)));
    this.offerMore();
  }

  offerMore() {
    byId("add-bot").toggleAttribute("disabled", this.full);
    byId("add-person").toggleAttribute("disabled", this.full && this.seats.every((seat) => seat.driver === "person"));
  }

  /** @param {SeatPlan} seat @param {number} index */
  row(seat, index) {
    const n = index + 1;
    /** @param {"name" | "colour" | "driver"} key @param {string} label */
    const bound = (key, label) => ({
      "aria-label": label,
      oninput: (/** @type {{ target: HTMLInputElement }} */ { target }) => {
        seat[key] = target.value;
        this.offerMore();
      },
    });
    const mark = () => opener.classList.toggle("custom", seat.build !== null);
    const editor = buildEditor(seat, this.data.stock, mark);
    const toggle = () => {
      editor.hidden = !editor.hidden;
      opener.ariaExpanded = String(!editor.hidden);
    };
    const opener = h(
      "button",
      { type: "button", "aria-label": _("Build of car {n}", { n }), "aria-expanded": "false", onclick: toggle },
      icon("box"),
      h("span", { class: "wide" }, _("Build")),
    );
    editor.hidden = true;
    mark();
    const remove = () => {
      this.seats.splice(index, 1);
      this.draw();
    };
    return h(
      "li",
      { class: "seat" },
      h("b", {}, n),
      h("input", { type: "color", value: seat.colour, ...bound("colour", _("Colour of car {n}", { n })) }),
      h("input", { value: seat.name, required: true, maxlength: 40, ...bound("name", _("Name of driver {n}", { n })) }),
      select(
        ["person", ...this.data.bots].map((driver) => [driver, driverInWords(driver)]),
        seat.driver,
        bound("driver", _("Who drives car {n}", { n })),
      ),
      opener,
      iconButton("close", _("Remove car {n}", { n }), { disabled: this.seats.length <= FEWEST, onclick: remove }),
      editor,
    );
  }
}
