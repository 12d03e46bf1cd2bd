import assert from "node:assert/strict";
import { test } from "node:test";
import { startInWords } from "../../src/formulade/web/static/js/lib/dates.js";
import { whoHasTwo } from "../../src/formulade/web/static/js/lib/pairs.js";
import { pairUp, rename } from "../../src/formulade/web/static/js/season/team-cars.js";
import { everyFewWeeks, nextStart } from "../../src/formulade/web/static/js/season/weeks.js";

process.env.TZ = "America/Los_Angeles";

const listed = (...rows) => rows.map(([name, team, driver = "person"]) => ({ name, team, driver, was: name }));
const shown = (drivers) => drivers.map(({ name, team, reserve }) => `${name}/${team}${reserve ? "/reserve" : ""}`);

test("a bot makes way for its team-mate's second car, and comes back", () => {
  const [drivers, spare] = [listed(["Ada", "Red"], ["Rossi", "Red", "pro"], ["Lind", "Blue", "pro"]), []];
  pairUp(drivers, [...drivers], "people", false, spare);
  assert.deepEqual([shown(drivers), whoHasTwo(drivers)], [["Ada/Red", "Ada II/Red", "Lind/Blue"], "people"]);
  pairUp(drivers, [...drivers], "nobody", false, spare);
  assert.deepEqual(shown(drivers), ["Ada/Red", "Rossi/Red", "Lind/Blue"]);
});

test("two people of one team get a team each", () => {
  const drivers = listed(["Ada", "Red"], ["Bo", "Red"]);
  pairUp(drivers, [...drivers], "people", false, []);
  assert.deepEqual(shown(drivers), ["Ada/Team Ada", "Ada II/Team Ada", "Bo/Red", "Bo II/Red"]);
  rename(drivers, drivers[2], "Bruno");
  assert.deepEqual(shown(drivers).slice(2), ["Bruno/Red", "Bruno II/Red"]);
});

test("once a round has been run, a second car keeps its results through off and on", () => {
  const drivers = listed(["Ada", "Red"], ["Ada II", "Red"]).map((each, n) => ({ ...each, pair: 1, second: n > 0 }));
  pairUp(drivers, [...drivers], "nobody", true, []);
  assert.deepEqual(shown(drivers), ["Ada/Red", "Ada II/Red/reserve"]);
  pairUp(drivers, [...drivers], "people", true, []);
  assert.deepEqual([shown(drivers), drivers[1].was], [["Ada/Red", "Ada II/Red"], "Ada II"]);
});

test("weeks are counted over a clock change, a leap day and a new year", () => {
  assert.deepEqual(everyFewWeeks("2028-02-24", 2, 3), ["2028-02-24", "2028-03-09", "2028-03-23"]);
  const rounds = [{ date: "2027-12-21" }, { date: "2027-12-28", time: "21:00" }];
  assert.deepEqual(nextStart(rounds), { date: "2028-01-04", time: "21:00" });
  assert.deepEqual(nextStart([{ date: "" }, rounds[1]]), { date: "", time: "" });
});

test("a time is the viewer's own, and a whole day is the same everywhere", () => {
  assert.match(startInWords("2027-03-05T01:30:00+00:00", "en"), /^Thu, Mar 4, 2027, 5:30\sPM PST$/);
  assert.equal(startInWords("2027-03-05", "en"), "Fri, Mar 5, 2027");
});
