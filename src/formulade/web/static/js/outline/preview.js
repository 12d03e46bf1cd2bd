/** Shows what an outline's file holds, and lets its lap be chosen, before anything is saved. */
import { call } from "../lib/api.js";
import { fill, h, select, svg } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { _, language } from "../lib/i18n.js";
import { drawLap, shareNearest, thumbnail } from "./picture.js";

/**
 * @typedef {{name: string, points: number[][], metres: number | null, clockwise: boolean, doubts: string[]}} Lap
 * @typedef {{laps: Lap[], more: boolean, lines: number[][][]}} Reading
 * @typedef {Lap & Reading & {label: string}} Choice
 */

document.head.append(h("link", { rel: "stylesheet", href: "/static/css/outline.css" }));

/** @param {Lap} lap */
const lengthOf = ({ metres }) =>
  metres
    ? (metres / 1000).toLocaleString(language, {
        style: "unit",
        unit: "kilometer",
        minimumFractionDigits: 2,
        maximumFractionDigits: 2,
      })
    : "";

/** There are two readings of a table whose columns could be either way round. @param {Reading[]} readings @returns {Choice[]} */
function choicesIn(readings) {
  const orders = readings.length > 1 ? [_("Latitude first"), _("Longitude first")] : [];
  return readings.flatMap((reading, order) =>
    reading.laps.map((lap, n) => ({ ...reading, ...lap, label: orders[order] ?? (lengthOf(lap) || String(n + 1)) })),
  );
}

/** @param {Reading[]} readings */
function questionAbout([{ laps, more }, otherOrder]) {
  if (otherOrder) return _("The table has no header. Which of these is your circuit?");
  if (more) return _("Found {n} laps or more. The first is the likeliest.", { n: laps.length });
  return _("Found {n} laps. The first is the likeliest.", { n: laps.length });
}

/** @param {File} file */
function titleOf(file) {
  const words = file.name
    .replace(/\.\w+$/, "")
    .replace(/[_\s]+/g, " ")
    .slice(0, 40);
  return words === words.toLowerCase() ? words.replace(/(^|[ -])./g, (first) => first.toUpperCase()) : words;
}

/**
 * Rejects if the file holds no lap.
 * @param {File} file @returns {Promise<any>} a layout that is not saved yet, or null if the visitor cancels
 */
export async function previewOutline(file) {
  /** @type {Reading[]} */
  const readings = await call("POST", "/api/outlines/read", file);
  const choices = choicesIn(readings);
  const picture = svg("svg", {
    class: "picture",
    role: "img",
    "aria-label": _("The lap, over the file's other lines"),
  });
  const [facts, doubts] = [h("strong", { role: "status" }), h("div", { class: "stack tight" })];
  const ways = { clockwise: _("Clockwise"), anticlockwise: _("Anticlockwise") };
  const name = h("input", { name: "name", required: true, maxlength: 40 });
  const direction = select(Object.entries(ways), "", { name: "direction" });
  const cells = h("input", { type: "number", name: "lap", min: 50, max: 300, placeholder: _("Automatic") });
  const start = h("input", { type: "number", name: "start", min: 0, max: 99, placeholder: _("Automatic") });
  const build = h("button", { class: "primary", disabled: true }, _("Build the circuit"));
  let [lap] = choices;

  function draw() {
    const clockwise = direction.value === "clockwise";
    const share = start.validity.valid ? Number(start.value) / 100 : 0;
    drawLap(picture, lap.lines, lap.points, { start: share, reversed: clockwise !== lap.clockwise });
    facts.textContent = [lengthOf(lap), clockwise ? ways.clockwise : ways.anticlockwise].filter(Boolean).join(" · ");
  }

  /** @param {Choice} choice */
  function choose(choice) {
    lap = choice;
    // Unlike the value, the default leaves a typed name alone.
    name.defaultValue = lap.name || titleOf(file);
    direction.value = lap.clockwise ? "clockwise" : "anticlockwise";
    start.value = "";
    build.disabled = figure.hidden = fields.hidden = false;
    fill(doubts, ...lap.doubts.map((doubt) => h("p", { class: "notice" }, doubt)));
    draw();
  }

  picture.onclick = ({ clientX, clientY }) => {
    const place = new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM()?.inverse());
    start.value = String(Math.round(100 * shareNearest(lap.points, place)) % 100);
    start.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const mustAsk = readings.length > 1;
  const cards = choices.map((choice, n) =>
    h(
      "label",
      { title: choice.name },
      h("input", {
        type: "radio",
        name: "loop",
        class: "unseen",
        checked: !mustAsk && !n,
        onchange: () => choose(choice),
      }),
      thumbnail(choice.points),
      choice.label,
    ),
  );
  const hint = h("small", {}, _("Tap the lap to move the start line."));
  const figure = h("figure", { hidden: true }, picture, h("figcaption", { class: "row spread" }, facts, hint));
  const fields = h(
    "div",
    { class: "fields", hidden: true, oninput: draw },
    h("label", {}, _("Name"), name),
    h("label", {}, _("Direction"), direction),
    h("label", {}, _("Lap, in cells"), cells),
    h("label", {}, _("Start, in %"), start),
  );
  const dialog = h(
    "dialog",
    { class: "outline", "aria-label": file.name },
    h("h2", { tabindex: -1, autofocus: true }, file.name),
  );
  const cancel = h("button", { type: "button", onclick: () => dialog.close() }, _("Cancel"));
  const form = h(
    "form",
    { class: "stack" },
    choices.length > 1 &&
      h("fieldset", {}, h("legend", {}, questionAbout(readings)), h("div", { class: "laps" }, ...cards)),
    doubts,
    figure,
    fields,
    h("footer", { class: "row spread" }, h("p", { class: "problem", role: "alert" }), cancel, build),
  );
  dialog.append(form);
  document.body.append(dialog);
  dialog.showModal();
  if (!mustAsk) choose(lap);
  new ResizeObserver(draw).observe(picture);

  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(null);
    };
    onSubmit(form, async () => {
      const options = {
        lap: cells.value ? Number(cells.value) : null,
        start: start.value ? Number(start.value) / 100 : null,
      };
      resolve(
        await call("POST", "/api/outlines/fit", {
          points: lap.points,
          name: name.value,
          direction: direction.value,
          ...options,
        }),
      );
      dialog.close();
    });
  });
}
