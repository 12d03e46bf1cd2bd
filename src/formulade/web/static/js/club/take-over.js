/** Arriving by a seat's link, whose secret is after the #. */
import { call } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";

onSubmit(byId("take-over"), async () => {
  const route = `/api${location.pathname.replace(/seat$/, "take-over")}`;
  location.replace((await call("POST", route, { secret: location.hash.slice(1) })).url);
});
