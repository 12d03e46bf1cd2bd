/** Opens a results sheet, shows what was read from it, and only then saves it as a championship. */
import { call, createAndOpen, Refusal } from "../lib/api.js";
import { confirm } from "../lib/dialogs.js";
import { byId, fill, h } from "../lib/dom.js";
import { clearProblems, onSubmit, showProblem } from "../lib/forms.js";
import { _ } from "../lib/i18n.js";
import { input, offerCommonPoints } from "./fields.js";

/** @typedef {{ years: string[], own_points?: boolean, points?: string, again?: boolean, html?: string }} Preview */

const dialog = /** @type {HTMLDialogElement} */ (byId("sheet-dialog"));
const form = /** @type {HTMLFormElement} */ (byId("import"));
const [picker, name, year, own, points, save] = ["sheet", "name", "year", "own-points", "points", "save"].map(input);
const counting = ["best", "pole-points", "sprint-points"].map(input);
const [preview, ownField, yearField] = ["preview", "own-field", "year-field"].map(byId);

let file = new Blob();
let stem = "";
let again = false;
let latest = 0;

function choices() {
  return new URLSearchParams({
    ...(year.value && { year: year.value }),
    ...(!own.checked && { points: points.value }),
    ...Object.fromEntries(counting.filter(({ value }) => value).map(({ name, value }) => [name, value])),
  });
}

/** @param {Preview} read */
function show(read) {
  if (read.years.length > 1 && yearField.hidden) {
    const options = [["", _("Choose…")], ...read.years.map((each) => [each, each]), ["all", _("All of them as one")]];
    fill(year, ...options.map(([value, label]) => h("option", { value }, label)));
    yearField.hidden = false;
  }
  if (!read.html) {
    fill(byId("reading"), _("This file holds several seasons. Choose the one to bring in."));
    year.focus();
    return;
  }
  if (own.checked) {
    ownField.hidden = !read.own_points;
    points.value = read.points ?? "";
    offerCommonPoints();
  }
  again = Boolean(read.again);
  fill(preview, ...new DOMParser().parseFromString(read.html, "text/html").body.children);
  save.disabled = false;
}

async function refresh() {
  const turn = ++latest;
  save.disabled = preview.inert = true;
  clearProblems(form);
  fill(byId("reading"), _("Reading the sheet…"));
  const read = await call("POST", `/api/seasons/sheet/preview?${choices()}`, file).catch((error) => error);
  if (turn !== latest) return;
  preview.inert = false;
  fill(preview);
  fill(byId("reading"));
  if (read instanceof Error) {
    if (read instanceof Refusal && read.field === own.name) ownField.hidden = false;
    showProblem(form, read);
  } else show(read);
  byId("points-fields").hidden = own.checked && (!ownField.hidden || save.disabled);
}

picker.onchange = async () => {
  const chosen = picker.files?.[0];
  if (!chosen) return;
  // A copy, since a browser won't read a file again once it has been changed on disk.
  file = chosen.size > 1e7 ? chosen : new Blob([await chosen.arrayBuffer()]);
  picker.value = "";
  form.reset();
  byId("more-points").removeAttribute("open");
  name.value = stem = chosen.name
    .replace(/^formulade-|\.\w+$/g, "")
    .replaceAll("_", " ")
    .slice(0, 170);
  own.checked = ownField.hidden = yearField.hidden = byId("points-fields").hidden = true;
  fill(year);
  fill(preview);
  fill(byId("sheet-file"), chosen.name);
  dialog.showModal();
  refresh();
};

form.addEventListener("change", ({ target }) => {
  if (target === name) return;
  if (target === year && (name.value === stem || name.value === name.dataset.offered))
    name.value = name.dataset.offered = year.value === "all" ? stem : `${stem} ${year.value}`.trim();
  if (target instanceof Node && byId("points-fields").contains(target)) own.checked = false;
  refresh();
});
byId("cancel").onclick = () => dialog.close();

onSubmit(form, async () => {
  if (again && !(await confirm(_("Save these results a second time?"), _("Save a second copy")))) return;
  const query = `${choices()}&${new URLSearchParams({ name: name.value, again: String(again) })}`;
  await createAndOpen(`/api/seasons/sheet?${query}`, file).catch((error) => {
    // The same results were saved meanwhile, on another device.
    if (error instanceof Refusal && error.status === 409) return refresh();
    throw error;
  });
});
