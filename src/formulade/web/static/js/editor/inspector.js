/** The fields beside the canvas. They write to the work, and `showFields` reads it back. */
import { byId, fill, h, icon, iconButton, select } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { cellsOf, data, MOST_CORNERS, reverse, roomiest, tidy } from "./edits.js";
import { slide } from "./hands.js";
import { input } from "./tracing.js";
import { wrap } from "./track.js";

/** @typedef {import("./work.js").Work} Work */

const FACES = 20;
const pull = /** @type {HTMLInputElement} */ (document.querySelector("[name=pull]"));

/** Leaves alone what is being typed. @param {Element | null} field @param {string | number} value */
function put(field, value) {
  const box = /** @type {HTMLInputElement} */ (field);
  if (box.dataset.typing === undefined && box.value !== String(value)) box.value = String(value);
}

/**
 * @template {HTMLInputElement | HTMLSelectElement} Field
 * @param {Work} work @param {Field} field @param {(layout: Layout, value: string) => unknown} write
 */
function bind(work, field, write) {
  let gesture = "";
  field.addEventListener("input", (event) => {
    gesture ||= `field ${event.timeStamp}`;
    field.dataset.typing = "";
    if (field.checkValidity()) work.edit((layout) => write(layout, field.value), gesture);
  });
  field.addEventListener("change", () => {
    gesture = "";
    delete field.dataset.typing;
    work.tell();
  });
  return field;
}

/** @param {Work} work @param {number} index */
function cornerRow(work, index) {
  const thing = { kind: "corner", index };
  /**
   * @param {HTMLInputElement | HTMLSelectElement} box @param {(value: string) => Partial<LayoutCorner>} read
   */
  const field = (box, read) => bind(work, box, ({ corners }, value) => Object.assign(corners[index], read(value)));
  const name = h("input", { name: "name", maxlength: 40, required: true, "aria-label": _("Name") });
  const counts = ["1", "2", "3"].map((n) => /** @type {[string, string]} */ ([n, n]));
  const stops = select(counts, "", { name: "stops", "aria-label": _("Stops") });
  const cells = h("input", {
    name: "cells",
    type: "number",
    min: 3,
    max: 30,
    required: true,
    "aria-label": _("Cells"),
  });
  /** @type {[string, string][]} */
  const sides = [
    ["", _("Inside: as it turns")],
    ["left", _("Inside: left")],
    ["right", _("Inside: right")],
  ];
  const inside = select(sides, "", { name: "inside", "aria-label": _("Inside of the corner") });
  return h(
    "div",
    { class: "corner-row", role: "group", onfocusin: () => work.choose(thing) },
    field(name, (value) => ({ name: value })),
    // Another number of stops needs another length, so it goes back to the usual one.
    field(stops, (value) => ({ stops: Number(value), cells: undefined })),
    field(cells, (value) => ({ cells: Number(value) })),
    iconButton("trash", _("Remove this corner"), { name: "remove", onclick: () => work.remove(thing) }),
    h(
      "div",
      { class: "stepper" },
      field(inside, (value) => ({ inside: value || undefined })),
      iconButton("back", _("Move the corner back"), { onclick: () => slide(work, thing, -1) }),
      iconButton("forward", _("Move the corner on"), { onclick: () => slide(work, thing, 1) }),
    ),
  );
}

