import { byId, fill, h, iconButton, select } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { startFields } from "./dates.js";
import { bound, focusOn, shift, toldApart } from "./fields.js";
import { nextStart } from "./weeks.js";

/** The rounds on the championship's form. It edits them in place, and gives a function that redraws them. @param {SeasonFixture[]} rounds @param {SeasonForm} data */
export function editCalendar(rounds, { run: started, circuits, most_laps }) {
  const list = byId("calendar");
  const titles = new Map(circuits);

  /** @param {number} [at] the row to leave the keyboard on @param {string} [selector] */
  function draw(at = -1, selector = "input") {
    fill(list, ...rounds.map(row));
    focusOn(list.children[Math.min(at, rounds.length - 1)], selector);
  }

  /** @param {SeasonFixture} round @param {number} index */
  function row(round, index) {
    const n = index + 1;
    const { circuit } = round;
    const run = started.includes(round.key ?? "");
    const move = (/** @type {number} */ by) => shift(rounds, round, by) && draw(index + by, `[name="${by}"]`);
    const remove = () => {
      rounds.splice(index, 1);
      draw(index);
    };
    const choose = (/** @type {{ target: HTMLSelectElement }} */ { target }) => {
      if (!round.name || round.name === titles.get(circuit)) round.name = titles.get(target.value) ?? round.name;
      round.circuit = target.value;
      draw(index, "select");
    };
    /** @type {[string, string][]} */
    const gone = circuit && !titles.has(circuit) ? [[circuit, _("A deleted circuit")]] : [];
    return h(
      "li",
      { class: "fixture" },
      h("b", {}, n),
      h("input", {
        required: true,
        maxlength: 200,
        "aria-label": _("Name of round {n}", { n }),
        ...bound(round, "name"),
      }),
      select([...toldApart(circuits), ...gone, ["", _("On cardboard")]], circuit, {
        "aria-label": _("Circuit of round {n}", { n }),
        "data-field": "circuit",
        disabled: run,
        onchange: choose,
      }),
      h("input", {
        type: "number",
        min: 1,
        max: most_laps,
        required: true,
        disabled: run,
        "aria-label": _("Laps of round {n}", { n }),
        ...bound(round, "laps"),
      }),
      h(
        "span",
        { class: "tools" },
        iconButton("up", _("Move {name} up", { name: n }), { name: "-1", onclick: () => move(-1) }),
        iconButton("down", _("Move {name} down", { name: n }), { name: "1", onclick: () => move(1) }),
        iconButton("close", _("Remove round {n}", { n }), { disabled: run || rounds.length < 2, onclick: remove }),
      ),
      startFields(round, n),
    );
  }

  /** @param {string} circuit @param {string} name */
  const add = (circuit, name) =>
    draw(
      rounds.push({ name, circuit, laps: rounds.at(-1)?.laps ?? 2, points: "", sprint: false, ...nextStart(rounds) }) -
        1,
    );
  const visits = (/** @type {[string, string]} */ [name]) => rounds.filter((round) => round.circuit === name).length;
  byId("add-round").onclick = () => add(...circuits.toSorted((a, b) => visits(a) - visits(b))[0]);
  byId("add-cardboard").onclick = () => add("", "");
  draw();
  return draw;
}
