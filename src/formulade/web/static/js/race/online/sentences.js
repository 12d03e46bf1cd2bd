import { _ } from "../../lib/i18n.js";

/** @type {Record<string, (event: RaceEvent) => import("../sentences.js").Sentence>} */
export const ONLINE_SENTENCES = {
  chat: (e) => {
    const spectator = e.who ? _("{who} (watching)", e) : _("A spectator");
    return [`${e.seat === null ? spectator : e.who}: ${e.text}`, "chat"];
  },
  timeout: (e) => [
    e.whole_lap
      ? _("{name} is out of time, so a bot finishes the qualifying lap.", e)
      : _("{name} is out of time, so a bot plays cautiously.", e),
    "big-news",
  ],
  pause: (e) => [e.on ? _("The host has paused the race") : _("The race goes on."), "big-news"],
  rewind: (e) => [_("The host rewinds to {name}’s turn in round {round}.", e), "big-news"],
  since: () => [_("Since you left"), "heading"],
};
