/** On the home page: going away from all one's races at once, and coming back. */
import { goTo } from "../lib/busy.js";
import { press } from "../lib/dialogs.js";
import { byId, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { AwayForm, tellEveryRace } from "./away.js";
import { returnInWords } from "./words.js";

/** @param {import("./away.js").Absence} absence */
const tell = (absence) => tellEveryRace(absence).then(() => goTo());

const away = new AwayForm(tell);
const until = Number(byId("going-away").dataset.until);
away.field("stand_in").prepend(h("option", { value: "" }, _("As in each race")));
away.show("", until);
if (until) {
  const back = byId("come-back");
  back.before(h("p", {}, _("You are away until {day}.", { day: returnInWords(until) })));
  back.onclick = () => press(back, () => tell({ until: null }));
}
