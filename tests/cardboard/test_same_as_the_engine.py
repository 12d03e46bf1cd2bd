"""A race on the engine is told to the companion move by move, and both must keep the same books."""

import random
from collections import Counter

import pytest

from formulade.cardboard import actions
from formulade.cardboard.view import awaited
from formulade.circuits.layout import Climate
from formulade.circuits.lookup import load_board
from formulade.engine.moves import best_first
from formulade.engine.order import running_order
from formulade.engine.race import Race
from formulade.engine.tyres import compounds
from tests.cardboard.tabletop import Evening, setup_for
from tests.engine.positions import PROVING_GROUND

GROUND = load_board(PROVING_GROUND)
CARS = 8
EVERY_BOOK = {"brake", "overshoot", "blocked", "collision", "engine", "pit", "lap", "finish", "out", "skip"}
ADVANCED = EVERY_BOOK | {"debris", "spin", "tow", "pit_roll", "weather", "slide"}
WEATHER = {"slipstream": True, "compounds": True}
HOUSE = {"redline": True, "pit_gear": 4, "weather_at_round_end": True, "home_tyres": 2, "points": 26}
RULES = {
    "formula-de": (WEATHER, ADVANCED),
    "formula-d": ({"book": "formula-d", **WEATHER}, ADVANCED | {"tow_into_corner"}),
    "formula-d-basic": ({"book": "formula-d-basic"}, EVERY_BOOK),
    "house rules": (
        {**WEATHER, **HOUSE, "slipstream": "once", "emergency_braking": True, "wreck_debris": True},
        ADVANCED | {"redline", "weather_due"},
    ),
    "forgiving": ({**WEATHER, "forgiving": True}, ADVANCED - {"out"} | {"forgiven", "rear_end"}),
    "basic house rules": ({"book": "formula-d-basic", **HOUSE, "forgiving": True}, {"redline", "forgiven"}),
}


def is_cheap(race, face, most):
    moving = race.answer(face.answer).question
    return moving and moving.kind == "move" and min(sum(m.cost.values()) for m in moving.options) <= most


def is_sound(race, shift):
    cell, rolling = race.question.car.cell, race.answer(shift.answer)
    slow = (cell.corner or cell.coming).stops > 1 and cell.to_corner < 20
    return shift.gear <= (3 if slow else 6) and is_cheap(rolling, rolling.question.options[0], 0)


def answer_for(race, rng):
    """Sound enough to finish, and unlucky enough to meet every rule."""
    question = race.question
    options = question.options
    if question.kind == "gear" and rng.random() < 0.95:
        return next((shift for shift in reversed(options) if is_sound(race, shift)), options[0])
    if question.purpose == "gear" and rng.random() < 0.97:
        faces = (options[-1], rng.choice(options))[rng.random() < 0.6 :]
        return next((face for face in faces if is_cheap(race, face, rng.random() < 0.2)), options[0])
    if question.purpose == "start" and rng.random() < 0.3:
        return rng.choice((options[0], options[-1]))
    if question.kind in ("move", "slipstream") and rng.random() < 0.9:
        cells = {car.cell.id for car in race.cars if car.racing}
        wanted = [
            m for m in options if m.cell.in_pits or (m.free and m.cell.ahead and m.cell.ahead.id in cells)
        ]
        wanted = [m for m in options if m.cell.corner] if question.kind == "slipstream" else wanted
        return min(wanted or options, key=best_first)
    return rng.choice(options)


