"""Setting a championship up, and changing it once races have been run."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Annotated

from pydantic import BaseModel, Field

from formulade.championship.model import (
    AnyEntry,
    Championship,
    Fixture,
    Handicap,
    Label,
    ListedDriver,
    Round,
    RoundTable,
    Spellings,
    for_both_cars,
)
from formulade.championship.results import MOST_ROUNDS, Scoring, name_key, parse_points, points_text
from formulade.engine.car import new_build
from formulade.errors import BadFileError
from formulade.play.clocks import RoundClock, TimeZone
from formulade.play.pairs import check_pair, pair_of
from formulade.play.setup import PERSON, Options, TurnSeconds
from formulade.reading import Whole

_YEARS = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}(?:[-–/](?:[0-9]{2}){1,2})?(?![0-9])")


class PlannedDriver(ListedDriver, frozen=True):
    was: str | None = None
    """The stored name, so that a driver who is renamed keeps the results."""
    claimed: bool = False
    """Whether someone drove as them when the plan was read. It gives nobody the driver."""


class Plan(BaseModel, frozen=True):
    """What the organiser decides, as the championship's form has it."""

    name: Label
    drivers: Annotated[list[PlannedDriver], Field(min_length=1)]
    rounds: Annotated[list[Fixture], Field(min_length=1)]
    points: str | None = None
    """As typed: "10, 6, 4"."""
    out_points: Annotated[float, Field(allow_inf_nan=False, ge=-1000, le=1000)] = 0
    pole_points: Annotated[float, Field(allow_inf_nan=False, ge=0, le=1000)] = 0
    best: Annotated[Whole, Field(ge=1, le=MOST_ROUNDS)] | None = None
    """How many of a driver's rounds count. By default all."""
    options: Options = Options()
    reverse_grid: bool = False
    handicap: Handicap = 0
    turn_seconds: TurnSeconds | None = None
    round_clock: RoundClock | None = None
    zone: TimeZone = "UTC"
    """That of the rounds' times."""
    renamed_teams: dict[str, Label] = {}
    """New names by old. These teams take their results with them, unlike a driver who changes team."""

    def holders_from(self, old: Mapping[str, str]) -> dict[str, str]:
        """A renamed driver keeps their holder. One who is removed, or made a bot, loses them."""
        now = {
            driver.was or driver.name: driver for driver in sorted(self.drivers, key=lambda d: bool(d.was))
        }
        held = {now[was].name: who for was, who in old.items() if was in now and now[was].driver == PERSON}
        return for_both_cars(self.drivers, held)


def plan_of(season: Championship) -> Plan:
    return Plan(
        name=season.name,
        drivers=[
            PlannedDriver(**dict(d), was=d.name, claimed=d.name in season.holders) for d in season.drivers
        ],
        rounds=[Fixture(**dict(round_)) for round_ in season.rounds],
        points=points_text(season.scoring.points),
        out_points=season.scoring.out_points,
        pole_points=season.scoring.pole_points,
        best=season.scoring.best,
        options=season.options,
        reverse_grid=season.reverse_grid,
        handicap=season.handicap,
        turn_seconds=season.turn_seconds,
        round_clock=season.round_clock,
        zone=season.zone,
    )


def following(season: Championship, fallback_name: str) -> Championship:
    """The same drivers, calendar and rules, with nothing raced and each year in a name moved on by one."""
    rounds = [
        Round(name=_a_year_on(r.name), circuit=r.circuit, laps=r.laps, points=r.points, sprint=r.sprint)
        for r in season.rounds
    ]
    name = _a_year_on(season.name) if _YEARS.search(season.name) else fallback_name
    return season.model_copy(update={"name": name, "rounds": rounds})


def _a_year_on(name: str) -> str:
    """“Club 2025/26” gives “Club 2026/27”."""

    def later(number: re.Match[str]) -> str:
        width = len(number[0])
        return f"{int(number[0]) + 1:0{width}}"[-width:]

    return _YEARS.sub(lambda years: re.sub("[0-9]+", later, years[0]), name)


def check_plan(plan: Plan) -> None:
    """Each refusal gives the path of the field at fault, so that the form can mark it."""
    seen, rules = set(), plan.options.rules.rules()
    for n, driver in enumerate(plan.drivers):
        with _about(f"drivers[{n}].name"):
            if name_key(driver.name) in seen:
                raise BadFileError("Two drivers are called {name}.", name=driver.name)
        seen.add(name_key(driver.name))
        with _about(f"drivers[{n}].name"):
            check_pair(plan.drivers, n)
            first = plan.drivers[pair_of(plan.drivers, n)[0]]
            if (first.driver, first.team) != (driver.driver, driver.team):
                raise BadFileError("{name}’s two cars must have one driver and one team.", name=first.name)
        with _about(f"drivers[{n}].build"):
            # A build that the rules have no use for is kept, in case they change back.
            new_build(
                driver.name, (rules.builds_ahead and driver.build) or {}, rules.for_driver(driver.points)
            )
    for n, round_ in enumerate(plan.rounds):
        if round_.time and not round_.date:
            with _about(f"rounds[{n}].date"):
                raise BadFileError("{race} has a time, but no date.", race=round_.name)
    with _about("points"):
        _scoring(plan)
    for n, fixture in enumerate(plan.rounds):
        with _about(f"rounds[{n}].points"):
            parse_points(fixture.points or "0")


