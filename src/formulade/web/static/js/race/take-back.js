/** The button that takes the last move back. */
import { confirm } from "../lib/dialogs.js";
import { byId } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { cellsInWords } from "../lib/words.js";
import { isPerson, nameOf } from "./race-data.js";
import { mayUnrate } from "./rated.js";

/**
 * @param {import("./feed.js").Feed} feed @param {import("./story.js").Story} story
 * @param {(seen: number) => void} takeBack
 */
export function offerTakeBack(feed, story, takeBack) {
  const button = byId("take-back");
  button.onclick = async () => {
    // If the race moves on while the question is open, the server refuses.
    const [{ take_back: seat, seats }, seen] = [feed.latest, feed.received];
    if (seat === null || !(await mayUnrate())) return;
    // At one screen, whoever presses may not be the one who moved.
    if (seats.filter((own) => isPerson(story.scene, own)).length > 1) {
      const events = [...story.line, ...feed.backlog].flatMap((each) => each.events);
      const move = events.filter((event) => event.type === "move").findLast(({ car }) => car === seat);
      const values = { name: nameOf(seat), cells: cellsInWords((move?.path.length ?? 1) - 1) };
      if (!(await confirm(_("Take back {name}’s move of {cells}?", values), _("Take back"), _("Let it stand")))) return;
    }
    button.toggleAttribute("disabled", true);
    takeBack(seen);
  };
}
