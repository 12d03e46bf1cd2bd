/** One rule at a time, over the race. The cards are those of the race's page of rules. */
import { request } from "../lib/api.js";
import { fill, h, iconButton } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { race } from "./race-data.js";

/** @type {Document | undefined} */
let book;
/** @type {HTMLSelectElement} */
const topics = h("select", { "aria-label": _("The rules of this race"), onchange: () => turnTo(topics.selectedIndex) });
const sheet = h("div", { id: "rule-sheet", "aria-live": "polite" });
const controls = h(
  "form",
  { method: "dialog", class: "row" },
  iconButton("back", _("Previous rule"), { onclick: () => turnTo(topics.selectedIndex - 1) }),
  topics,
  iconButton("forward", _("Next rule"), { onclick: () => turnTo(topics.selectedIndex + 1) }),
  iconButton("close", _("Close"), { type: "submit", autofocus: true }),
);
const dialog = h(
  "dialog",
  { id: "rule-card", "aria-label": _("The rules of this race"), "aria-describedby": sheet.id },
  controls,
  sheet,
);
dialog.setAttribute("closedby", "any");
document.body.append(dialog);

/** @param {number} index */
function turnTo(index) {
  topics.selectedIndex = (index + topics.length) % topics.length;
  fill(sheet, book?.getElementById(topics.value)?.cloneNode(true));
}

async function fetchBook() {
  const response = await request("GET", race.rules_page ?? `/races/${race.id}/rules`);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const option = (/** @type {Element} */ card) =>
    h("option", { value: card.id }, card.querySelector("h3")?.textContent);
  const chapters = [...page.querySelectorAll(".chapter")].map((chapter) =>
    h(
      "optgroup",
      { label: chapter.querySelector("h2")?.textContent },
      ...[...chapter.querySelectorAll(".rule")].map(option),
    ),
  );
  fill(topics, ...chapters);
  return page;
}

/** @param {string} [topic] */
export async function showRule(topic) {
  book ??= await fetchBook();
  if (topic) topics.value = `rule-${topic}`;
  turnTo(Math.max(topics.selectedIndex, 0));
  if (!dialog.open) dialog.showModal();
}
