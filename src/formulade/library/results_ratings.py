"""The results rating: OpenSkill's estimate of a person's strength, from whom they finish ahead of online."""

from collections.abc import Sequence
from statistics import fmean

from sqlalchemy import Connection

from formulade.library.rated_drivers import RatedDriver
from formulade.store.database import lock
from formulade.store.results_ratings import RatedResult, RatedResults

FIRST_RATING = 1500
SETTLED_AFTER = 5
"""Races. Until then a rating is provisional."""
_FIRST_SIGMA = 300
_BETA, _TAU = 200, 10
"""A day's form, which the dice make larger than OpenSkill's usual half a sigma; the drift between races."""


def shown(result: RatedResult) -> int:
    """The mean itself. OpenSkill's cautious `ordinal` can rise after a loss, which nobody would believe."""
    return round(result.mu)


def is_provisional(result: RatedResult) -> bool:
    return result.number < SETTLED_AFTER


def rate_results(db: Connection, race_id: str, circuit: str, drivers: Sequence[RatedDriver]) -> None:
    """In the finish's transaction, after all else. Bots play no part, and one person alone is not rated."""
    if len(drivers) < 2:
        return
    # Only the server needs it, and only now.
    from openskill.models import PlackettLuce

    # Two races that end at once are rated one after the other.
    lock(db, "results ratings")
    results, model = RatedResults(db), PlackettLuce(FIRST_RATING, _FIRST_SIGMA, _BETA, tau=_TAU)
    last = results.latest([driver.person for driver in drivers])
    earlier = [last.get(driver.person) for driver in drivers]
    before = [model.rating(old.mu, old.sigma) if old else model.rating() for old in earlier]
    # By their better car alone, someone with two would have two chances against another's one.
    merits = [(fmean(driver.places), min(driver.places)) for driver in drivers]
    places = [1 + sum(other < merit for other in merits) for merit in merits]
    after = model.rate([[rating] for rating in before], ranks=[*places])
    results.add(
        [
            RatedResult(
                driver.person,
                old.number + 1 if old else 1,
                race_id,
                driver.seats[0],
                circuit,
                place,
                len(drivers),
                new.mu,
                new.sigma,
                round(new.mu) - round(old.mu if old else FIRST_RATING),
            )
            for driver, old, place, [new] in zip(drivers, earlier, places, after, strict=True)
        ]
    )
