import assert from "node:assert/strict";
import { test } from "node:test";
import { load, pathOf, Race } from "./race.js";

const { along, runsTogether, SPIN_MS, Timetable } = await load("timetable");
const { poseOf } = await load("race-data");

const endOf = ({ at, ms }) => at + ms;

function planned(race, own = [0]) {
  const plan = new Timetable(own);
  for (const moment of race.line) plan.add(moment, 0);
  return plan;
}

function placeAt({ drives }, seat, time) {
  const own = drives.filter((drive) => drive.seat === seat);
  const drive = own.findLast(({ at }) => at <= time) ?? own[0];
  const [cells, { path }] = [along(drive, time), drive];
  const [from, to] = [path[Math.floor(cells)], path[Math.ceil(cells)]].map(poseOf);
  return [0, 1].map((axis) => from[axis] + (to[axis] - from[axis]) * (cells % 1));
}

test("cars that are far apart move at the same time", () => {
  const race = new Race("L0", "L90", "L70", "L50", "L30");
  for (const [car, to] of ["L100", "L80", "L60", "L40"].entries()) race.drive(car + 1, to);
  const { drives, end } = planned(race);
  assert.ok(drives.at(-1).at < endOf(drives[0]));
  assert.ok(end < 1.5 * drives[0].ms);
});

test("a move is slowed for a pass, for damage, and beside the viewer's car", () => {
  const timeOf = (own, other, more) => {
    const race = new Race(own, "L40", other);
    race.drive(1, "L50", more);
    return planned(race).drives[0].ms;
  };
  const routine = timeOf("R0", "R10");
  for (const slowed of [timeOf("R0", "R45"), timeOf("R0", "R10", { cost: { tyres: 1 } }), timeOf("R51", "R10")])
    assert.ok(slowed > 1.5 * routine);
});

test("in three rounds of any legal moves, no car is ever seen inside another", () => {
  let seed = 1;
  const below = (n) => {
    seed = (seed * 48271) % 2147483647;
    return seed % n;
  };
  for (let trial = 0; trial < 40; trial++) {
    const race = new Race("L0", "R0", "M2", "L3", "R4");
    for (let round = 0; round < 3; round++) {
      for (const car of race.scene.order) {
        const { cars } = race.scene;
        const to = "LMR"[below(3)] + (cars[car].distance + 2 + below(12));
        const taken = cars.filter((_, seat) => seat !== car).map(({ cell }) => cell);
        if (!pathOf(cars[car].cell, to).some((cell) => taken.includes(cell))) race.drive(car, to);
      }
    }
    const plan = planned(race);
    const moving = (seat, time) => plan.drives.some((d) => d.seat === seat && d.at < time && time < endOf(d));
    for (let time = 0; time < plan.end; time += 16) {
      const places = [0, 1, 2, 3, 4].filter((seat) => moving(seat, time)).map((seat) => placeAt(plan, seat, time));
      for (const [n, [x, y]] of places.entries())
        for (const [otherX, otherY] of places.slice(n + 1))
          assert.ok(Math.abs(x - otherX) > 14 || Math.abs(y - otherY) > 9, `trial ${trial}, at ${time} ms`);
    }
  }
});

test("a quick car does not reach a cell before the slow one ahead has left it", () => {
  const race = new Race("L10", "L9");
  race.drive(0, "L30");
  race.drive(1, "L29");
  const plan = planned(race);
  for (let time = 0; time < plan.end; time += 16) assert.ok(placeAt(plan, 0, time)[0] - placeAt(plan, 1, time)[0] > 27);
});

test("a car that is passed waits to be seen passed, and the next round waits for the viewer's car", () => {
  const race = new Race("L0", "R5", "R80");
  race.drive(0, "L10");
  race.play([{ type: "round" }]);
  race.drive(2, "R90");
  race.drive(1, "R9");
  const [own, ...others] = planned(race).drives;
  assert.ok(others.every(({ at }) => at >= endOf(own)));
  const [pass, , reply] = planned(race, []).drives;
  assert.ok(reply.at >= endOf(pass));
});

test("nothing else moves during a spin", () => {
  const race = new Race("L0", "L90", "L60", "L30");
  race.drive(1, "L110");
  race.drive(2, "L65", {}, { type: "spin", car: 2 });
  race.drive(3, "L35");
  const { drives, incidents } = planned(race);
  assert.ok(incidents[0].at >= Math.max(endOf(drives[0]), endOf(drives[1])));
  assert.ok(drives[2].at > incidents[0].at + SPIN_MS);
});

test("a harmless test takes no time, a harmful one does, and turns are told in the order of play", () => {
  const planWith = (...costs) => {
    const race = new Race("L0", "L60", "L30");
    race.drive(1, "L90");
    for (const cost of costs) race.play([{ type: "test", car: 1, cost }]);
    race.drive(2, "L31");
    return planned(race);
  };
  assert.equal(planWith({}, {}).end, planWith().end);
  assert.ok(planWith({ engine: 1 }).end > planWith().end);
  const { drives, tellings } = planWith();
  assert.ok(endOf(drives[1]) < endOf(drives[0]));
  assert.equal(tellings.at(-1).at, endOf(drives[0]));
});

test("the viewer's own die, a take-back and qualifying are shown by themselves", () => {
  const joins = (event, stage = "race") => runsTogether({ events: [event], changes: {} }, { stage }, [0]);
  assert.ok(joins({ type: "roll", car: 1 }) && joins({ type: "move", car: 0 }));
  assert.ok(!joins({ type: "roll", car: 0 }) && !joins({ type: "take_back", car: 1 }));
  assert.ok(!joins({ type: "move", car: 1 }, "qualifying"));
});
