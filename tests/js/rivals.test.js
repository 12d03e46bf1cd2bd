import "./page.js";
import assert from "node:assert/strict";
import { test } from "node:test";

const { Cast } = await import("../../src/formulade/web/static/js/lib/rivals.js");

const [RED, BLUE, GREEN] = ["#ff0000", "#0000ff", "#00ff00"];
const RIVALS = Object.entries({ Red: RED, Blue: BLUE, Green: GREEN }).flatMap(([name, colour]) =>
  ["rookie", "pro"].map((driver) => ({ name: `${name} ${driver}`, colour, driver })),
);

function grid(person, ...others) {
  const cars = [{ name: "Ada", colour: RED, driver: "person", ...person }, { ...RIVALS[2] }, ...others];
  return [new Cast(RIVALS, cars), cars];
}

test("another level brings the rival of that level in the same colour", () => {
  const [cast, cars] = grid();
  cast.seat(Object.assign(cars[1], { driver: "pro" }));
  assert.deepEqual(cars[1], RIVALS[3]);
});

test("a colour that the user gave a rival's car stays", () => {
  const [cast, cars] = grid();
  cast.seat(Object.assign(cars[1], { driver: "pro", colour: "#000000" }));
  assert.deepEqual(cars[1], { ...RIVALS[3], colour: "#000000" });
});

test("a rival makes way for someone in a like colour, and a bot that the user named does not", () => {
  const own = { name: "Robot", colour: GREEN, driver: "pro" };
  const [cast, cars] = grid({ colour: "#1010e0" }, { ...own });
  assert.deepEqual(cast.makeWay(), [RIVALS[0]]);
  assert.deepEqual(cars.slice(1), [RIVALS[0], own]);
});

test("a rival makes way for a namesake: one of their level if a colour is free, or else of their colour", () => {
  const [roomy, full] = [grid({ name: "blue rookie" }), grid({ name: "blue rookie" }, { ...RIVALS[4] })];
  assert.deepEqual([roomy[0].makeWay(), full[0].makeWay()], [[RIVALS[4]], [RIVALS[3]]]);
});
