import { _ } from "../../lib/i18n.js";
import { durationInWords } from "./duration.js";

/** @type {Record<string, (event: RaceEvent) => import("../sentences.js").Sentence>} */
export const ONLINE_SENTENCES = {
  chat: (e) => {
    const spectator = e.who ? _("{who} (watching)", e) : _("A spectator");
    const host = e.who ? _("{who} (host)", e) : _("The host");
    return [`${e.seat !== null ? e.who : e.host ? host : spectator}: ${e.text}`, "chat"];
  },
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