@contextmanager
def _about(field: str) -> Iterator[None]:
    try:
        yield
    except BadFileError as error:
        error.values.setdefault("field", field)
        raise


def _scoring(plan: Plan) -> Scoring:
    points = Scoring().points if plan.points is None else parse_points(plan.points)
    return Scoring(points, plan.out_points, plan.pole_points, plan.best)


def planned(plan: Plan, old: Championship | None = None) -> Championship:
    """The championship that `plan` describes, with all that has been raced in `old`."""
    check_plan(plan)
    names = {name_key(driver.name): driver.name for driver in plan.drivers if not driver.was}
    names |= {name_key(driver.was): driver.name for driver in plan.drivers if driver.was}
    # A team keeps its spelling until every one of its drivers has another.
    typed = [driver.team for driver in plan.drivers]
    teams = Spellings([*(d.team for d in (old.drivers if old else ()) if d.team in typed), *typed])

    def team(name: str) -> str:
        return teams.of(plan.renamed_teams.get(name, name))

    former = {driver.name: driver.team for driver in old.drivers} if old else {}
    transfers = {d.name: teams.of(d.team) for d in plan.drivers if former.get(d.was or d.name) != d.team}
    stored = {round_.key: round_ for round_ in old.rounds} if old else {}
    rounds = [
        _carried(fixture, stored.pop(fixture.key, None), names, team, transfers)
        for fixture in _named_distinctly(plan.rounds)
    ]
    for dropped in stored.values():
        if dropped.begun:
            raise started_already(dropped)
    return Championship(
        name=plan.name,
        drivers=[ListedDriver(**{**dict(driver), "team": teams.of(driver.team)}) for driver in plan.drivers],
        rounds=rounds,
        scoring=_scoring(plan),
        options=plan.options,
        reverse_grid=plan.reverse_grid,
        handicap=plan.handicap,
        holders=plan.holders_from(old.holders if old else {}),
        turn_seconds=plan.turn_seconds,
        round_clock=plan.round_clock,
        zone=plan.zone,
        co_organisers=old.co_organisers if old else {},
        circuits=old.circuits if old else {},
        deleted_races=old.deleted_races if old else [],
    )


def started_already(round_: Round) -> BadFileError:
    return BadFileError("{race} has been raced or started. Clear that round first.", race=round_.name)


def _named_distinctly(fixtures: Sequence[Fixture]) -> list[Fixture]:
    """Results name their race, so a second Monza becomes "Monza 2"."""
    typed = {name_key(fixture.name) for fixture in fixtures}
    visits: dict[str, int] = {}
    distinct = []
    for fixture in fixtures:
        name, key = fixture.name, name_key(fixture.name)
        while key in visits and name_key(name) in typed:
            visits[key] += 1
            name = f"{fixture.name[:190]} {visits[key]}"
        visits.setdefault(key, 1)
        distinct.append(fixture.model_copy(update={"name": name}))
    return distinct


def _carried(
    fixture: Fixture,
    old: Round | None,
    names: dict[str, str],
    team: Callable[[str], str],
    transfers: dict[str, str],
) -> Round:
    if old is None:
        return Round.model_validate(fixture.model_dump())

    on_screen = any(table.race and not table.cardboard for table in old.tables)
    if on_screen and (old.circuit, old.laps) != (fixture.circuit, fixture.laps):
        raise started_already(old)

    def renamed(entry: AnyEntry) -> AnyEntry:
        if name_key(entry.driver) not in names:
            raise BadFileError(
                "{name} took part in {race}, and can't be removed. Make them a reserve instead.",
                name=entry.driver,
                race=old.name,
            )
        return entry.model_copy(update={"driver": names[name_key(entry.driver)], "team": team(entry.team)})

    def carried(table: RoundTable) -> RoundTable:
        line_up = [renamed(e) for e in table.line_up if table.begun or name_key(e.driver) in names]
        if not table.begun:
            line_up = [e.model_copy(update={"team": transfers.get(e.driver, e.team)}) for e in line_up]
        return table.model_copy(
            update={
                "line_up": line_up,
                "placings": [renamed(placing) for placing in table.placings],
                "pole": names.get(name_key(table.pole or "")),
            }
        )

    return old.model_copy(update=dict(fixture)).with_tables(map(carried, old.tables))
