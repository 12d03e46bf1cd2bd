/** How this person hears that they are needed: the choices in a race's lobby and in its menu. */
import { embedded } from "../lib/dom.js";
import { reportAttention } from "./in-view.js";
import { offerMention } from "./mention.js";
import { offerNotifications } from "./switch.js";

const { id, view } = embedded("data");

// Nobody drives from a television, and everyone can read it.
offerNotifications(view === "tv" ? () => {} : reportAttention(id));
if (view !== "tv") offerMention(id);
