/** The fields of race_options.html. What the chosen rules mean is asked of the server. */
import { call, messageOf } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { Presets } from "./presets.js";

const SWITCHES = ["aids", "coach", "own_dice", "clock"];
const RULE_SWITCHES = [
  "compounds",
  "stock_only",
  "build_after_weather",
  "weather_at_round_end",
  "redline",
  "forgiving",
];

/** Sends a "rules" event whenever `stock`, `limits` or `home` may have changed. */
export class RaceOptions extends EventTarget {
  /** @type {RulesFacts} */
  #facts = {
    stock: {},
    limits: { points: 0, least: {}, most: {}, fixed: true },
    by_points: {},
    builds_ahead: false,
    unused: [],
    differences: [],
  };
  #asked = "";
  /** Settles when the server has said what the rules on show mean. */
  ready = Promise.resolve();

  /**
   * @param {HTMLFormElement} form @param {Partial<Options> | null} initial
   * @param {() => void} [onChange] called after each change, once the server has answered; never from here
   */
  constructor(form, initial, onChange = () => {}) {
    super();
    this.root = /** @type {HTMLElement} */ (form.querySelector("#race-options"));
    this.onChange = onChange;
    /** A race on a real board has no use for some. */
    this.switches = SWITCHES.filter((name) => this.field(name));
    this.presets = new Presets(this);
    this.root.addEventListener("change", ({ target }) => {
      // Few would want rain without the tyres for it.
      if (target === this.field("weather") && this.field("weather").value !== "sun")
        this.field("compounds").checked = true;
      if (target !== this.field("preset")) this.#changed();
    });
    // The browser can't point at a bad field while it is folded away.
    this.root.addEventListener("invalid", () => this.#unfold(), true);
    this.choose(initial ?? {});
  }

  /** @param {string} name */
  field = (name) => /** @type {HTMLInputElement} */ (this.#part(`[name="${name}"]`));

  /** @param {string} selector */
  #part = (selector) => /** @type {HTMLElement} */ (this.root.querySelector(selector));

  /** @returns {Options} */
  get value() {
    const text = (/** @type {string} */ name) => this.field(name).value || null;
    const number = (/** @type {string} */ name) => (text(name) === null ? null : Number(text(name)));
    const yesOrNo = (/** @type {string} */ name) => (text(name) === null ? null : text(name) === "true");
    const ticks = (/** @type {string[]} */ names) =>
      Object.fromEntries(names.map((name) => [name, this.field(name).checked]));
    const rules = {
      book: text("book"),
      slipstream: text("slipstream") === "chained" || (text("slipstream") ?? false),
      points: number("wear_points"),
      home_tyres: number("home_tyres") ?? 0,
      pit_gear: number("pit_gear"),
      grid_roll: text("grid") === "die" ? text("grid_roll") : null,
      emergency_braking: yesOrNo("emergency_braking"),
      wreck_debris: yesOrNo("wreck_debris"),
      ...ticks(RULE_SWITCHES),
    };
    const weather = this.#facts.unused.includes("weather") ? "sun" : text("weather");
    return /** @type {Options} */ ({ weather, grid: text("grid"), ...ticks(this.switches), rules });
  }

  /** What is left out goes back to its default. @param {Partial<Options>} options */
  choose(options) {
    /** @type {Record<string, unknown>} */
    const given = { ...options, ...options.rules, wear_points: options.rules?.points };
    if (given.slipstream === true) given.slipstream = "chained";
    for (const name of [...this.switches, ...RULE_SWITCHES])
      this.field(name).checked = Boolean(given[name] ?? this.field(name).defaultChecked);
    for (const name of ["wear_points", "home_tyres"]) this.field(name).value = String(given[name] || "");
    for (const select of this.root.querySelectorAll("select")) {
      if (select.name === "preset" || "own" in select.dataset) continue;
      select.value = given[select.name] === undefined ? select.options[0].value : String(given[select.name] ?? "");
      select.selectedIndex = Math.max(select.selectedIndex, 0);
    }
    this.#changed();
  }

  get facts() {
    return this.#facts;
  }

  /** The stock car. It has no parts until `ready`. */
  get stock() {
    return this.#facts.stock;
  }

  get limits() {
    return this.#facts.limits;
  }

  /** Whether a driver's home circuit matters. */
  get home() {
    return this.value.rules.home_tyres > 0 && !this.#facts.unused.includes("home_tyres");
  }

  /** The build to send: a driver's own is set aside while the rules allow none. @param {import("./build.js").OwnCar} seat */
  buildOf(seat) {
    return this.#facts.builds_ahead ? (seat.build ?? null) : null;
  }

  #unfold() {
    for (const details of this.root.querySelectorAll("details:has(:invalid)")) details.setAttribute("open", "");
  }

  #changed() {
    const { rules } = this.value;
    if (JSON.stringify(rules) !== this.#asked) this.ready = this.#ask(rules);
    this.#show();
    this.ready.then(() => {
      this.#show();
      this.presets.follow();
      this.dispatchEvent(new Event("rules"));
      this.onChange();
    });
  }

  /** @param {HouseRules} rules */
  async #ask(rules) {
    const asked = JSON.stringify(rules);
    this.#asked = asked;
    const reply = await call("POST", "/api/rules", rules).catch((error) => ({ problem: messageOf(error) }));
    if (asked !== this.#asked) return;
    if (reply.problem) this.#asked = "";
    else this.#facts = reply;
    this.complain(reply.problem ?? "");
  }

  /** @param {string} problem empty to clear it */
  complain(problem) {
    this.#part(".problem").textContent = problem;
  }

  #show() {
    const { unused, differences, limits } = this.#facts;
    const grid = this.field("grid").value;
    const chosen = Object.entries(this.value.rules).map(([name, value]) => [name, String(value ?? "")]);
    this.#part(".on-one-page").setAttribute("href", `/how-to-play/summary?${new URLSearchParams(chosen)}`);
    const hidden = [...unused, grid !== "die" && "grid_roll", grid !== "timed" && "clock"];
    for (const label of this.root.querySelectorAll("label"))
      label.hidden = hidden.includes(label.control?.getAttribute("name") ?? "");
    if (!this.field("wear_points").value) this.field("wear_points").placeholder = String(limits.points || "");
    const inUse = [...this.#part(".house-rules").querySelectorAll("label")].filter((label) => {
      const { type, checked, value } = /** @type {HTMLInputElement} */ (label.control);
      return !label.hidden && (type === "checkbox" ? checked : !["", "0"].includes(value));
    }).length;
    fill(this.#part(".house-rules small"), inUse > 0 && _("{n} in use", { n: inUse }));
    this.#part(".differences").hidden = !differences.length;
    fill(
      this.#part(".differences summary"),
      ngettext("{n} difference from the default rules", "{n} differences from the default rules", differences.length),
    );
    fill(
      this.#part(".differences dl"),
      ...differences.flatMap(({ topic, text }, n) => [
        topic !== differences[n - 1]?.topic && h("dt", {}, topic),
        h("dd", {}, text),
      ]),
    );
  }
}
