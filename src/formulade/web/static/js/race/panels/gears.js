/** The gear lever, with the odds of each gear if the race allows aids. */
import { confirm } from "../../lib/dialogs.js";
import { classes, h, icon, spokenAs } from "../../lib/dom.js";
import { _, ngettext } from "../../lib/i18n.js";
import { cellsInWords, GEARS, inWholePercents, percent, pointsInWords, total } from "../../lib/words.js";
import { isTutored } from "../coach.js";
import { costTag, showCockpit } from "../cockpit.js";
import { diePicture, showDie } from "../dice.js";
import { nameOf, poseOf, race } from "../race-data.js";

const [CORNER_IN_SIGHT, ENTRY_CELLS] = [20, 6];
/** From this chance of going out, a gear is more likely a slip of the finger than a gamble. */
const RECKLESS = 0.5;
/** How long the pointer rests on a gear before the camera pulls back to show its cells, and off it before it returns. */
const [DWELL_MS, RETURN_MS] = [300, 900];
/** A gear that was chosen before its question was on show. @type {{ prompt: GearPrompt, gear: number } | null} */
let chosenAhead = null;

/** @type {Record<string, string>} */
const OUTCOMES = {
  short: _("fall short"),
  corner: _("in the corner"),
  finish: _("finish"),
  pay: _("pay wear"),
  out: _("go out"),
  spin: _("spin"),
};

/** @param {GearOption} option @returns {[outcome: string, chance: number][]} */
function chancesOf({ odds = {} }) {
  const outcomes = Object.keys(OUTCOMES).filter((outcome) => odds[outcome]);
  return inWholePercents(outcomes.map((outcome) => odds[outcome])).map((chance, n) => [outcomes[n], chance]);
}

/** @param {GearOption} option */
function oddsOf(option) {
  const chances = chancesOf(option);
  const rows = chances.map(([outcome, chance]) =>
    h("span", { class: `odds-${outcome}` }, icon(outcome), percent(chance), h("small", {}, OUTCOMES[outcome])),
  );
  const bar = chances.map(([outcome, chance]) => {
    const share = h("i", { class: `odds-${outcome}` });
    share.style.flex = String(100 * chance);
    return share;
  });
  return chances.length ? [h("span", { class: "odds" }, ...rows), h("span", { class: "odds-bar" }, ...bar)] : [];
}

/**
 * @param {number} engaged the car's present gear @param {GearOption[]} [options]
 * @param {(option: GearOption) => void} [take] @param {(option: GearOption | null) => void} [point]
 */
export function lever(engaged, options = [], take = () => {}, point = () => {}) {
  const buttons = Object.entries(race.dice).map(([key, [low, high]]) => {
    const gear = Number(key);
    const option = options.find((each) => each.gear === gear);
    const priced = option && total(option.cost) > 0;
    const spoken = [
      _("{gear} gear, {low} to {high}", { gear: GEARS[gear], low, high }),
      ...(priced ? [pointsInWords(option.cost)] : []),
      ...(option ? chancesOf(option).map(([outcome, chance]) => `${percent(chance)} ${OUTCOMES[outcome]}`) : []),
    ];
    let pointed = false;
    const pointing = (/** @type {boolean} */ on) => () => {
      if (on !== pointed) point((on && option) || null);
      pointed = on;
    };
    const [enter, leave] = [pointing(true), pointing(false)];
    return h(
      "button",
      {
        class: classes({ gear: true, engaged: gear === engaged }),
        disabled: !option,
        "data-gear": gear,
        "aria-keyshortcuts": gear,
        onclick: (event) => option && event.detail < 2 && take(option),
        // A lever that comes up under a resting pointer is not being pointed at.
        onpointermove: enter,
        onpointerdown: enter,
        onfocus: enter,
        onpointerleave: leave,
        onblur: leave,
      },
      ...spokenAs(
        spoken.join("; "),
        diePicture(gear, gear),
        h("span", { class: "range" }, `${low}–${high}`),
        priced && costTag(option.cost),
        ...(option ? oddsOf(option) : []),
      ),
    );
  });
  const shown = Object.keys(OUTCOMES).filter((outcome) => options.some((option) => option.odds?.[outcome]));
  const key = shown.map((outcome) => h("span", { class: `odds-${outcome}` }, icon(outcome), " ", OUTCOMES[outcome]));
  return h(
    "div",
    { class: "lever", role: "group", "aria-label": _("Gear lever") },
    ...buttons,
    key.length > 0 && h("p", { class: "key", "aria-hidden": "true" }, ...key),
  );
}

/** @param {NonNullable<GearPrompt["ahead"]>} ahead */
function roadAhead({ corner, cells, stops, safe, highest }) {
  const values = { corner, cells: cellsInWords(cells) };
  let road = _("No more corners: run for the flag");
  if (corner && cells)
    road = ngettext("{cells} to {corner} ({n} stop)", "{cells} to {corner} ({n} stops)", stops, values);
  else if (corner) road = ngettext("{n} more stop in {corner}", "{n} more stops in {corner}", stops, values);
  if (safe === highest) return `${road} · ${_("Longest safe move: {safe} or more", { safe })}`;
  return `${road} · ${safe ? _("Longest safe move: {safe}", { safe }) : _("No roll is free")}`;
}

/** In a forgiving race, a roll with no move is a spin. @param {GearOption} option @returns {GearOption} */
const forgiven = (option) => ({ ...option, odds: { ...option.odds, out: 0, spin: option.odds?.out ?? 0 } });

