/** The switch for the chances of winning. Their script is fetched only when it is first on. */
import { toastError } from "../lib/dialogs.js";
import { byId } from "../lib/dom.js";
import { prefer, preference } from "../lib/preferences.js";
import { anyoneDriving } from "./panels/index.js";
import { race } from "./race-data.js";

/**
 * For those who are not driving, if the race allows the coach, and for everyone once it is over.
 * @param {import("./story.js").Story} story @param {import("./stage.js").Stage} stage
 * @param {(frame: number, act?: boolean) => void} replay
 */
export function offerChances(story, stage, replay) {
  const button = byId("show-chances");
  /** @type {Promise<import("../chances/screen.js").ChancesScreen | undefined> | undefined} */
  let screen;
  /** The one on show, which the story may be ahead of. */
  let scene = story.scene;
  const inReplay = () => Boolean(stage.panel?.seek);
  const setting = () => (inReplay() ? "chances-in-replay" : "chances");
  const isOn = () => preference(setting(), inReplay());

  function update() {
    const over = inReplay() || (scene.stage === "race" && scene.cars.every(({ status }) => status !== "racing"));
    const watching = race.coach && scene.stage === "race" && !anyoneDriving(scene, stage.seats);
    button.hidden = !(over || watching);
    button.ariaPressed = String(isOn());
    const showing = !button.hidden && isOn() ? { scene, line: story.line, over } : null;
    if (showing)
      screen ??= import("../chances/screen.js").then(
        ({ ChancesScreen }) => new ChancesScreen(replay),
        (error) => void toastError(error),
      );
    screen?.then((it) => it?.show(showing));
  }

  button.onclick = () => {
    prefer(setting(), !isOn());
    update();
  };
  byId("order").addEventListener("shown", (event) => {
    scene = /** @type {CustomEvent<Scene>} */ (event).detail;
    update();
  });
}
