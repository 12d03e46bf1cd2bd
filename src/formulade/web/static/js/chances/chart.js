/** The chart of chances, and its list of turning points. It fills any box, and its type keeps the page's size. */
import { classes, fill, h, svg } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { paint } from "../lib/livery.js";
import { percent } from "../lib/words.js";
import { colourOf, discOf, nameOf, race } from "../race/race-data.js";
import { favourites, spreadOut, swings, turningPoints } from "./turns.js";
import { favouritesInWords, title, turningPointInWords } from "./words.js";

/** @typedef {import("./turns.js").TurningPoint} TurningPoint */

const TOPS = [0.2, 0.4, 0.6, 0.8, 1];
const [MOST_ROUND_LABELS, MOST_TAGS, LATEST_SWINGS] = [8, 3, 3];
/** The line of a car that never had this share of the chart's height is drawn faint, with no number. */
const CONTENDER = 0.3;
/** As shares of the plot: the room that a mark needs, and how far apart tags are kept. */
const [MARK_WIDTH, MARK_HEIGHT, TAG_GAP] = [0.06, 0.14, 0.24];

/** @template {HTMLElement} T @param {T} element @param {Record<string, number>} shares of the plot, from its foot and its left */
function placed(element, shares) {
  for (const [name, share] of Object.entries(shares)) element.style.setProperty(`--${name}`, `${100 * share}%`);
  return element;
}

/** @param {TurningPoint} point @param {number} n */
const letterOf = ({ swing }, n) =>
  paint(h("span", { class: "turning-letter", "aria-hidden": "true" }, "ABCDE"[n]), colourOf(swing.seat));

export class ChancesChart {
  lines = svg("svg", { class: "chart", viewBox: "0 0 1000 1000", preserveAspectRatio: "none" });
  labels = h("div");
  cursor = h("div", { class: "chances-cursor" });
  area = h("div", { class: "chances-area", "aria-hidden": "true" }, this.lines, this.cursor, this.labels);
  /** It is not seen: it gives the chart a keyboard and a voice. */
  slider = h("input", { type: "range", class: "unseen", min: 0, "aria-label": title });
  plot = h("div", { class: "chances-plot" }, this.area, this.slider);
  list = h("ol", { class: "turning-points", "aria-label": _("Turning points") });
  /** @type {TurnChances[]} */
  turns = [];
  /** @type {TurningPoint[]} */
  points = [];
  top = 1;

  /** @param {(at: number) => void} seek asks for that turn's end */
  constructor(seek) {
    this.slider.oninput = () => seek(this.slider.valueAsNumber);
    /** @param {PointerEvent} event */
    this.follow = ({ clientX }) => {
      const { left, width } = this.area.getBoundingClientRect();
      const at = Math.round(Math.min(Math.max((clientX - left) / width, 0), 1) * (this.turns.length - 1));
      if (!this.slider.disabled && at !== this.slider.valueAsNumber) seek(at);
    };
    this.plot.onpointerdown = (event) => {
      this.plot.setPointerCapture(event.pointerId);
      this.follow(event);
    };
    this.plot.onpointermove = (event) => event.buttons && this.follow(event);
  }

  /** @param {number} at */
  across = (at) => at / Math.max(this.turns.length - 1, 1);

  /**
   * To be looked through, with the turning points lettered on it.
   * @param {TurnChances[]} turns
   * @param {(words: Node[], point: TurningPoint) => HTMLElement} control makes a turning point's link or button
   */
  drawWhole(turns, control) {
    this.points = turningPoints(turns);
    const peaks = this.drawLines(turns);
    const marks = this.points.map(({ at, to }) => ({ along: this.across(at), up: to / this.top }));
    this.labels.append(
      ...this.numbers(peaks, marks),
      ...this.points.map((point, n) => placed(letterOf(point, n), marks[n])),
    );
    this.fillList((words, point, n) => control([letterOf(point, n), words], point));
  }

  /** As the race goes on, with the favourites at the lines' ends, and the latest swings. @param {TurnChances[]} turns */
  drawLive(turns) {
    this.points = swings(turns).slice(-LATEST_SWINGS);
    this.drawLines(turns);
    const now = turns[turns.length - 1];
    const seats = favourites(now).filter((seat, n) => n < MOST_TAGS && now.win[seat] >= 0.01);
    const heights = spreadOut(
      seats.map((seat) => now.win[seat] / this.top),
      TAG_GAP,
    );
    seats.forEach((seat, n) => {
      const words = [h("span", {}, nameOf(seat)), h("b", {}, percent(now.win[seat]))];
      this.labels.append(placed(h("span", { class: "chances-tag" }, discOf(seat), ...words), { up: heights[n] }));
    });
    this.fillList((words, { swing }) => h("p", {}, discOf(swing.seat), words));
    this.list.scrollTo(this.list.scrollWidth, this.list.scrollHeight);
  }

