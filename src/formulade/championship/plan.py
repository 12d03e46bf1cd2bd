"""Setting a championship up, and changing it once races have been run."""

from collections.abc import Mapping, Sequence
from typing import Annotated, TypeVar

from pydantic import BaseModel, Field

from formulade.championship.model import (
    Championship,
    Entrant,
    Entry,
    Fixture,
    Label,
    Round,
    check_distinct,
)
from formulade.championship.results import Scoring, name_key, parse_points
from formulade.errors import BadFileError
from formulade.play.setup import PERSON, Options, Setup, TurnSeconds
from formulade.reading import validated

_Entry = TypeVar("_Entry", bound=Entry)


class PlannedDriver(Entrant, frozen=True):
    was: str | None = None
    """The stored name, so that a driver who is renamed keeps the results."""


class Plan(BaseModel, frozen=True):
    name: Label
    drivers: Annotated[list[PlannedDriver], Field(min_length=1)]
    rounds: Annotated[list[Fixture], Field(min_length=1)]
    points: str | None = None
    """As typed: "10, 6, 4"."""
    out_points: Annotated[float, Field(allow_inf_nan=False, ge=-1000, le=1000)] = 0
    options: Options = Options()
    reverse_grid: bool = False
    turn_seconds: TurnSeconds | None = None
    renamed_teams: dict[str, Label] = {}
    """New names by old. These teams take their results with them, unlike a driver who changes team."""

    def holders_from(self, old: Mapping[str, str]) -> dict[str, str]:
        """A renamed driver keeps their holder. One who is removed, or made a bot, loses them."""
        now = {
            driver.was or driver.name: driver for driver in sorted(self.drivers, key=lambda d: bool(d.was))
        }
        return {now[was].name: who for was, who in old.items() if was in now and now[was].driver == PERSON}


def planned(plan: Plan, old: Championship | None = None) -> Championship:
    """The championship that `plan` describes, with all that has been raced in `old`."""
    check_distinct(driver.name for driver in plan.drivers)
    for driver in plan.drivers:
        if driver.build is not None:
            validated(Setup, {**dict(plan.options), "seats": [driver.model_dump(exclude={"home"})]})
    names = {driver.name: driver.name for driver in plan.drivers if not driver.was}
    names |= {driver.was: driver.name for driver in plan.drivers if driver.was}
    stored = {round_.key: round_ for round_ in old.rounds} if old else {}
    rounds = [
        _carried(fixture, stored.pop(fixture.key, None), names, plan.renamed_teams)
        for fixture in _apart(plan.rounds)
    ]
    for dropped in stored.values():
        if dropped.placings or dropped.race:
            raise BadFileError("{race} has been raced or started. Clear that round first.", race=dropped.name)
    return Championship(
        name=plan.name,
        drivers=[Entrant.model_validate(driver.model_dump()) for driver in plan.drivers],
        rounds=rounds,
        scoring=Scoring(
            Scoring().points if plan.points is None else parse_points(plan.points), plan.out_points
        ),
        options=plan.options,
        reverse_grid=plan.reverse_grid,
        holders=plan.holders_from(old.holders if old else {}),
        turn_seconds=plan.turn_seconds,
    )


def _apart(fixtures: Sequence[Fixture]) -> list[Fixture]:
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


def _carried(fixture: Fixture, old: Round | None, names: dict[str, str], teams: dict[str, str]) -> Round:
    if old is None:
        return Round.model_validate(fixture.model_dump())

    def renamed(entry: _Entry) -> _Entry:
        if entry.driver not in names:
            raise BadFileError(
                "{name} took part in {race}, and can't be removed. Make them a reserve instead.",
                name=entry.driver,
                race=old.name,
            )
        return entry.model_copy(
            update={"driver": names[entry.driver], "team": teams.get(entry.team, entry.team)}
        )

    return old.model_copy(
        update={
            **({"name": fixture.name} if old.race else dict(fixture)),
            "line_up": [renamed(entry) for entry in old.line_up],
            "placings": [renamed(placing) for placing in old.placings],
            "pole": names.get(old.pole or ""),
        }
    )
