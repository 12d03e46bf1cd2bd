"""The races of a career. Its seasons have no organiser, so only this starts a round or deletes a season."""

from collections.abc import Sequence

from sqlalchemy import Connection

from formulade.championship.rounds import usual_line_up
from formulade.library.careers import Careers
from formulade.library.championships import Championships, Stored
from formulade.live.races import LiveRaces
from formulade.live.season_races import start_table


def next_race(races: LiveRaces, seasons: Championships, season_id: str) -> tuple[str, bool] | None:
    """The coming round's race, and whether it had to be started. None if the season is over."""

    def attempt(stored: Stored) -> tuple[str, bool] | None:
        if (number := stored.season.coming) is None:
            return None
        if (table := stored.season.round(number).table()).race:
            return table.race, False
        line_up = usual_line_up(stored.season)
        return start_table(races, seasons, stored, stored.owner, number, table, line_up), True

    return seasons.with_latest(season_id, attempt)


def delete_seasons(
    races: LiveRaces, person: str, seasons: Sequence[Stored], start_over: bool = False
) -> None:
    """Finished races stay, and one that is still being run goes. With `start_over`, so does the career."""
    tables = (round_.table() for stored in seasons for round_ in stored.season.rounds)
    running = [table.race for table in tables if table.race and not table.placings]

    def store(db: Connection) -> None:
        for stored in seasons:
            Championships(db, person).discard(stored.id)
        for stored in seasons:
            Careers(db, person).unlink(stored.id)
        if start_over:
            Careers(db, person).delete()

    races.change_together(dict.fromkeys(running, lambda _: None), store)
