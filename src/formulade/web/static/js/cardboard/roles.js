/** Which cars a screen is for. One phone, a device that goes round, and any mix of them are all the same page. */

/** Whether this screen plays a seat: its own, and for a host each that nobody has taken. @param {CardboardView} view @param {number} seat */
export const plays = ({ mine, host, taken }, seat) => mine.includes(seat) || (host && !taken.includes(seat));

/** @param {CardboardView} view */
export const played = (view) => view.order.filter((seat) => plays(view, seat));

/** @param {TableQuestion} awaited */
export const isForHost = ({ kind, purpose }) => kind === "start" || purpose === "forecast";

/** Whether the table waits for this screen. @param {CardboardView} view */
export function isAsked(view) {
  const { awaited, host } = view;
  return awaited !== null && (isForHost(awaited) ? host : plays(view, awaited.seat));
}

/** The cars yet to play after the present one, this round and then the next. @param {CardboardView} view */
export function toCome({ order, cars, turn, awaited }) {
  // A test interrupts the driver whose turn it is, who is then still to come.
  const interrupted = awaited?.outcomes.includes("pass");
  const racing = order.filter((seat) => cars[seat].status === "racing");
  return [...racing.filter((seat) => !cars[seat].played && (seat !== turn || interrupted)), ...racing];
}

/** The car whose gauges are shown: the one that is asked, or else this screen's next to play. @param {CardboardView} view */
export function inFocus(view) {
  const asked = view.awaited?.seat ?? view.order[0];
  if (view.stage === "grid" && view.awaited?.purpose !== "grid") return view.mine[0] ?? asked;
  return [asked, ...toCome(view), ...view.order].find((seat) => plays(view, seat)) ?? asked;
}

/** The car whose move this screen would report on: the last of its own to have moved. @param {CardboardView} view */
export function lastMoved(view) {
  const rolled = view.log.flatMap(({ action, undone }) =>
    action.type === "roll" && !undone && ["gear", "start"].includes(action.purpose) ? [action.seat] : [],
  );
  const recent = [view.last_mover, ...rolled.reverse(), ...view.order];
  return recent.find((seat) => seat !== null && plays(view, seat) && view.cars[seat].move) ?? null;
}

/** It changes whenever a tap in the same place would mean something else. @param {CardboardView} view */
export const questionOf = ({ awaited, round }) =>
  [round, awaited?.kind, awaited?.seat, awaited?.purpose, awaited?.then.length].join();

/** The leader's lap. @param {CardboardView} view */
export const lapOfRace = ({ cars, laps }) => Math.min(Math.max(...cars.map(({ lap }) => lap)), laps);
