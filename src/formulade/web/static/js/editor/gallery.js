/** The gallery takes files, picked or dropped, and lists the drafts in this browser. */
import { messageOf } from "../lib/api.js";
import { goTo } from "../lib/busy.js";
import { boxAround } from "../lib/camera.js";
import { confirm } from "../lib/dialogs.js";
import { byId, fill, h, icon, iconButton, input, svg } from "../lib/dom.js";
import { _, locale } from "../lib/i18n.js";
import { bringIn, watchDrops } from "./files.js";
import { isPicture } from "./pictures.js";
import { allUnsaved } from "./unsaved.js";

const picker = input("file");

/** Without its folder, its ending or its capitals, which all change on the way. @param {string} path */
const stem = (path) => path.replace(/^.*[\\/]|\.[^.]*$/g, "").toLowerCase();

/** Several files are GP Online's boards, and the pictures that they name. @param {File[]} files */
async function open(...files) {
  if (!files.length || picker.disabled) return;
  const [boards, pictures] = [files.filter(({ name }) => /\.dat$/i.test(name)), files.filter(isPicture)];
  if (files.length > 1 && (!boards.length || boards.length + pictures.length < files.length)) {
    byId("refusal").textContent = _("Open one file at a time, or GP Online’s boards together with their pictures.");
    picker.value = "";
    return;
  }
  const unused = new Set(files.length > 1 ? pictures : []);
  /** @param {string} named */
  function pictureFor(named) {
    const found = files.length === 2 ? pictures[0] : pictures.find(({ name }) => stem(name) === stem(named));
    if (found) unused.delete(found);
    return found;
  }
  picker.disabled = true;
  byId("refusal").textContent = "";
  const [urls, refusals] = /** @type {string[][]} */ ([[], []]);
  for (const file of files.length > 1 ? boards : files) {
    byId("progress").textContent =
      boards.length > 1 ? _("Reading {name}…", { name: file.name }) : _("Reading the file…");
    try {
      const url = await bringIn(file, pictureFor);
      if (url) urls.push(url);
    } catch (error) {
      refusals.push(`${file.name}${_(":")} ${messageOf(error)}`);
    }
  }
  if (urls.length) refusals.push(...[...unused].map(({ name }) => _("No board names the picture {name}.", { name })));
  byId("refusal").textContent = refusals.join("\n");
  if (urls.length && !refusals.length) goTo(boards.length > 1 ? undefined : urls[0]);
  else if (urls.length)
    byId("refusal").append("\n", h("a", { href: "/circuits" }, _("Show the boards that were read")));
  byId("progress").textContent = picker.value = "";
  picker.disabled = false;
}

/** @param {number[][]} points @param {"polygon" | "polyline" | "dots"} shape */
function thumbnail(points, shape) {
  if (!points.length) return svg("svg");
  const box = boxAround(points, 0);
  const { left, top, right, bottom } = boxAround(points, Math.max(box.right - box.left, box.bottom - box.top, 1) / 10);
  const pairs = points.map(([x, y]) => `${x},${y}`);
  const line =
    shape === "dots" ? svg("path", { d: `M${pairs.join("h0M")}h0` }) : svg(shape, { points: pairs.join(" ") });
  return svg("svg", { viewBox: `${left} ${top} ${right - left} ${bottom - top}` }, line);
}

/** @param {import("./unsaved.js").Unsaved} unsaved */
function draftCard(unsaved) {
  const { source, layout, graph, strokes, name, time } = /** @type {UnsavedWork} */ (unsaved.content);
  const saved = document.querySelector(`[data-circuit="${CSS.escape(source.split("/")[0])}"] h3`)?.textContent;
  // It outlasts the circuit that it began from.
  const [itsOwn, blank] = graph ? [source, "new/cells"] : [`${source}/edit`, "new"];
  const href = `/circuits/${saved ? itsOwn : blank}?draft=${encodeURIComponent(unsaved.id)}`;
  const title = (layout ?? graph)?.name ?? name ?? saved ?? _("My circuit");
  const when = time && new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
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
      graph
        ? thumbnail(
            (graph.cells ?? []).map(({ centre }) => centre),
            "dots",
          )
        : thumbnail(layout?.points ?? strokes?.flat() ?? [], layout ? "polygon" : "polyline"),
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

picker.onchange = () => open(...(picker.files ?? []));
watchDrops(open, true);
addEventListener("storage", showDrafts);
showDrafts();
