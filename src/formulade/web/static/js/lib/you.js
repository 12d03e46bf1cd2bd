/** The name and colour of whoever is at this browser. They are asked for once, when something first needs them. */
import { request } from "./api.js";
import { embedded } from "./dom.js";
import { preference } from "./preferences.js";

/** @typedef {{ name: string, colour: string }} You */

/** @type {You | null} */
let known = embedded("you");

/** Null until they have given a name. */
export const you = () => known;

/** For a field that asks for their name. A spectator has only the one that they last chatted under. */
export const offeredName = () => known?.name ?? preference("name", "");

/** Asks for a name and a colour, unless they are known. Null if the question is waved away. */
export async function introduce() {
  known ??= await (await import("../you/dialog.js")).askName();
  return known;
}

/** Null if nothing was changed. */
export const rename = async () => (known ? (await import("../you/dialog.js")).editName(known, false) : introduce());

/** A newcomer has typed their own name into some other form, so they need not be asked. @param {string} name @param {string} [colour] */
export async function adopt(name, colour) {
  if (known) return;
  try {
    await request("PUT", "/api/me", { name, colour });
    known = { name, colour: colour ?? "" };
  } catch {
    // What they came to do matters more. They are asked another time.
  }
}
