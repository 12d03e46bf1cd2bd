"""Each person's career: the season under way, and how the earlier ones ended."""

from collections.abc import Callable

from pydantic import BaseModel
from sqlalchemy import Connection, Engine

from formulade.championship.ladder import CUPS, LADDER, Cup
from formulade.championship.model import Championship
from formulade.championship.standings import PODIUM, Standing
from formulade.championship.tables import Tables
from formulade.errors import BadFileError
from formulade.library.championships import Championships
from formulade.store.database import writing
from formulade.store.documents import MOST_OWNED, OwnDocuments


class PastSeason(BaseModel, frozen=True):
    id: str | None
    """None once its championship has been deleted. What was won in it stands."""
    level: str
    place: int
    points: float
    wins: int
    passed: bool
    """Whether it earned promotion or, at the top, the title."""

    @property
    def cup(self) -> Cup:
        return CUPS[self.level]


class Career(BaseModel, frozen=True):
    current: str | None = None
    """The id of the championship that is under way."""
    past: list[PastSeason] = []

    @property
    def cup(self) -> Cup:
        """The one that is being raced, or comes next."""
        if not self.past:
            return LADDER[0]
        last = self.past[-1]
        return (last.passed and last.cup.above) or last.cup

    @property
    def complete(self) -> bool:
        return any(season.passed and not season.cup.above for season in self.past)

    @property
    def trophies(self) -> dict[str, int]:
        """By level, the best place on the podium of the final standings."""
        worst_first = sorted(self.past, key=lambda season: -season.place)
        return {season.level: season.place for season in worst_first if season.place <= PODIUM}


def own_standing(tables: Tables) -> Standing:
    return next(row for row in tables.drivers if row.name == tables.season.drivers[0].name)


class Careers:
    """Whoever changes both a stored championship and the career takes the championship first."""

    def __init__(self, database: Engine | Connection, person: str) -> None:
        self._database, self._person = database, person
        self._own = OwnDocuments(database, "career", person)
        self._id = self._own.id_for("career")

    def get(self) -> Career:
        return Career.model_validate(found.content if (found := self._own.find(self._id)) else {})

    def under_way(self, next_season: Callable[[Career], Championship]) -> str:
        """The current season's id. If there is none, one is begun, and only one however many ask at once."""

        def begun(career: Career) -> Career:
            if career.current:
                return career
            if len((seasons := Championships(db, self._person)).all()) >= (most := MOST_OWNED["season"]):
                raise BadFileError(
                    "You have {n} championships, which is the limit. Delete an old one: your trophies stay.",
                    n=most,
                )
            return career.model_copy(update={"current": seasons.add(next_season(career))})

        with writing(self._database) as db:
            return Careers(db, self._person)._change(begun).current or ""

    def note(self, season_id: str, season: Championship) -> None:
        """After each of its rounds. The last one settles the season."""

        def settled(career: Career) -> Career:
            own, cup = own_standing(Tables(season)), career.cup
            ended = PastSeason(
                id=season_id,
                level=cup.level,
                place=own.place,
                points=own.points,
                wins=own.wins,
                passed=own.place <= cup.places,
            )
            return Career(past=[*career.past, ended]) if career.current == season_id else career

        if not season.races_left:
            self._change(settled)

    def unlink(self, season_id: str) -> None:
        """Its championship has been deleted. A season that was under way is as if it had never begun."""

        def unlinked(career: Career) -> Career:
            past = [s.model_copy(update={"id": None}) if s.id == season_id else s for s in career.past]
            return Career(current=None if career.current == season_id else career.current, past=past)

        self._change(unlinked)

    def delete(self) -> None:
        self._own.delete(self._id)

    def _change(self, edit: Callable[[Career], Career]) -> Career:
        stored = self._own.put(self._id, lambda old: edit(Career.model_validate(old or {})).model_dump())
        return Career.model_validate(stored.content)
