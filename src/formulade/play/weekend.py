"""A race weekend behind one question and answer: weather, the grid, weather, builds, tyres, the race."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import cast

from formulade.engine.answers import Answer, chosen, retires
from formulade.engine.board import Board
from formulade.engine.car import Car, Compound, Points, build_facts, stock_build, stops_on_the_grid
from formulade.engine.dice import BLACK_DIE, Weather, grid_order, next_to_roll_for_grid, weather_for
from formulade.engine.race import Race, Start
from formulade.engine.rulebook import Rules
from formulade.play.events import Event
from formulade.play.lap import Lap
from formulade.play.setup import PERSON, Setup
from formulade.play.waiting import Waiting, build_in, for_a_build, for_tyres, on_track, until_ready, value_of
from formulade.reading import validated
from formulade.records.reader import CarFile, Part, RecordFile, check_grid, start_of


@dataclass(frozen=True, slots=True)
class Weekend:
    """Like a `Race`, it never changes: `answer` gives the next moment."""

    board: Board
    setup: Setup
    garage: Start
    """The cars as new, on the grid as far as it is known."""
    qualifying_weather: Weather | None
    weather: Weather | None
    builds: tuple[Points | None, ...] = ()
    """By seat. Those given during the weekend stay out of the `garage` until the last is in."""
    to_build: tuple[int, ...] = ()
    to_qualify: tuple[int, ...] = ()
    """The seats whose lap has not been set up yet."""
    laps: tuple[Lap, ...] = ()
    """In the order begun."""
    grid_rolls: tuple[tuple[int, ...], ...] = ()
    grid: tuple[int, ...] = ()
    """The seats from pole back, once they are known."""
    grid_seen: bool = True
    tyres: tuple[Compound, ...] = ()
    race: Race | None = None
    steps: tuple[Answer, ...] = ()
    """The answers given outside the laps and the race."""
    events: tuple[Event, ...] = ()
    focus: int | None = None
    """While several seats are asked at once, the one that `waiting` and `answer` are about."""

    @staticmethod
    def begin(board: Board, setup: Setup) -> Weekend:
        if setup.position is not None:
            start = start_of(validated(RecordFile, {**setup.position, "board": None}), board)
            seats = tuple(car.seat for car in Race(start).standings)
            return Weekend(board, setup, start, start.weather, start.weather, grid=seats)._racing(start)
        seats = tuple(range(len(setup.seats)))
        check_grid(board, len(seats))
        rules = setup.rules.rules()
        builds = tuple(None if rules.build_after_weather else seat.whole_build(rules) for seat in setup.seats)
        garage = _start(board, setup, builds, seats, seats, (), "sun")
        weather = setup.weather if rules.has_weather else "sun"
        weekend = Weekend(
            board, setup, garage, weather, weather, builds, _builders(setup), grid_rolls=((),) * len(seats)
        )
        if setup.grid == "timed":
            # Bots go first, so that people have a time to beat and a ghost to chase.
            in_turn = sorted(seats, key=lambda seat: setup.seats[seat].driver == PERSON)
            return replace(weekend, to_qualify=tuple(in_turn), grid_seen=False)
        return weekend._lined_up(tuple(setup.grid_order or seats)) if setup.grid == "given" else weekend

    @property
    def rules(self) -> Rules:
        return self.garage.rules

    def rules_for(self, seat: int) -> Rules:
        return self.rules.for_driver(self.setup.seats[seat].points)

    @property
    def building_now(self) -> tuple[int, ...]:
        """The seats that may give a build: all who have yet to if online, or else one."""
        if self.rules.build_after_weather and not (self.grid and self.grid_seen and self.weather):
            return ()
        return self.to_build if self.setup.online else self.to_build[:1]

    @property
    def side_by_side(self) -> tuple[int, ...]:
        """The seats that are each at a step of their own."""
        return self.building_now or self.qualifying_now

    @property
    def qualifying_now(self) -> tuple[int, ...]:
        """The seats that may act in qualifying: all who have yet to set a time if online, or else one."""
        if self.grid or self.qualifying_weather is None or self.building_now:
            return ()
        seats = (*(lap.seat for lap in self.laps if not lap.over), *self.to_qualify)
        return seats if self.setup.online else seats[:1]

    @property
    def _in_focus(self) -> int | None:
        seats = self.side_by_side
        return self.focus if self.focus in seats else next(iter(seats), None)

    @property
    def lap(self) -> Lap | None:
        """The qualifying lap on the board: being driven, or the last one, until the grid is set."""
        if self.grid or not self.laps:
            return None
        if self.setup.online and (seat := self._in_focus) is not None:
            return next((lap for lap in self.laps if lap.seat == seat), None)
        return self.laps[-1]

    @property
    def on_track(self) -> Race | None:
        return self.lap.race if self.lap else self.race

    @property
    def stage(self) -> str:
        if self.grid:
            return "race" if self.race else "grid"
        return "qualifying" if self.setup.grid == "timed" else "draw"

    @property
    def turn(self) -> str:
        """Tells one turn of the seat that is asked from its next."""
        race, waiting = self.on_track, self.waiting
        return f"{self.stage}/{race.round if race else waiting and waiting.purpose}"

    @property
    def round_name(self) -> str:
        """Tells one round from the next.

        Qualifying counts as one, and building. So does each choice on the grid, which can't be made ahead.
        """
        if self.race:
            return f"race/{self.race.round}"
        if self.building_now:
            return "building"
        waiting = None if self.qualifying_now else self.waiting
        return f"{self.stage}/{waiting.purpose}/{waiting.seat}" if waiting else self.stage

    @property
    def sky(self) -> Weather | None:
        """The weather of the present stage."""
        return self.race.weather if self.race else self.weather if self.grid else self.qualifying_weather

    @property
    def raining(self) -> bool:
        return self.race.raining if self.race else self.sky == "rain"

    @property
    def cars(self) -> tuple[Car, ...]:
        """In entry order, even before the start."""
        if self.race:
            return self.race.cars
        driven = (
            {} if self.grid else {lap.seat: lap.race.cars[0]._replace(seat=lap.seat) for lap in self.laps}
        )
        return tuple(driven.get(car.seat, car) for car in self.garage.cars)

    @property
    def order(self) -> list[int]:
        """The seats, best first, as things stand."""
        if self.race:
            return [car.seat for car in self.race.standings]
        timed = [lap.seat for lap in sorted(self.laps, key=lambda lap: (not lap.over, lap.timing.rank))]
        return list(self.grid or [*timed, *self.to_qualify] or range(len(self.setup.seats)))

    @property
    def waiting(self) -> Waiting | None:
        if self.race:
            return on_track(self.race)
        if self.building_now and (seat := self._in_focus) is not None:
            draft = self.builds[seat] or stock_build(self.rules_for(seat))
            return for_a_build(seat, draft, "weather" if self.rules.build_after_weather else "refit")
        host = next((n for n, seat in enumerate(self.setup.seats) if seat.driver == PERSON), 0)
        if (lap := self.lap) and not lap.over:
            return on_track(lap.race, lap.seat) if lap.started else until_ready(lap.seat, "lap")
        if self.to_qualify and self.qualifying_weather is None:
            return Waiting("die", host, BLACK_DIE, "qualifying_forecast")
        if (seat := self._in_focus) is not None:
            return for_tyres(seat, self.rules, "lap")
        if self.setup.trial:
            return None
        if not self.grid and (seat := self._next_to_roll()) is not None:
            return Waiting("die", seat, BLACK_DIE, "grid")
        if not self.grid_seen:
            return until_ready(host, "race")
        if self.weather is None:
            return Waiting("die", host, BLACK_DIE, "forecast")
        return for_tyres(len(self.tyres), self.rules, "race")

    def understood(self, answer: Answer) -> Answer:
        """The answer as a record would have it. Raises `IllegalAnswerError` if it is not a legal one."""
        waiting, race = self.waiting, self.on_track
        assert waiting is not None
        if race and race.question and (self.race or (self.lap and self.lap.started)):
            return {"retire": True} if retires(answer) else chosen(race.question, answer).answer
        name = self.setup.seats[waiting.seat].name
        if waiting.kind == "build":
            build = build_in(answer, waiting, name, self.rules_for(waiting.seat))
            return {"build": build, "seat": waiting.seat}
        return {waiting.kind: value_of(answer, waiting, name)}

    def answer(self, answer: Answer, milliseconds: int = 0) -> Weekend:
        """`milliseconds` is how long the driver took, which counts only in a timed lap."""
        waiting, lap = self.waiting, self.lap
        if self.race:
            race = self.race.answer(answer)
            return replace(self, race=race, events=tuple(race.events))
        if lap and (waiting is None or (lap.started and not lap.over)):
            return self._driven(lap.answer(answer, milliseconds if self.setup.clock else 0))
        assert waiting is not None
        step = self.understood(answer)
        whose = {"lap": waiting.seat} if self.setup.online and waiting.purpose == "lap" else {}
        weekend, value = replace(self, steps=(*self.steps, {**step, **whose}), events=()), step[waiting.kind]
        if waiting.kind == "build":
            return weekend._build(waiting.seat, value)
        if waiting.kind == "ready":
            return weekend._driven(lap._replace(started=True)) if lap else replace(weekend, grid_seen=True)
        if waiting.kind == "tyres":
            return (weekend._set_up_lap if waiting.purpose == "lap" else weekend._fit)(waiting, value)
        return (
            weekend._roll_for_grid(waiting.seat, value)
            if waiting.purpose == "grid"
            else weekend._forecast(value)
        )

    def _forecast(self, roll: int) -> Weekend:
        weather = weather_for(self.board, roll)
        weekend = replace(self, events=({"type": "forecast", "roll": roll, "weather": weather},))
        return (
            replace(weekend, weather=weather) if self.grid else replace(weekend, qualifying_weather=weather)
        )

    def _build(self, seat: int, build: Points) -> Weekend:
        builds = (*self.builds[:seat], build, *self.builds[seat + 1 :])
        others = tuple(other for other in self.to_build if other != seat)
        weekend = replace(self, builds=builds, to_build=others, events=({"type": "built", "car": seat},))
        if others:
            return weekend
        garage = weekend._on_the_grid(self.grid or tuple(range(len(builds))))
        shown: list[Event] = [
            {"type": "build", "car": n, "build": dict(garage.cars[n].build)} for n in _builders(self.setup)
        ]
        return replace(weekend, garage=garage, events=tuple(shown))

    def _on_the_grid(self, grid: tuple[int, ...], tyres: tuple[Compound, ...] = ()) -> Start:
        seats = tuple(sorted(grid))
        return _start(self.board, self.setup, self.builds, seats, grid, tyres, self.weather or "sun")

    def _set_up_lap(self, waiting: Waiting, compound: Compound) -> Weekend:
        seat, weather = waiting.seat, self.qualifying_weather or "sun"
        start = _start(
            self.board, self.setup, self.builds, (seat,), (seat,), (compound,), weather, qualifying=True
        )
        laps = (*self.laps, Lap(seat, Race(start)))
        others = tuple(other for other in self.to_qualify if other != seat)
        return replace(self, to_qualify=others, laps=laps, events=({"type": "qualifying_lap", "car": seat},))

    def _driven(self, lap: Lap) -> Weekend:
        laps = tuple(lap if other.seat == lap.seat else other for other in self.laps)
        weekend = replace(self, laps=laps, events=lap.events)
        return weekend if weekend.qualifying_now or self.setup.trial else weekend._settled()

    def _places(self) -> list[int]:
        """For each seat, how many qualified better. The black die parts those who are level."""
        ranks = {lap.seat: lap.timing.rank for lap in self.laps}
        return [sum(rank < ranks[seat] for rank in ranks.values()) for seat in range(len(self.setup.seats))]

    def _next_to_roll(self) -> int | None:
        return next_to_roll_for_grid(
            [(n, *rolls) for n, rolls in zip(self._places(), self.grid_rolls, strict=True)]
        )

    def _roll_for_grid(self, seat: int, roll: int) -> Weekend:
        rolls = tuple((*own, roll) if n == seat else own for n, own in enumerate(self.grid_rolls))
        again = bool(rolls[seat][1:] or self.laps)
        event: Event = {"type": "grid_roll", "car": seat, "roll": roll, "again": again}
        return replace(self, grid_rolls=rolls, events=(event,))._settled()

    def _settled(self) -> Weekend:
        if self._next_to_roll() is not None:
            return self
        return self._lined_up(
            tuple(sorted(grid_order(self.grid_rolls, self.rules), key=self._places().__getitem__))
        )

    def _lined_up(self, grid: tuple[int, ...]) -> Weekend:
        pole: Event = {"type": "grid", "car": grid[0]}
        return replace(self, grid=grid, garage=self._on_the_grid(grid), events=(*self.events, pole))

    def _fit(self, waiting: Waiting, compound: Compound) -> Weekend:
        tyres = (*self.tyres, compound)
        event: Event = {"type": "tyres", "car": waiting.seat, "compound": compound}
        start = self._on_the_grid(self.grid, tyres)
        weekend = replace(self, tyres=tyres, garage=start, events=(event,) if waiting.options[1:] else ())
        return weekend._racing(start) if len(tyres) == len(self.grid) else weekend

    def _racing(self, start: Start) -> Weekend:
        race = Race(start)
        # A record or a lesson may begin in mid-race.
        lights: list[Event] = [{"type": "lights"}] if start.round == 1 else []
        return replace(self, race=race, events=(*self.events, *lights, *race.events))


def _builders(setup: Setup) -> tuple[int, ...]:
    """The seats that are asked for a build. People go first, so that they never wait for a bot's."""
    rules = setup.rules.rules()
    asked = [
        n
        for n, seat in enumerate(setup.seats)
        if (rules.build_after_weather or (seat.refitted and seat.driver == PERSON))
        and not build_facts(rules.for_driver(seat.points))["limits"]["fixed"]
    ]
    return tuple(sorted(asked, key=lambda n: setup.seats[n].driver != PERSON))


def _start(
    board: Board,
    setup: Setup,
    builds: tuple[Points | None, ...],
    seats: tuple[int, ...],
    grid: tuple[int, ...],
    tyres: tuple[Compound, ...],
    weather: Weather,
    qualifying: bool = False,
) -> Start:
    cars = [
        CarFile(
            **setup.seats[seat].model_dump(include={"name", "home", "points"}),
            build=cast("dict[Part, int]", dict(builds[seat] or {})),
            cell=board.grid[grid.index(seat)].id,
            stops=stops_on_the_grid(board.grid[grid.index(seat)]),
            compound=tyres[n] if n < len(tyres) else "hard",
        )
        for n, seat in enumerate(seats)
    ]
    rules, laps = setup.rules.model_copy(update={"qualifying": qualifying}), 1 if qualifying else setup.laps
    return start_of(RecordFile(board=None, laps=laps, weather=weather, rules=rules, cars=cars), board)
