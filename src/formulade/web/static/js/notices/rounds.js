/** The page of rounds to share: choosing one, and copying it. */
import { offerCopying } from "../lib/copying.js";
import { byId } from "../lib/dom.js";

const choice = /** @type {HTMLSelectElement} */ (byId("round"));
choice.onchange = () => location.replace(`?round=${choice.value}`);
offerCopying();
