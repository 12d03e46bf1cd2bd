/** When all of a team's drivers take one new name, only the organiser knows whether it is the same team. */
import { byId, fill, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";

/** Asks as the drivers are edited. Gives a function that lists the renamed teams. @param {SeasonPlan} plan */
export function askAboutTeamNames({ drivers, opened, renamed_teams }) {
  const [questions, before] = [byId("team-names"), new Map(opened?.drivers.map(({ was, team }) => [was, team]))];
  const [oldNames, kept] = [new Set(before.values()), new Set(Object.keys(renamed_teams))];

  const candidates = () =>
    [...oldNames].flatMap((old) => {
      const [name, ...others] = new Set(drivers.filter((it) => before.get(it.was) === old).map((it) => it.team.trim()));
      return old && name && !others.length && !oldNames.has(name) ? [{ old, name }] : [];
    });

  /** @param {{ old: string, name: string }} names */
  function question(names) {
    const onchange = () => kept.delete(names.old) || kept.add(names.old);
    return h(
      "label",
      { class: "switch" },
      h("input", { type: "checkbox", checked: kept.has(names.old), onchange }),
      h("span", {}, _("{name} is a new name for {old}", names), h("small", {}, _("The team keeps its points so far."))),
    );
  }

  function ask() {
    fill(questions, ...candidates().map(question));
    questions.hidden = !questions.firstChild;
  }

  ask();
  byId("roster").addEventListener("input", ask);
  return () => Object.fromEntries(candidates().flatMap(({ old, name }) => (kept.has(old) ? [[old, name]] : [])));
}
