/** Gives a champion's banner the champion's colour. */
import { paint } from "../lib/livery.js";

const crown = document.querySelector(".crown");
if (crown instanceof HTMLElement) paint(crown, crown.dataset.colour ?? "");
