/** A driver's Discord or Slack id, offered if the race is posted there. */
import { call, request } from "../lib/api.js";
import { byId, fill } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { _ } from "../lib/i18n.js";
import { prefer, preference } from "../lib/preferences.js";

const SERVICES = {
  discord: [
    _("Mention me on Discord"),
    _("Your Discord user ID"),
    _("In Discord’s settings, turn on Developer Mode. Then open your own profile and choose Copy User ID."),
  ],
  slack: [
    _("Mention me on Slack"),
    _("Your Slack member ID"),
    _("In Slack, open your own profile, then the three dots, and choose Copy member ID."),
  ],
};

/** @param {string} race */
export function offerMention(race) {
  const [address, box, form] = [`/api/races/${race}/mention`, byId("mentioning"), byId("mention")];
  const field = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  let remembered = "";
  /** @param {string} id */
  const say = (id) =>
    fill(byId("mention-state"), id && _("You are mentioned when you are needed. To stop, empty the field and save."));

  async function look() {
    /** @type {{ id: string, format: keyof typeof SERVICES | null }} */
    const { id, format } = await call("GET", address);
    box.hidden = !format;
    if (!format || remembered === `mention.${format}`) return;
    remembered = `mention.${format}`;
    box.querySelectorAll("summary, label span, .hint").forEach((part, n) => {
      fill(part, SERVICES[format][n]);
    });
    // It is given race by race, but need be typed only once.
    field.value = id || preference(remembered, "");
    say(id);
  }

  onSubmit(form, async () => {
    const id = field.value.trim();
    await request("PUT", address, { id });
    prefer(remembered, id || null);
    if (id) say(id);
    else fill(byId("mention-state"), _("You are not mentioned."));
  });
  // Asked for each time that it comes into sight, as the host may connect a webhook at any time.
  new IntersectionObserver((seen) => seen.at(-1)?.isIntersecting && look().catch(console.warn)).observe(byId("notify"));
  // In the lobby, a visitor becomes a driver without leaving the page.
  const seats = document.getElementById("seats");
  if (seats) new MutationObserver(() => box.hidden && look().catch(console.warn)).observe(seats, { childList: true });
}
