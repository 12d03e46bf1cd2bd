"""What the championship's routes share."""

from functools import partial
from typing import Annotated, Any, NamedTuple

from babel.numbers import format_decimal
from fastapi import Depends, Query, Response

from formulade.championship.handicap import allowances
from formulade.championship.results import COMMON_POINTS
from formulade.language import Language
from formulade.library.championships import Championships
from formulade.web.context import Database, Person
from formulade.web.render import page

ROWS_A_PAGE = 60

PageNumber = Annotated[int | None, Query(ge=0, le=10**9)]


async def _seasons(database: Database, person: Person) -> Championships:
    return Championships(database, person)


Seasons = Annotated[Championships, Depends(_seasons)]


def at(season_id: str) -> dict[str, str]:
    return {"id": season_id, "url": f"/seasons/{season_id}"}


def season_template(words: Language, template: str, **values: Any) -> Response:
    figure = partial(format_decimal, locale=words.code, group_separator=False)
    common = [", ".join(map(str, points)) for points in COMMON_POINTS]
    return page(
        words, f"season/{template}.html", figure=figure, common_points=common, allowances=allowances, **values
    )


class Window(NamedTuple):
    """The part of a long list that one page shows."""

    page: int
    size: int
    total: int

    @property
    def start(self) -> int:
        return self.page * self.size

    @property
    def stop(self) -> int:
        return min(self.start + self.size, self.total)


def window(wanted: int | None, total: int, size: int = ROWS_A_PAGE) -> Window:
    return Window(min(wanted or 0, max(total - 1, 0) // size), size, total)