class Mirror(Evening):
    def __init__(self, rules, seed, met):
        self.rng, self.met = random.Random(seed), met
        weather = ("changeable", "rain", "changeable", "sun")[seed % 4]
        seats = {0: {"home": True}, 1: {"points": 30}}
        setup = setup_for(CARS, seats, rules=rules, laps=(3, 2, 1, 1)[seed % 4], weather=weather)
        super().__init__(setup, Climate(rain=GROUND.rain_up_to, changeable=GROUND.changeable_up_to))
        tyres = tuple(self.rng.choice(compounds(setup.rules.rules())) for _ in range(CARS))
        self.do(
            *(actions.FitTyres(n, kind) for n, kind in enumerate(tyres) if kind != "hard"),
            actions.StartRace(),
        )
        self.race = Race(self.companion.moment.grid._replace(board=GROUND).start)
        self.round_order, self.debris, self.read = self.order_in(self.race), set(), 0

    def order_in(self, race):
        return [car.seat for car in running_order(race.cars)]

    def drag(self, leaders):
        order, leaders = self.companion.order, [seat for seat in leaders if self.car(seat).racing]
        if [seat for seat in order if seat in leaders] != leaders:
            self.do(actions.SetOrder((*leaders, *(seat for seat in order if seat not in leaders))))

    def report(self, action):
        """It must have been on offer, at the price that is then charged."""
        (offer,) = [offer for offer in self.offers(action.seat, action.type) if offer["action"] == action]
        assert self.do(action)["cost"] == offer["cost"]
        self.met["blocked" if getattr(action, "blocked", False) else action.type] += 1

    def step(self):
        before, question = self.race, self.race.question
        seat, option = question.car.seat, answer_for(before, self.rng)
        self.race = before.answer(option.answer)
        for event in self.race.events:
            if event["type"] == "tests":
                self.drag([other for other in event["cars"] if other != event["car"]])
        if question.kind == "gear":
            self.met["skip"] += bool(option.cost)
            self.do(actions.PickGear(seat, option.gear))
        elif question.kind == "die":
            self.met[question.purpose] += 1
            self.do(actions.RollDie(seat, question.purpose, option.value))
        elif question.kind == "pit":
            assert len(self.offers(seat, "pit")) == len(question.options)
            self.report(actions.StopInBox(seat, option.compound, dict(option.repair) or None))
        elif option.cell is not question.car.cell or question.kind == "move":
            self.tell_move(before, question, option)
        for event in self.race.events:
            self.tell_event(event)
        # The mover has nothing more to say once the engine has gone on to the tests or the next turn.
        asked = self.race.question
        if self.asked and self.asked[0] == "done?" and asked and asked.purpose in ("engine", "weather"):
            self.do(actions.EndMove(self.asked[1]))

    def tell_move(self, before, question, move):
        seat, car = question.car.seat, question.car
        if question.kind == "slipstream":
            self.report(
                actions.TakeTow(
                    seat, next(c.seat for c in before.cars if c.racing and c.cell is car.cell.ahead)
                )
            )
        stride = self.companion.moment.table.moves[seat].stride
        assert stride == question.then.keywords["stride"]
        self.met["slide"] += bool(stride.slide)
        reports = [actions.Brake(seat, move.short, move.blocked)] * bool(move.short)
        reports += [actions.Overshoot(seat, move.overshoot)] * bool(move.overshoot)
        reports += [actions.MoveFact(seat, "redline")] * move.redlined
        turns_in = any(cell.corner not in (None, car.cell.corner) for cell in move.path)
        if question.kind == "slipstream" and turns_in and before.rules.book == "formula-d":
            reports.append(actions.MoveFact(seat, "tow_into_corner"))
        self.rng.shuffle(reports)
        reports[:0] = [actions.MoveFact(seat, "pit_lane")] * move.cell.in_pits
        reports += [actions.MoveFact(seat, "lap")] * bool(move.crossings and car.lap)
        for report in reports:
            self.report(report)
        if move.debris and not move.finishes:
            self.do(actions.CrossDebris(seat, move.debris))

    def tell_event(self, event):
        kind, seat = event["type"], event.get("car")
        self.met[kind] += kind not in ("tow", "pit", "lap")
        if kind in ("out", "forgiven") and event["reason"] in ("rear_end", "blocked"):
            self.met["rear_end"] += 1
            self.do(actions.CrashOut(seat, "rear_end", event.get("other")))
        elif kind in ("out", "forgiven") and "corner" in event:
            worn = event["reason"] in ("tyres", "pool")
            self.report(
                self.offers(seat, "overshoot")[-1]["action"]
                if worn
                else actions.CrashOut(seat, event["reason"])
            )
        elif kind == "tests" and event["test"] == "collision":
            self.do(actions.TouchCars(seat, tuple(event["cars"][1:])))
        elif kind == "tests" and self.asked and self.asked[0] == "done?":
            self.do(actions.EndMove(seat))
        elif kind == "round":
            self.round_order = self.order_in(self.race)
        elif kind == "turn":
            self.drag(self.round_order)

    def check(self):
        race, question, asked = self.race, self.race.question, awaited(self.companion)
        assert [gauges(car) for car in self.companion.cars] == [gauges(car) for car in race.cars]
        self.debris |= {
            race.cars[n].cell for line in self.companion.lines[self.read :] for n in line["debris"]
        }
        self.read = len(self.companion.lines)
        assert self.debris == set(race.debris)
        if question is None:
            assert asked is None
            finishers = [car.name for car in race.standings if car.status == "finished"]
            assert [name for name, out in self.companion.result if not out] == finishers
        elif question.kind == "gear":
            assert (*self.asked, self.companion.round) == ("gear?", question.car.seat, race.round)
            assert [(offer["action"].gear, offer["cost"]) for offer in asked["gears"]] == list(
                question.options
            )
        elif question.kind == "die":
            assert self.asked == (question.purpose, question.car.seat)
            assert asked["faces"] == sorted({face.value for face in question.options})
        if question and question.kind in ("gear", "die"):
            table = self.companion.moment.table
            assert (table.weather, table.raining) == (race.weather, race.raining)


def gauges(car):
    return car.status, car.gear, max(car.lap, 1), dict(car.wear), car.compound, car.fitted, car.mechanics


@pytest.mark.parametrize("name", RULES)
def test_the_same_moves_give_the_same_gauges_and_tests(name):
    (rules, expected), met = RULES[name], Counter()
    for seed in range(1, 3) if "forgiving" in rules else range(4):
        mirror = Mirror(rules, seed, met)
        while mirror.race.question:
            mirror.step()
            mirror.check()
    assert expected <= set(+met)
