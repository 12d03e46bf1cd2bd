/** Which rule card stands behind each kind of commentary line. */

/** @param {EventOf<"move">} event */
function ruleOfMove({ redlined, blocked, short, overshoot, cause }) {
  if (blocked && short) return "blocking";
  if (overshoot) return "overshoot";
  if (redlined) return "redline";
  if (short) return "braking";
  return cause === "tow" ? "slipstream" : "weather";
}

/** @param {EventOf<"test" | "tests" | "harmless">} event */
const ruleOfTest = ({ test }) => (test === "engine" ? "engine-test" : test);

/** @param {EventOf<"out">} event */
function ruleOfOut({ reason, corner }) {
  if (corner) return "overshoot";
  if (reason === "rear_end" || reason === "blocked") return "blocking";
  return ["chassis", "engine", "suspension", "pool"].includes(reason) ? reason : "out";
}

/** @type {{ [Type in RaceEvent["type"]]?: string | ((event: EventOf<Type>) => string) }} */
const RULES = {
  move: ruleOfMove,
  test: ruleOfTest,
  tests: ruleOfTest,
  harmless: ruleOfTest,
  overtake: "order",
  lead: "order",
  out: ruleOfOut,
  forgiven: "out",
  qualifying_lap: "qualifying",
  lap_time: "qualifying",
  grid_roll: "grid",
  grid: "grid",
  forecast: "weather",
  weather: "weather",
  weather_due: "weather",
  built: "build",
  build: "build",
  tyres: "compounds",
  lights: "start",
  start: "start",
  round: "order",
  gear: "skipping",
  roll: ({ cells, roll }) => (cells < roll ? "compounds" : "gears"),
  stop: "corners",
  spin: "spin",
  tow: "slipstream",
  tow_declined: "slipstream",
  pit: "pits",
  pit_roll: "pits",
  lap: "finish",
  finish: "finish",
  flag: "finish",
  take_back: "table",
  driver: "table",
  chat: "table",
  timeout: "table",
  pause: "table",
  rewind: "table",
  clock: "table",
  seat_freed: "table",
  seat_left: "table",
  seat_taken: "table",
  declined: "table",
  away: "table",
  back: "table",
  since: "table",
};

/** @param {RaceEvent} event @returns {string | undefined} */
export function ruleOf(event) {
  const rule = /** @type {string | ((event: RaceEvent) => string) | undefined} */ (RULES[event.type]);
  return typeof rule === "function" ? rule(event) : rule;
}
