import { isHarm } from "./timetable.js";

/** The tests that a line tells of, if they did no harm. @param {RaceEvent} [event] */
function harmlessIn(event) {
  if (event?.type === "harmless") return event;
  if (event?.type !== "test" || isHarm(event)) return null;
  return { test: event.test, rolls: [{ car: event.car, roll: event.roll }] };
}

/** Harmless tests of one kind that follow one another become one event. @param {RaceEvent[]} events each a line */
export function folded(events) {
  /** @type {RaceEvent[]} */
  const lines = [];
  for (const event of events) {
    const [before, now] = [harmlessIn(lines.at(-1)), harmlessIn(event)];
    if (before && before.test === now?.test)
      lines[lines.length - 1] = { type: "harmless", test: now.test, rolls: [...before.rolls, ...now.rolls] };
    else lines.push(event);
  }
  return lines;
}
