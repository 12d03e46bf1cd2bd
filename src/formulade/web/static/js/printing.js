// Keeps the print page's map and sheet count in step with its choices.
import { messageOf, request } from "./lib/api.js";
import { byId, fill, h } from "./lib/dom.js";

const form = /** @type {HTMLFormElement} */ (byId("choices"));
let latest = 0;

async function refresh() {
  if (!form.reportValidity()) return;
  const mine = ++latest;
  const query = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  try {
    const html = await (await request("GET", `?${query}`)).text();
    if (mine !== latest) return;
    const fresh = new DOMParser().parseFromString(html, "text/html");
    for (const id of ["summary", "map", "rules"])
      byId(id).replaceChildren(...(fresh.getElementById(id)?.children ?? []));
    byId("download").toggleAttribute("disabled", Boolean(fresh.querySelector("#download:disabled")));
    history.replaceState(null, "", `?${query}`);
  } catch (error) {
    fill(byId("summary"), h("p", { class: "problem" }, messageOf(error)));
  }
}

form.addEventListener("change", refresh);
