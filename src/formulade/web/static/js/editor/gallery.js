/** The gallery takes a file, picked or dropped, and lists the drafts in this browser. */
import { messageOf } from "../lib/api.js";
import { goTo } from "../lib/busy.js";
import { boxAround } from "../lib/camera.js";
import { confirm } from "../lib/dialogs.js";
import { byId, fill, h, icon, iconButton, input, svg } from "../lib/dom.js";
import { _, language } from "../lib/i18n.js";
import { bringIn, watchDrops } from "./files.js";
import { allUnsaved } from "./unsaved.js";

const picker = input("file");

/** @param {File | undefined} file */
async function open(file) {
  if (!file || picker.disabled) return;
  picker.disabled = true;
  byId("refusal").textContent = "";
  byId("progress").textContent = _("Reading the file…");
  try {
    const url = await bringIn(file);
    if (url) goTo(url);
  } catch (error) {
    byId("refusal").textContent = `${file.name}: ${messageOf(error)}`;
  }
  byId("progress").textContent = picker.value = "";
  picker.disabled = false;
}

/** @param {number[][]} points @param {boolean} closed */
function thumbnail(points, closed) {
  if (!points.length) return svg("svg");
  const box = boxAround(points, 0);
  const { left, top, right, bottom } = boxAround(points, Math.max(box.right - box.left, box.bottom - box.top, 1) / 10);
  const line = svg(closed ? "polygon" : "polyline", { points: points.map(([x, y]) => `${x},${y}`).join(" ") });
  return svg("svg", { viewBox: `${left} ${top} ${right - left} ${bottom - top}` }, line);
}

/** @param {import("./unsaved.js").Unsaved} unsaved */
function draftCard(unsaved) {
  const { source, layout, strokes, name, time } = /** @type {UnsavedWork} */ (unsaved.content);
  const saved = document.querySelector(`[data-circuit="${CSS.escape(source)}"] h3`)?.textContent;
  // It outlasts the circuit that it began from.
  const href = `/circuits/${saved ? `${source}/edit` : "new"}?draft=${encodeURIComponent(unsaved.id)}`;
  const title = layout?.name ?? name ?? saved ?? _("My circuit");
  const when = time && new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  async function forget() {
    if (await confirm(_("Delete the draft of {name}?", { name: title }), _("Delete"))) unsaved.keep(null);
    showDrafts();
  }
  return h(
    "li",
    { class: "card" },
    h(
      "span",
      { class: "thumbnail", "aria-hidden": "true" },
      thumbnail(layout?.points ?? strokes?.flat() ?? [], !!layout),
    ),
    h("h3", {}, h("a", { href }, title)),
    h("small", {}, when || _("Not saved")),
    h(
      "div",
      { class: "actions" },
      h("a", { class: "button", href, "aria-label": `${_("Edit")}: ${title}` }, icon("pencil"), _("Edit")),
      iconButton("trash", `${_("Delete")}: ${title}`, { onclick: forget }),
    ),
  );
}

function showDrafts() {
  const cards = allUnsaved().map(draftCard);
  fill(byId("draft-cards"), ...cards);
  byId("drafts").hidden = !cards.length;
}

picker.onchange = () => open(picker.files?.[0]);
watchDrops(open);
addEventListener("storage", showDrafts);
showDrafts();
