/** Building a car during the weekend: for the weather, or for points that have changed. */
import { byId, h } from "../../lib/dom.js";
import { draft } from "../../lib/drafts.js";
import { _ } from "../../lib/i18n.js";
import { WEATHER } from "../../lib/words.js";
import { buildEditor, faultIn } from "../../setup/build.js";
import { showCockpit } from "../cockpit.js";
import { nameOf } from "../race-data.js";

/** @type {{ seat: number, build: Points } | null | undefined} */
let halfMade = draft(byId("controls"), () => halfMade ?? null, "build");

/** @param {BuildPrompt} prompt @param {import("./index.js").Seat} seat @returns {Panel} */
export function buildPanel({ seat, purpose, options, stock, limits }, { scene, answer }) {
  /** @type {{ build: Points | null }} */
  const car = { build: (halfMade?.seat === seat && halfMade.build) || options[0].build };
  const go = () => {
    halfMade = null;
    answer({ build: car.build ?? stock, seat });
  };
  const confirm = h("button", { id: "confirm", class: "primary confirm", onclick: go }, _("Race this car"));

  function follow() {
    const build = car.build ?? stock;
    halfMade = { seat, build };
    confirm.disabled = Boolean(faultIn(build, limits));
    // The gauges count any extra tyres for a home circuit.
    const [before, home] = [scene.cars[seat], scene.cars[seat].build.tyres - options[0].build.tyres];
    const wear = { ...build, tyres: build.tyres + home };
    showCockpit({ ...scene, cars: Object.assign([...scene.cars], { [seat]: { ...before, build: wear, wear } }) }, seat);
  }

  if (halfMade?.seat === seat) follow();
  const values = { name: nameOf(seat), n: limits.points, sky: WEATHER[scene.weather ?? "sun"].toLowerCase() };
  return {
    headline: purpose === "refit" ? _("{name}, check your car", values) : _("{name}, build your car", values),
    subline:
      purpose === "refit"
        ? _("You have {n} points in this race, so your build has been scaled to fit.", values)
        : _("Weather: {sky}. Nobody sees a build until all are in.", values),
    controls: [buildEditor(car, { stock, limits }, follow), confirm],
    onKey(key) {
      if (key === "Enter") confirm.click();
      return key === "Enter";
    },
  };
}
