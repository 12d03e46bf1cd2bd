/** Shows a championship's page afresh when someone else changes it: a guest joins, or a round starts or ends. */
import { call } from "../lib/api.js";
import { embedded } from "../lib/dom.js";

const LOOK_MS = 5000;

/** @type {{ id: string, revision: number }} */
const { id, revision } = embedded("data");

const busy = () => document.hidden || document.querySelector("dialog[open], [aria-busy], input:not([readonly]):focus");
/** A press may be on its way to another page, which a reload would cancel. */
let pressed = 0;
addEventListener("click", () => {
  pressed = Date.now();
});

setInterval(async () => {
  if (busy()) return;
  const latest = await call("GET", `/api/seasons/${id}/revision`).catch(() => ({ revision }));
  if (latest.revision !== revision && !busy() && Date.now() - pressed > LOOK_MS) location.reload();
}, LOOK_MS);
