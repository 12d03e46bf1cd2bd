/** The owner's choice of one more co-organiser. */
import { request } from "../lib/api.js";
import { goTo } from "../lib/busy.js";
import { byId, embedded } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";

const choice = /** @type {HTMLSelectElement} */ (byId("candidate"));

onSubmit(byId("add-organiser"), async () => {
  const { among } = choice.selectedOptions[0].dataset;
  await request("POST", `/api/seasons/${embedded("data").id}/organisers`, { name: choice.value, among });
  goTo();
});
