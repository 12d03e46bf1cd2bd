import { _ } from "../../lib/i18n.js";
import { durationInWords } from "./duration.js";

/** @param {EventOf<"chat">} chat */
export function chatInWords(chat) {
  const spectator = chat.who ? _("{who} (watching)", chat) : _("A spectator");
  const host = chat.who ? _("{who} (host)", chat) : _("The host");
  return `${chat.seat !== null ? chat.who : chat.host ? host : spectator}: ${chat.text}`;
}

/** @type {import("../sentences.js").Sentences} */
export const ONLINE_SENTENCES = {
  chat: (e) => [chatInWords(e), "chat"],
  timeout: (e) => [
    e.whole_lap
      ? _("{name} is out of time, so a bot finishes the qualifying lap.", e)
      : _("{name} is out of time, so a bot plays cautiously.", e),
    "big-news",
  ],
  pause: (e) => [e.on ? _("The host has paused the race") : _("The race goes on."), "big-news"],
  rewind: (e) => [_("The race goes back to {name}’s turn in round {round}.", e), "big-news"],
  clock: ({ seconds }) => [
    seconds
      ? _("Each turn now has {time}.", { time: durationInWords(1000 * seconds) })
      : _("There is no turn clock any more."),
    "big-news",
  ],
  seat_freed: (e) => [_("The host has freed {name}’s seat.", e), "news"],
  seat_left: (e) => [_("{name}’s driver has left the seat.", e), "news"],
  seat_taken: (e) => [_("Someone has taken the wheel as {name}.", e), "news"],
  declined: () => [_("The proposal was refused."), "big-news"],
  since: () => [_("Since you left"), "heading"],
};
