import { classes, svg } from "./dom.js";
import { shortened } from "./words.js";

/**
 * @typedef {{ name: string, colour: string, values: number[], starred?: boolean, second?: boolean }} Series
 * @typedef {{ label: string, steps: string[], top: number, bottom: number, ticks: number[] }} Axes
 */

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [460, 250, 28, 92, 12, 24];
const [LINE_HEIGHT, ROOMY_LETTERS] = [13, 10];

/** A line for each series, named at its end so that colour is never needed. @param {Series[]} all @param {Axes} axes */
export function lineChart(all, { label, steps, top, bottom, ticks }) {
  const x = (/** @type {number} */ step) => LEFT + (step * (WIDTH - LEFT - RIGHT)) / Math.max(steps.length - 1, 1);
  const y = (/** @type {number} */ value) => TOP + ((value - top) / (bottom - top || 1)) * (HEIGHT - TOP - BOTTOM);
  const every = Math.ceil(steps.length / 10);
  const chart = svg("svg", { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label });
  for (const tick of ticks) {
    chart.append(
      svg("line", { x1: LEFT, x2: WIDTH - RIGHT, y1: y(tick), y2: y(tick) }),
      svg("text", { x: LEFT - 6, y: y(tick) + 4, "text-anchor": "end" }, tick),
    );
  }
  steps.forEach((name, step) => {
    if (step % every === 0) chart.append(svg("text", { x: x(step), y: HEIGHT - 4, "text-anchor": "middle" }, name));
  });

  const end = (/** @type {Series} */ series) => y(series.values.at(-1) ?? bottom);
  const key = { x: WIDTH - RIGHT + 4, width: 8, height: 8, stroke: "#888" };
  let above = -Infinity;
  const lines = all
    .toSorted((a, b) => end(a) - end(b))
    .map((series, n) => {
      const room = HEIGHT - BOTTOM - (all.length - 1 - n) * LINE_HEIGHT;
      above = Math.min(Math.max(end(series), above + LINE_HEIGHT), room);
      const points = series.values.map((value, step) => `${x(step)},${y(value)}`).join(" ");
      const squeezed = series.name.length > ROOMY_LETTERS && {
        textLength: RIGHT - 16,
        lengthAdjust: "spacingAndGlyphs",
      };
      return svg(
        "g",
        { class: classes({ series: true, starred: series.starred, second: series.second }) },
        svg("polyline", { class: "edge", points }),
        svg("polyline", { points, stroke: series.colour }),
        svg("rect", { ...key, y: above - 4, rx: series.second ? 0 : 4, fill: series.colour }),
        svg("text", { class: "label", x: WIDTH - RIGHT + 15, y: above + 4, ...squeezed }, shortened(series.name)),
      );
    });
  chart.append(...lines, ...lines.filter((line) => line.matches(".starred")));
  return chart;
}
