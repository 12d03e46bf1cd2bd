/** Watching a finished race again, a turn to each notch of the slider. */
import { fill, h, icon, iconButton } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { retell } from "./commentary.js";
import { pace } from "./pace.js";
import { nameOf, race } from "./race-data.js";

/** Even at the instant pace, a replay has to be seen. */
const SHORTEST_TURN_MS = 60;

/** @param {Moment[]} line @param {import("./stage.js").Stage} stage @param {() => void} leave @returns {Panel} */
export function replayPanel(line, stage, leave) {
  const notches = line.flatMap(({ events, offStage }, n) =>
    !(offStage && race.online) && events.some(({ type }) => ["turn", "flag", "lap_time"].includes(type)) ? [n] : [],
  );
  const slider = h("input", { type: "range", min: 0, max: notches.length - 1, value: 0, "aria-label": _("Turn") });
  const toggle = h("button", { class: "primary", onclick: () => (playing ? halt() : play()) });
  let playing = false;
  let acting = Promise.resolve();
  /** The notch at which it will stop. */
  let last = 0;

  function describe() {
    const { stage: part, round, turn } = line[notches[slider.valueAsNumber]].scene;
    const words = [
      part === "race" || race.trial ? _("Round {round}", { round }) : _("Qualifying"),
      turn !== null && nameOf(turn),
    ]
      .filter(Boolean)
      .join(" · ");
    slider.ariaValueText = words;
    stage.say(_("Replay"), words);
    fill(toggle, icon(playing ? "pause" : "play"), playing ? _("Pause") : _("Play"));
  }

  async function halt() {
    playing = false;
    pace.hurry = true;
    await acting;
    pace.hurry = false;
  }

  /** @param {number} notch */
  async function seek(notch) {
    await halt();
    slider.valueAsNumber = notch;
    const at = notches[slider.valueAsNumber];
    const { scene } = line[at];
    stage.show(scene);
    stage.board.director.show([scene.cars[scene.turn ?? scene.order[0]].cell]);
    retell(line.slice(Math.max(at - 60, 0), at + 1));
    describe();
  }

  async function actTurns() {
    while (playing && slider.valueAsNumber < last) {
      const notch = slider.valueAsNumber;
      describe();
      const seen = new Promise((resolve) => setTimeout(resolve, SHORTEST_TURN_MS));
      for (const moment of line.slice(notches[notch] + 1, notches[notch + 1] + 1)) await stage.act(moment);
      await seen;
      if (slider.valueAsNumber === notch) slider.valueAsNumber = notch + 1;
    }
    playing = false;
    describe();
  }

  async function play(from = slider.valueAsNumber % (notches.length - 1), to = notches.length - 1) {
    await seek(from);
    last = to;
    if (playing) return;
    playing = true;
    acting = actTurns();
  }

  const step = (/** @type {number} */ by) => seek(slider.valueAsNumber + by);
  slider.oninput = () => seek(slider.valueAsNumber);
  seek(
    Math.max(
      notches.findIndex((at) => line[at].scene.stage === "race"),
      0,
    ),
  );
  const buttons = [
    iconButton("back", _("Previous turn"), { class: "", onclick: () => step(-1) }),
    toggle,
    iconButton("forward", _("Next turn"), { class: "", onclick: () => step(1) }),
    h("button", { onclick: () => halt().then(leave) }, icon("trophy"), _("Result")),
  ];
  return {
    headline: _("Replay"),
    controls: [h("div", { class: "scrubber" }, slider, ...buttons)],
    onKey(key) {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (by) step(by);
      else if (key === "Escape") halt().then(leave);
      return Boolean(by) || key === "Escape";
    },
    seek(frame, act) {
      const notch = notches.findLastIndex((at) => line[at].number <= frame);
      if (act && notch > 0) play(notch - 1, notch);
      else seek(notch);
    },
    close() {
      playing = false;
    },
  };
}
