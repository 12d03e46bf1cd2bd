/** The site as an app: its service worker, the offer to install it, and a way in for links. */
import { Refusal } from "./lib/api.js";
import { onSubmit } from "./lib/forms.js";
import { _, language } from "./lib/i18n.js";

// There is none over plain HTTP. Another language makes a new worker, which keeps the offline page in it.
navigator.serviceWorker?.register(`/service-worker.js?language=${language}`).catch(console.warn);

addEventListener("beforeinstallprompt", (/** @type {any} */ offer) => {
  const button = document.getElementById("install");
  if (!button) return;
  button.hidden = false;
  button.onclick = () => {
    button.hidden = true;
    offer.prompt();
  };
});

// An app has no address bar, and on an iPhone it shares neither links nor cookies with Safari.
const form = document.getElementById("open-link");
if (form instanceof HTMLFormElement && location.pathname === "/" && matchMedia("(display-mode: standalone)").matches) {
  form.hidden = false;
  onSubmit(form, () => {
    const link = new URL(String(new FormData(form).get("link")));
    if (link.origin !== location.origin) throw new Refusal(_("That link is for another site."), 422, { field: "link" });
    location.assign(link);
  });
}
