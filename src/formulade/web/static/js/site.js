/** What any page can ask for with an attribute: the language switch, dates, and buttons that call the server. */
import { createAndOpen, request, startRace } from "./lib/api.js";
import { goTo } from "./lib/busy.js";
import { offerCopying } from "./lib/copying.js";
import { momentInWords, startInWords } from "./lib/dates.js";
import { attempt, confirm, press } from "./lib/dialogs.js";
import { h } from "./lib/dom.js";
import "./lib/forms.js";
import { _, language, locale } from "./lib/i18n.js";
import { introduce, rename } from "./lib/you.js";

/** Fetched first, so that a refusal is shown and not saved as the file. @param {string} url */
async function download(url) {
  const response = await request("GET", url);
  const name = response.headers.get("content-disposition")?.match(/filename="(.+)"/)?.[1];
  h("a", { href: URL.createObjectURL(await response.blob()), download: name }).click();
}

/** @param {DOMStringMap} asks */
async function act(asks) {
  if ("asYou" in asks && !(await introduce())) return;
  if (asks.post) await startRace(asks.post);
  if (asks.download) await download(asks.download);
  if (asks.delete && (await confirm(asks.question ?? "", asks.yes ?? _("Delete")))) {
    await request("DELETE", asks.delete);
    goTo(asks.then);
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button:is([data-post], [data-download], [data-delete])");
  if (button instanceof HTMLElement) press(button, () => act(button.dataset));
});

document.addEventListener("change", async ({ target }) => {
  if (target instanceof HTMLSelectElement && target.matches(".language")) {
    await attempt(() =>
      request("PUT", `/api/language/${target.value}`).then(
        () => goTo(),
        (error) => {
          target.value = language;
          throw error;
        },
      ),
    );
  }
  if (target instanceof HTMLInputElement && target.dataset.upload && target.files?.length) {
    const [url, file] = [target.dataset.upload, target.files[0]];
    await attempt(() => createAndOpen(url, file, _("Reading the file…")));
    target.value = "";
  }
});

offerCopying();
// A link selects itself, ready to be copied.
document.addEventListener(
  "focusin",
  ({ target }) => target instanceof HTMLInputElement && target.readOnly && target.select(),
);

for (const link of document.querySelectorAll(".masthead a:not(.brand)")) {
  const section = link.getAttribute("href");
  if (location.pathname === section) link.ariaCurrent = "page";
  else if (location.pathname.startsWith(`${section}/`)) link.ariaCurrent = "true";
}

const more = document.querySelector(".masthead details");
const closeMore = () => more?.removeAttribute("open");
document.addEventListener(
  "pointerdown",
  ({ target }) => target instanceof Node && !more?.contains(target) && closeMore(),
);
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeMore());

const editName = document.getElementById("edit-name");
editName?.addEventListener("click", () => press(editName, async () => (await rename()) && goTo()));

for (const time of document.querySelectorAll("time")) {
  const { dateTime, dataset } = time;
  time.textContent = dateTime ? startInWords(dateTime, locale) : momentInWords(Number(dataset.seconds), locale);
}

// The back button must not bring back a list, or a race, as it was.
addEventListener("pageshow", (event) => event.persisted && location.reload());
