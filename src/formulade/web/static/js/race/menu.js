/** The menu, with what each seat can do: retire, hand the car to a bot, or take it back. */
import { confirm } from "../lib/dialogs.js";
import { byId, fill, h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { isPerson, nameOf, race } from "./race-data.js";

/**
 * @param {Scene} scene @param {Prompt | null} prompt
 * @param {(route: string, body: Record<string, unknown>) => void} send
 */
export function openMenu(scene, prompt, send) {
  const menu = /** @type {HTMLDialogElement} */ (byId("menu"));
  /** @param {string} picture @param {string} label @param {() => unknown} act */
  const item = (picture, label, act) => {
    const onclick = () => {
      menu.close();
      act();
    };
    return h("button", { onclick }, icon(picture), label);
  };
  const items = scene.cars.flatMap((car, seat) => {
    const name = nameOf(seat);
    if (race.trial || (car.status !== "racing" && scene.stage === "race")) return [];
    if (!isPerson(scene, seat)) {
      const takeOver = item("person", _("Take the wheel back: {name}", { name }), () =>
        send("driver", { seat, driver: "person" }),
      );
      return race.seats[seat].person ? [takeOver] : [];
    }
    const retire = async () => {
      if (await confirm(_("Retire {name} from the race?", { name }), _("Retire")))
        send("answer", { answer: { retire: true } });
    };
    return [
      item("bot", _("Hand the car to a bot: {name}", { name }), () => send("driver", { seat, driver: race.bots[0] })),
      prompt?.seat === seat && scene.stage === "race" && item("out", _("Retire: {name}", { name }), retire),
    ];
  });
  fill(byId("seat-actions"), ...items);
  menu.showModal();
}