/** @param {Work} work */
export function watchFields(work) {
  /** @param {string} id @param {(layout: Layout, value: string) => unknown} write */
  const field = (id, write) => bind(work, input(id), write);
  field("name", (layout, name) => Object.assign(layout, { name }));
  field("lap", (layout, lap) => Object.assign(layout, { lap: Number(lap) }));
  field("pit-side", (layout, side) => Object.assign(layout, { pit_side: side }));
  field("theme", ({ scenery }, theme) => Object.assign(scenery, { theme }));
  field("rain", ({ weather }, roll) => {
    weather.rain = Number(roll);
    weather.changeable = Math.max(weather.changeable, weather.rain);
  });
  field("changeable", ({ weather }, roll) => {
    weather.changeable = Number(roll);
    weather.rain = Math.min(weather.changeable, weather.rain);
  });
  field("radius", ({ points }, cells) => {
    const point = points[work.indexOf("point") ?? -1];
    if (cells === input("radius").max) point?.splice(2);
    else if (work.track) point?.splice(2, 1, Math.max(tidy(Number(cells) * work.track.cell), 0.1));
  });

  pull.onchange = () => {
    work.pull = pull.checked;
  };

  const step = (/** @type {number} */ by) => {
    const index = wrap((work.indexOf("point") ?? (by > 0 ? -1 : 0)) + by, work.layout?.points.length ?? 1);
    work.choose({ kind: "point", index });
  };
  const clicks = {
    "previous-point": () => step(-1),
    "next-point": () => step(1),
    "add-point": () => work.addPoint(work.indexOf("point") ?? 0),
    "remove-point": () => work.remove(work.chosen),
    "add-corner": () => work.layout && work.steady && work.addCorner(roomiest(work.layout, work.steady)),
    "line-back": () => slide(work, { kind: "line", index: 0 }, -1),
    "line-on": () => slide(work, { kind: "line", index: 0 }, 1),
    reverse: () => work.edit((layout) => work.steady && reverse(layout, work.steady)),
    drain: () => work.edit(({ scenery }) => scenery.water.splice(0)),
  };
  for (const [id, click] of Object.entries(clicks)) byId(id).onclick = click;
}

/** @param {Work} work @param {Layout} layout */
function showPoint(work, { points }) {
  const index = work.indexOf("point");
  byId("point-name").textContent = index === null ? _("Choose a point") : _("Point {n}", { n: index });
  input("add-point").disabled = index === null || points.length >= data.most_points;
  input("remove-point").disabled = index === null || points.length <= 3;
  pull.checked = work.pulling;
  input("radius").disabled = index === null;
  const radius = points[index ?? -1]?.[2];
  const cells = radius && work.track ? tidy(radius / work.track.cell) : null;
  put(input("radius"), cells ?? input("radius").max);
  input("radius-shown").value =
    index === null ? "" : cells ? ngettext("{n} cell", "{n} cells", cells) : _("As wide as fits");
}

/** @param {Work} work @param {Layout} layout */
function showCorners(work, { corners }) {
  const list = byId("corners");
  while (list.children.length > corners.length) list.lastElementChild?.remove();
  while (list.children.length < corners.length) list.append(cornerRow(work, list.children.length));
  for (const [index, corner] of corners.entries()) {
    const row = list.children[index];
    const values = { name: corner.name, stops: corner.stops, cells: cellsOf(corner), inside: corner.inside ?? "" };
    for (const [name, value] of Object.entries(values)) put(row.querySelector(`[name=${name}]`), value);
    row.classList.toggle("chosen", work.indexOf("corner") === index);
    row.setAttribute("aria-label", corner.name);
    row.querySelector("[name=remove]")?.toggleAttribute("disabled", corners.length === 1);
  }
  input("add-corner").disabled = corners.length >= MOST_CORNERS;
}

/** @param {Layout["weather"]} weather */
function showWeather({ rain, changeable }) {
  const faces = { rain, changeable: changeable - rain, sun: FACES - changeable };
  const names = { rain: _("Rain"), changeable: _("Changeable"), sun: _("Sun") };
  const bands = /** @type {const} */ (["rain", "changeable", "sun"]).map((sky) => {
    const band = h("span", { class: sky, title: names[sky] }, icon(sky), `${(100 * faces[sky]) / FACES}%`);
    band.style.flexGrow = String(faces[sky]);
    return faces[sky] > 0 && band;
  });
  fill(byId("skies"), ...bands);
  for (const [id, roll] of Object.entries({ rain, changeable })) {
    put(input(id), roll);
    input(`${id}-shown`).value = String(roll);
  }
}

/** @param {Work} work */
export function showFields(work) {
  const { layout } = work;
  byId("settings").hidden = !layout;
  if (!layout) return;
  const values = { name: layout.name, lap: layout.lap, "pit-side": layout.pit_side, theme: layout.scenery.theme };
  for (const [id, value] of Object.entries(values)) put(input(id), value);
  byId("drain").hidden = !layout.scenery.water.length;
  showPoint(work, layout);
  showCorners(work, layout);
  showWeather(layout.weather);
}
