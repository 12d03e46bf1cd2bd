/** The page of rounds to share: choosing one. */
import { byId } from "../lib/dom.js";

const choice = /** @type {HTMLSelectElement} */ (byId("round"));
choice.onchange = () => location.replace(`?round=${choice.value}`);