/** A gear can't be taken back, so one that throws the race away needlessly is asked about. @param {GearOption} option @param {GearOption[]} options */
const isReckless = ({ odds }, options) => (odds?.out ?? 0) >= RECKLESS && options.some((other) => !other.odds?.out);

/** @param {GearOption} option */
function isMeant(option) {
  const values = { gear: GEARS[option.gear], percent: Math.round(100 * Object.fromEntries(chancesOf(option)).out) };
  return confirm(_("In {gear} gear, the chance of going out of the race is {percent}%.", values), _("Roll anyway"));
}

/** What a gear is judged by: the cells within reach, and the way into a corner that is near. @param {GearPrompt} prompt @param {string} from */
function focusOf({ options, ahead }, from) {
  const [x, y] = poseOf(from);
  const away = (/** @type {string} */ cell) => Math.hypot(poseOf(cell)[0] - x, poseOf(cell)[1] - y);
  const corner = ahead && ahead.cells <= CORNER_IN_SIGHT && ahead.corner;
  const inCorner = Object.keys(race.cells).filter((cell) => corner && race.cells[cell].corner === corner);
  const wayIn = inCorner.sort((a, b) => away(a) - away(b)).slice(0, ENTRY_CELLS);
  return [...options.flatMap((option) => Object.keys(option.reach ?? {})), ...wayIn];
}

/** @param {GearPrompt} prompt */
const optionsOf = ({ options, forgiving }) => (forgiving ? options.map(forgiven) : options);

/**
 * The lever for a question that is yet to be put. A gear chosen on it is taken as soon as the question is.
 * @param {GearPrompt} prompt @param {Car} car as it will be then @param {import("../board.js").Board} board @param {() => void} onChoice
 * @returns {Omit<Panel, "headline">}
 */
export function gearsAhead(prompt, car, board, onChoice) {
  const options = optionsOf(prompt);
  const take = (/** @type {GearOption} */ { gear }) => {
    chosenAhead = { prompt, gear };
    onChoice();
  };
  return {
    subline: prompt.ahead && roadAhead(prompt.ahead),
    focus: focusOf(prompt, car.cell),
    controls: [lever(car.gear, options, take, (option) => board.markers.tint(option?.reach ?? {}))],
    onKey(key) {
      const option = options.find(({ gear }) => String(gear) === key);
      if (option) take(option);
      return Boolean(option);
    },
    close: () => board.markers.tint({}),
  };
}

/** @param {GearPrompt} prompt @param {import("./index.js").Seat} seat @returns {Panel} */
export function gearPanel(prompt, { scene, board, answer }) {
  const { seat, ahead } = prompt;
  const [options, car] = [optionsOf(prompt), scene.cars[seat].cell];
  const focus = focusOf(prompt, car);
  let [open, dwelling] = [true, 0];
  const take = async (/** @type {GearOption} */ option) => {
    // The tutor has a question of its own.
    const ask = isReckless(option, options) && !race.puzzle && !(race.coach && isTutored());
    if (!ask || ((await isMeant(option)) && open)) answer({ gear: option.gear });
  };
  const point = (/** @type {GearOption | null} */ option) => {
    if (!open) return;
    board.markers.tint(option?.reach ?? {});
    showCockpit(scene, seat, option?.cost);
    const reach = [car, ...Object.keys(option?.reach ?? {})];
    clearTimeout(dwelling);
    if (!option) dwelling = setTimeout(() => board.director.show([car], focus), RETURN_MS);
    else if (!board.director.sees(reach)) dwelling = setTimeout(() => board.director.show(reach), DWELL_MS);
  };
  const element = lever(scene.cars[seat].gear, options, take, point);
  const buttons = [...element.querySelectorAll("button")].filter((button) => !button.disabled);
  const same = chosenAhead?.prompt.seat === seat && chosenAhead.prompt.number === prompt.number;
  const ready = options.find(({ gear }) => same && gear === chosenAhead?.gear);
  chosenAhead = null;
  // Once this panel is up, so that it is asked about like any other choice.
  if (ready) queueMicrotask(() => take(ready));
  showDie({ seat, die: scene.cars[seat].gear || 1, value: "?", purpose: "gear" });
  return {
    headline: _("{name}, choose a gear", { name: nameOf(seat) }),
    subline: ahead && roadAhead(ahead),
    controls: [element],
    focus,
    onKey(key) {
      const option = options.find(({ gear }) => String(gear) === key);
      const step = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[key];
      if (option) take(option);
      else if (step) {
        const at = buttons.findIndex((button) => button.matches(":focus"));
        const engaged = buttons.find((button) => button.matches(".engaged")) ?? buttons[0];
        (at < 0 ? engaged : buttons[at + step])?.focus();
      }
      return Boolean(option || step);
    },
    recommend(best) {
      for (const button of buttons) button.classList.toggle("recommended", button.dataset.gear === String(best?.gear));
      point(options.find(({ gear }) => gear === best?.gear) ?? null);
    },
    glance: (answer) => point(options.find(({ gear }) => gear === answer?.gear) ?? null),
    preview: ({ gear }) => buttons.find((button) => button.dataset.gear === String(gear))?.focus(),
    close() {
      open = false;
      clearTimeout(dwelling);
      board.markers.tint({});
    },
  };
}
