/** The folded part of the championship's form: dropped scores, points for pole, and rounds with their own points. */
import { byId, fill, h, iconButton, select } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { bound, focusOn, input } from "./fields.js";

const SPRINT_POINTS = "3, 2, 1";

/** The season's points table, times `factor`. @param {number} factor */
function scaled(factor) {
  const typed = input("points").value;
  const figures = (typed.includes(";") ? typed.replaceAll(",", ".") : typed).match(/\d*\.?\d+/g) ?? [];
  return figures.map((figure) => Number(figure) * factor).join(", ");
}

/** Edits the plan's rounds in place, and gives a function that reads the rest. @param {HTMLElement} form @param {SeasonPlan} plan */
export function editPoints(form, { rounds, best, pole_points }) {
  const [fold, list, adder] = [byId("more-points"), byId("own-rounds"), input("add-own-round")];
  const own = new Set(rounds.filter((round) => round.points || round.sprint));
  const title = (/** @type {SeasonFixture} */ round) => `${rounds.indexOf(round) + 1}. ${round.name}`;
  const read = () => ({ best: Number(input("best").value) || null, pole_points: Number(input("pole-points").value) });

  /** @param {SeasonFixture} round */
  function row(round) {
    /** @type {Record<string, string>} */
    const tables = { half: scaled(0.5), double: scaled(2), sprint: SPRINT_POINTS };
    const kind = () => (round.sprint ? "sprint" : (["half", "double"].find((k) => tables[k] === round.points) ?? ""));
    const points = h("input", {
      required: !round.sprint,
      autocomplete: "off",
      "aria-label": _("Points for {race}", { race: round.name }),
      "data-path": `rounds[${rounds.indexOf(round)}].points`,
      ...bound(round, "points"),
    });
    const kinds = select(
      [
        ["half", _("Half points")],
        ["double", _("Double points")],
        ["sprint", _("Sprint")],
        ["", _("Our own")],
      ],
      kind(),
      { "aria-label": _("What {race} is worth", { race: round.name }) },
    );
    kinds.onchange = () => {
      round.sprint = kinds.value === "sprint";
      round.points = points.value = tables[kinds.value] ?? round.points;
    };
    points.addEventListener("input", () => (kinds.value = kind()));
    const remove = () => {
      own.delete(Object.assign(round, { points: "", sprint: false }));
      draw();
      adder.focus();
    };
    const button = iconButton("close", _("Give {race} the usual points", { race: round.name }), { onclick: remove });
    return h("li", { class: "own-round" }, h("b", {}, title(round)), kinds, points, button);
  }

  function draw() {
    fill(list, ...rounds.filter((round) => own.has(round)).map(row));
    const others = rounds.flatMap((round, value) => (own.has(round) ? [] : [h("option", { value }, title(round))]));
    fill(adder, h("option", { value: "" }, _("Choose…")), ...others);
    sumUp();
  }

  function sumUp() {
    const { best, pole_points } = read();
    const chosen = [
      best && _("best {n}", { n: best }),
      pole_points && _("{n} for pole", { n: pole_points.toLocaleString(document.documentElement.lang) }),
      list.children.length && _("rounds with their own points: {n}", { n: list.children.length }),
    ];
    fill(/** @type {HTMLElement} */ (fold.querySelector("summary small")), chosen.filter(Boolean).join(" · "));
  }

  adder.onchange = () => {
    const round = Object.assign(rounds[Number(adder.value)], { points: scaled(0.5), sprint: false });
    own.add(round);
    draw();
    focusOn(list.children[rounds.filter((each) => own.has(each)).indexOf(round)], "select");
  };
  input("best").value = String(best ?? "");
  input("pole-points").value = String(pole_points || "");
  // The calendar and the season's points are edited elsewhere on the form.
  for (const type of ["input", "click"])
    form.addEventListener(type, (event) => (event.composedPath().includes(fold) ? sumUp() : draw()));
  form.addEventListener(
    "change",
    ({ target }) => target instanceof HTMLSelectElement && !fold.contains(target) && draw(),
  );
  draw();
  return read;
}
