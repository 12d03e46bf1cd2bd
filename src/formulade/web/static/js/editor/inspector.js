/** The fields beside the canvas. They write to the work, and `showFields` reads it back. */
import { byId, fill, h, icon, iconButton, input, select } from "../lib/dom.js";
import { faultOf, markField } from "../lib/forms.js";
import { _, ngettext } from "../lib/i18n.js";
import { percent } from "../lib/words.js";
import { put, watchTyping } from "./bench.js";
import { slide } from "./controls.js";
import { cellsOf, data, MOST_CORNERS, reverse, roomiest, tidy } from "./edits.js";
import { wrap } from "./track.js";

/** @typedef {import("./work.js").Work} Work */

const FACES = 20;
const pull = /** @type {HTMLInputElement} */ (document.querySelector("[name=pull]"));

/**
 * Leaves alone a mistake that stands for this same value.
 * @param {Element | null} field @param {string | number} value @param {unknown} [owner] what it is a value of
 */
function show(field, value, owner) {
  const box = /** @type {HTMLInputElement} */ (field);
  const standing = box.dataset.value === `${owner} ${value}` && !box.validity.valid;
  box.dataset.value = `${owner} ${value}`;
  if (!standing) put(box, value);
}

/** So that the fields show the work again, whatever was typed in them. */
export function forgetMistakes() {
  for (const field of document.querySelectorAll("[data-value]")) field.removeAttribute("data-value");
}

/**
 * @template {HTMLInputElement | HTMLSelectElement} Field
 * @param {Work} work @param {Field} field @param {(value: string, gesture: string) => unknown} write
 */
function bind(work, field, write) {
  return watchTyping(work, field, (gesture) => {
    field.setCustomValidity(field.value && !field.value.trim() ? _("A name needs more than spaces.") : "");
    markField(field, faultOf(/** @type {HTMLInputElement} */ (field)));
    if (field.validity.valid) return write(field.value, gesture);
    field.closest(".corner-row, .fields")?.scrollIntoView({ block: "nearest" });
    // 1500 passes through 150, which nobody asked for.
    work.history.cancel(gesture);
    work.show();
    showFields(work);
  });
}

/** @param {Work} work @param {number} index */
function cornerRow(work, index) {
  const thing = { kind: "corner", index };
  /**
   * @param {HTMLInputElement | HTMLSelectElement} box @param {(value: string) => Partial<LayoutCorner>} read
   */
  const field = (box, read) =>
    bind(work, box, (value, gesture) =>
      work.edit(({ corners }) => Object.assign(corners[index], read(value)), gesture),
    );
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
  return h(
    "div",
    { class: "corner-row", role: "group", onfocusin: () => work.choose(thing) },
    field(name, (value) => ({ name: value })),
    // Another number of stops needs another length, so it goes back to the usual one.
    field(stops, (value) => ({ stops: Number(value), cells: undefined })),
    field(cells, (value) => ({ cells: Number(value) })),
    iconButton("trash", _("Remove this corner"), {
      name: "remove",
      onclick: ({ detail }) => detail > 1 || work.remove(thing),
    }),
  );
}

/** @param {Work} work */
export function watchFields(work) {
  /** @param {string} id @param {(layout: Layout, value: string) => unknown} write */
  const field = (id, write) =>
    bind(work, input(id), (value, gesture) => work.edit((layout) => write(layout, value), gesture));
  bind(work, input("name"), (name, gesture) => work.rename(name, gesture));
  field("inside", ({ corners }, side) =>
    Object.assign(corners[work.indexOf("corner") ?? -1] ?? {}, { inside: side || undefined }),
  );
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
    "corner-back": () => work.chosen && slide(work, work.chosen, -1),
    "corner-on": () => work.chosen && slide(work, work.chosen, 1),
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
  show(input("radius"), cells ?? input("radius").max);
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
    const values = { name: corner.name, stops: corner.stops, cells: cellsOf(corner) };
    for (const [name, value] of Object.entries(values)) show(row.querySelector(`[name=${name}]`), value, corner.at);
    row.classList.toggle("chosen", work.indexOf("corner") === index);
    row.setAttribute("aria-label", corner.name);
    row.querySelector("[name=remove]")?.toggleAttribute("disabled", corners.length === 1);
  }
  // These stand outside the list, since a row that opened for them would move the others from under the pointer.
  const chosen = corners[work.indexOf("corner") ?? -1];
  byId("corner-name").textContent = chosen?.name ?? _("Choose a corner");
  for (const id of ["inside", "corner-back", "corner-on"]) input(id).disabled = !chosen;
  show(input("inside"), chosen?.inside ?? "");
  input("add-corner").disabled = corners.length >= MOST_CORNERS;
}

/** @param {Layout["weather"]} weather */
function showWeather({ rain, changeable }) {
  const faces = { rain, changeable: changeable - rain, sun: FACES - changeable };
  const names = { rain: _("Rain"), changeable: _("Changeable"), sun: _("Sun") };
  const bands = /** @type {const} */ (["rain", "changeable", "sun"]).map((sky) => {
    const band = h("span", { class: sky, title: names[sky] }, icon(sky), percent(faces[sky] / FACES));
    band.style.flexGrow = String(faces[sky]);
    return faces[sky] > 0 && band;
  });
  fill(byId("skies"), ...bands);
  for (const [id, roll] of Object.entries({ rain, changeable })) {
    show(input(id), roll);
    input(`${id}-shown`).value = String(roll);
  }
}

/** @param {Work} work */
export function showFields(work) {
  const { layout } = work;
  byId("settings").hidden = !layout;
  show(input("name"), work.name);
  if (!layout) return;
  const values = { lap: layout.lap, "pit-side": layout.pit_side, theme: layout.scenery.theme };
  for (const [id, value] of Object.entries(values)) show(input(id), value);
  byId("drain").hidden = !layout.scenery.water.length;
  showPoint(work, layout);
  showCorners(work, layout);
  showWeather(layout.weather);
}
