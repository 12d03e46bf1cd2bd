/** The chances on the race screen: a chart on the dashboard, and a figure in each row of the running order. */
import { byId, fill, h, spokenAs } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { percent } from "../lib/words.js";
import { orderRow } from "../race/order.js";
import { race } from "../race/race-data.js";
import { has } from "../race/story.js";
import { ChancesChart } from "./chart.js";
import { ChancesSource } from "./source.js";
import { played, untilWon } from "./turns.js";
import { title } from "./words.js";

/** @typedef {{ scene: Scene, line: Moment[], over: boolean }} Showing */

await new Promise((resolve) =>
  document.head.append(
    h("link", { rel: "stylesheet", href: "/static/css/chances.css", onload: resolve, onerror: resolve }),
  ),
);

export class ChancesScreen {
  source = new ChancesSource(() => this.show(this.showing));
  status = h("p", { class: "chances-status hint", role: "status" });
  figures = race.seats.map(() => h("span", { class: "chance" }));
  heading = h("span", { class: "chance" }, _("Win"));
  /** @type {Showing | null} */
  showing = null;
  /** What the chart was last drawn from. */
  drawn = "";

  /** @param {(frame: number, act?: boolean) => void} replay opens the replay there, or acts the turn that ends there */
  constructor(replay) {
    this.replay = replay;
    this.chart = new ChancesChart((at) => replay(this.chart.turns[at].frame));
    this.box = h("div", { id: "chances", class: "chances" }, this.status, this.chart.plot, this.chart.list);
  }

  /** @param {Showing | null} showing none to put it away */
  show(showing) {
    const { source, chart, box } = this;
    this.showing = showing;
    if (!showing) {
      for (const part of [box, this.heading, ...this.figures]) part.remove();
      return;
    }
    const { scene, line, over } = showing;
    const upTo = over ? Infinity : scene.frame;
    source.want(line.findLast((moment) => moment.number <= upTo && has(moment, "turn", "flag"))?.number ?? 0);
    if (!box.isConnected) byId("controls").before(box);
    const turns = untilWon(played(source.turns, line, upTo));
    // Figures that have fallen behind would mislead.
    const usable = turns.length > 0 && !source.problem;
    const words = usable ? "" : source.problem || _("Working out the chances…");
    if (this.status.textContent !== words) fill(this.status, words);
    chart.plot.hidden = chart.list.hidden = !usable;
    if (usable) this.draw(turns, over);
    const at = Math.max(
      turns.findLastIndex(({ frame }) => frame <= scene.frame),
      0,
    );
    if (usable) this.pointAt(at);
    this.showFigures(usable && scene.stage === "race" ? turns[at] : null);
  }

  /** @param {TurnChances[]} turns @param {boolean} over */
  draw(turns, over) {
    const [{ chart }, key] = [this, String([turns.length, turns.at(-1)?.frame, over])];
    if (key === this.drawn) return;
    this.drawn = key;
    this.box.classList.toggle("live", !over);
    chart.slider.disabled = !over;
    // A list that scrolls must be within the keyboard's reach, and only afterwards has it buttons.
    chart.list.tabIndex = over ? -1 : 0;
    if (!over) chart.drawLive(turns);
    else
      chart.drawWhole(turns, (words, { turn }) =>
        h("button", { onclick: () => this.replay(turn.frame, true) }, ...words),
      );
  }

  /** The list keeps the turning point that was last passed in view. @param {number} at */
  pointAt(at) {
    const { chart } = this;
    const moved = chart.slider.valueAsNumber !== at;
    chart.pointAt(at);
    if (moved) chart.list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** A car that can no longer win has none. @param {TurnChances | null} turn */
  showFigures(turn) {
    const key = byId("order-key");
    if (key.lastChild !== this.heading) key.append(Object.assign(this.heading, { title }));
    this.figures.forEach((figure, seat) => {
      const shown = turn?.win[seat] ? percent(turn.win[seat]) : "";
      if (!figure.parentNode) orderRow(seat).append(figure);
      if (figure.firstChild?.textContent === shown) return;
      fill(figure, ...spokenAs(shown && `${title}: ${shown}`, h("span", {}, shown)));
    });
  }
}