  /** Gives each seat's highest chance. @param {TurnChances[]} turns */
  drawLines(turns) {
    const peaks = turns[0].win.map((_chance, seat) => Math.max(...turns.map(({ win }) => win[seat])));
    Object.assign(this, { turns, top: TOPS.find((top) => top >= Math.max(...peaks)) ?? 1 });
    this.slider.max = String(turns.length - 1);
    const ticks = [0, 0.5, 1];
    fill(
      this.lines,
      ...ticks.map((up) => svg("line", { x1: 0, x2: 1000, y1: 1000 * up, y2: 1000 * up })),
      ...[...peaks.keys()].sort((a, b) => peaks[a] - peaks[b]).map((seat) => this.lineOf(seat, peaks[seat])),
    );
    fill(
      this.labels,
      ...ticks.map((up) => placed(h("span", { class: "chances-tick" }, percent(up * this.top)), { up })),
      ...this.roundLabels(),
    );
    return peaks;
  }

  /** @param {(words: Node, point: TurningPoint, n: number) => HTMLElement} entry */
  fillList(entry) {
    const items = this.points.map((point, n) => {
      const [story, figures] = turningPointInWords(point);
      const change = h("b", { class: point.to > point.from ? "up" : "down" }, figures);
      const [onpointerenter, onpointerleave] = [point.swing.seat, null].map((seat) => () => this.pickOut(seat));
      return h("li", { onpointerenter, onpointerleave }, entry(h("span", {}, `${story}, `, change), point, n));
    });
    fill(this.list, ...items);
    if (!items.length) fill(this.list, h("li", { class: "hint" }, _("No turn has changed the chances much.")));
  }

  /** @param {number} seat @param {number} peak */
  lineOf(seat, peak) {
    const { second, person } = race.seats[seat];
    // Before the first turn it is level.
    const points = (this.turns.length > 1 ? this.turns : [...this.turns, ...this.turns])
      .map(({ win }, at) => `${(1000 * this.across(at)).toFixed(1)},${Math.round(1000 * (1 - win[seat] / this.top))}`)
      .join(" ");
    const faint = peak < CONTENDER * this.top && !person;
    return svg(
      "g",
      { class: classes({ series: true, second, faint }), "data-seat": seat },
      svg("polyline", { class: "edge", points }),
      svg("polyline", { points, stroke: colourOf(seat) }),
    );
  }

  /**
   * So that colour is never needed, a contender's number is on its line: as high as it can be, clear of other marks.
   * @param {number[]} peaks @param {{ along: number, up: number }[]} marks
   */
  numbers(peaks, marks) {
    const taken = [...marks];
    return peaks.flatMap((peak, seat) => {
      if (peak < CONTENDER * this.top) return [];
      const spots = this.turns.map(({ win }, at) => ({ along: this.across(at), up: win[seat] / this.top }));
      const spot = spots
        .filter(({ along }) => along > MARK_WIDTH / 2)
        .sort((a, b) => b.up - a.up)
        .find(({ along, up }) =>
          taken.every((mark) => Math.abs(mark.along - along) > MARK_WIDTH || Math.abs(mark.up - up) > MARK_HEIGHT),
        );
      if (spot) taken.push(spot);
      return spot ? [placed(discOf(seat), spot)] : [];
    });
  }

  roundLabels() {
    const { turns } = this;
    const every = Math.ceil((turns[turns.length - 1].round - turns[0].round + 1) / MOST_ROUND_LABELS);
    return turns.flatMap(({ round }, at) =>
      at && (at === 1 || round !== turns[at - 1].round) && round % every === 0 && this.across(at) < 1 - MARK_WIDTH / 2
        ? [placed(h("span", { class: "chances-round" }, round), { along: this.across(at - 1) })]
        : [],
    );
  }

  /** Dims every line but one. @param {number | null} seat */
  pickOut(seat) {
    for (const line of this.lines.querySelectorAll(".series"))
      line.classList.toggle("dimmed", seat !== null && line.getAttribute("data-seat") !== String(seat));
  }

  /** Puts the cursor at the end of that turn. @param {number} at */
  pointAt(at) {
    placed(this.cursor, { along: this.across(at) });
    this.slider.valueAsNumber = at;
    this.slider.ariaValueText = favouritesInWords(this.turns[at]);
    this.points.forEach((point, n) => {
      this.list.children[n].ariaCurrent = point.at === at ? "true" : null;
    });
  }
}
