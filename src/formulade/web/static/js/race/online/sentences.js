import { clockInWords, returnInWords } from "../../clock/words.js";
import { _ } from "../../lib/i18n.js";

/** @param {EventOf<"chat">} chat */
export function chatInWords(chat) {
  const spectator = chat.who ? _("{who} (watching)", chat) : _("A spectator");
  const host = chat.who ? _("{who} (host)", chat) : _("The host");
  return `${chat.seat !== null ? chat.who : chat.host ? host : spectator}${_(":")} ${chat.text}`;
}

/** @type {import("../sentences.js").Sentences} */
export const ONLINE_SENTENCES = {
  chat: (e) => [chatInWords(e), "chat"],
  timeout: (e) => [
    e.whole_lap
      ? _("{name} is out of time, so a stand-in finishes the qualifying lap.", e)
      : _("{name} is out of time, so a stand-in plays the turn.", e),
    "big-news",
  ],
  pause: (e) => [e.on ? _("The host has paused the race") : _("The race goes on."), "big-news"],
  rewind: (e) => [_("The race goes back to {name}’s turn in round {round}.", e), "big-news"],
  clock: ({ seconds, round_clock }) => [
    _("The clock has changed: {clock}.", { clock: clockInWords({ turn_seconds: seconds, round_clock }) }),
    "big-news",
  ],
  away: (e) => [
    _("{name} is away until {day}, and has left a stand-in.", { ...e, day: returnInWords(e.until) }),
    "news",
  ],
  back: (e) => [_("{name} is back.", e), "news"],
  seat_freed: (e) => [_("The host has freed {name}’s seat.", e), "news"],
  seat_left: (e) => [_("{name}’s driver has left the seat.", e), "news"],
  seat_taken: (e) => [_("Someone has taken the wheel as {name}.", e), "news"],
  declined: () => [_("The proposal was refused."), "big-news"],
  since: () => [_("Since you left"), "heading"],
};
