"""A race weekend behind one question and answer: weather, qualifying or the die, weather, tyres, the race."""

from __future__ import annotations

from dataclasses import dataclass, replace

from formulade.engine.answers import Answer, chosen, retires
from formulade.engine.board import Board
from formulade.engine.car import Car, Compound, stops_on_the_grid
from formulade.engine.dice import BLACK_DIE, Weather, grid_order, next_to_roll_for_grid, weather_for
from formulade.engine.race import Race, Start
from formulade.engine.rulebook import Rules
from formulade.play.events import Event
from formulade.play.lap import Lap
from formulade.play.setup import PERSON, Setup
from formulade.play.waiting import Waiting, for_tyres, on_track, until_ready, value_of
from formulade.reading import validated
from formulade.records.reader import CarFile, RecordFile, check_grid, start_of


@dataclass(frozen=True, slots=True)
class Weekend:
    """Like a `Race`, it never changes: `answer` gives the next moment."""

    board: Board
    setup: Setup
    garage: Start
    """The cars as new, on the grid as far as it is known."""
    qualifying_weather: Weather | None
    weather: Weather | None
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
    """While several laps are on at once, the seat whose lap `waiting` and `answer` are about."""

    @staticmethod
    def begin(board: Board, setup: Setup) -> Weekend:
        if setup.position is not None:
            start = start_of(validated(RecordFile, {**setup.position, "board": None}), board)
            seats = tuple(car.seat for car in Race(start).standings)
            return Weekend(board, setup, start, start.weather, start.weather, grid=seats)._racing(start)
        seats = tuple(range(len(setup.seats)))
        check_grid(board, len(seats))
        garage = _start(board, setup, seats, seats, (), "sun")
        weather = setup.weather if garage.rules.has_weather else "sun"
        weekend = Weekend(board, setup, garage, weather, weather, grid_rolls=((),) * len(seats))
        if setup.grid == "timed":
            # Bots go first, so that people have a time to beat and a ghost to chase.
            in_turn = sorted(seats, key=lambda seat: setup.seats[seat].driver == PERSON)
            return replace(weekend, to_qualify=tuple(in_turn), grid_seen=False)
        return weekend._lined_up(tuple(setup.grid_order or seats)) if setup.grid == "given" else weekend

    @property
    def rules(self) -> Rules:
        return self.garage.rules

    @property
    def qualifying_now(self) -> tuple[int, ...]:
        """The seats that may act in qualifying: all who have yet to set a time if online, or else one."""
        if self.grid or self.qualifying_weather is None:
            return ()
        seats = (*(lap.seat for lap in self.laps if not lap.over), *self.to_qualify)
        return seats if self.setup.online else seats[:1]

    @property
    def _qualifier(self) -> int | None:
        seats = self.qualifying_now
        return self.focus if self.focus in seats else next(iter(seats), None)

    @property
    def lap(self) -> Lap | None:
        """The qualifying lap on the board: being driven, or the last one, until the grid is set."""
        if self.grid or not self.laps:
            return None
        if self.setup.online and (seat := self._qualifier) is not None:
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

        Qualifying counts as one. So does each choice on the grid, which can't be made ahead.
        """
        if self.race:
            return f"race/{self.race.round}"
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
        host = next((n for n, seat in enumerate(self.setup.seats) if seat.driver == PERSON), 0)
        if (lap := self.lap) and not lap.over:
            return on_track(lap.race, lap.seat) if lap.started else until_ready(lap.seat, "lap")
        if self.to_qualify and self.qualifying_weather is None:
            return Waiting("die", host, BLACK_DIE, "qualifying_forecast")
        if (seat := self._qualifier) is not None:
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
        return {waiting.kind: value_of(answer, waiting, self.setup.seats[waiting.seat].name)}

    def answer(self, answer: Answer, milliseconds: int = 0) -> Weekend:
        """`milliseconds` is how long the driver took, which counts only in a timed lap."""
        waiting, lap = self.waiting, self.lap
        if self.race:
            race = self.race.answer(answer)
            return replace(self, race=race, events=tuple(race.events))
        if lap and (waiting is None or (lap.started and not lap.over)):
            return self._driven(lap.answer(answer, milliseconds if self.setup.clock else 0))
        assert waiting is not None
        value = value_of(answer, waiting, self.setup.seats[waiting.seat].name)
        whose = {"lap": waiting.seat} if self.setup.online and waiting.purpose == "lap" else {}
        weekend = replace(self, steps=(*self.steps, {waiting.kind: value, **whose}), events=())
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

    def _set_up_lap(self, waiting: Waiting, compound: Compound) -> Weekend:
        seat, weather = waiting.seat, self.qualifying_weather or "sun"
        start = _start(self.board, self.setup, (seat,), (seat,), (compound,), weather, qualifying=True)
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
        garage = _start(self.board, self.setup, tuple(sorted(grid)), grid, (), "sun")
        return replace(
            self, grid=grid, garage=garage, events=(*self.events, {"type": "grid", "car": grid[0]})
        )

    def _fit(self, waiting: Waiting, compound: Compound) -> Weekend:
        tyres = (*self.tyres, compound)
        event: Event = {"type": "tyres", "car": waiting.seat, "compound": compound}
        start = _start(
            self.board, self.setup, tuple(sorted(self.grid)), self.grid, tyres, self.weather or "sun"
        )
        weekend = replace(self, tyres=tyres, garage=start, events=(event,) if waiting.options[1:] else ())
        return weekend._racing(start) if len(tyres) == len(self.grid) else weekend

    def _racing(self, start: Start) -> Weekend:
        race = Race(start)
        # A record or a lesson may begin in mid-race.
        lights: list[Event] = [{"type": "lights"}] if start.round == 1 else []
        return replace(self, race=race, events=(*self.events, *lights, *race.events))


def _start(
    board: Board,
    setup: Setup,
    seats: tuple[int, ...],
    grid: tuple[int, ...],
    tyres: tuple[Compound, ...],
    weather: Weather,
    qualifying: bool = False,
) -> Start:
    cars = [
        CarFile(
            **setup.seats[seat].model_dump(include={"name", "build", "home", "points"}, exclude_none=True),
            cell=board.grid[grid.index(seat)].id,
            stops=stops_on_the_grid(board.grid[grid.index(seat)]),
            compound=tyres[n] if n < len(tyres) else "hard",
        )
        for n, seat in enumerate(seats)
    ]
    rules, laps = setup.rules.model_copy(update={"qualifying": qualifying}), 1 if qualifying else setup.laps
    return start_of(RecordFile(board=None, laps=laps, weather=weather, rules=rules, cars=cars), board)
