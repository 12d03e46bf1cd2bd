"""Going away and coming back, in one race or in all."""

from contextlib import suppress

from fastapi import APIRouter

from formulade.errors import FormuladeError, IllegalAnswerError, NotFoundError, NotYoursError
from formulade.live.absences import Absence, arrange
from formulade.web.context import Person, Races, Sent
from formulade.web.gate.limits import HEAVY, limited
from formulade.web.routes.replies import UpdateReply, changed
from formulade.web.routes.schemas import Seen

router = APIRouter(prefix="/api", tags=["playing"])

MOST_RACES_AT_ONCE = 100


class AbsenceHere(Absence, Seen):
    """What is left out stays as it is."""


@router.post("/races/{race_id}/away")
async def go_away(races: Races, person: Person, race_id: str, sent: Sent[AbsenceHere]) -> UpdateReply:
    """A driver: which bot stands in for them, and until when they are away."""
    return await changed(races, race_id, person, sent, lambda race: arrange(race, person, sent))


@router.post("/away", include_in_schema=False)
@limited(HEAVY)
def go_away_everywhere(races: Races, person: Person, sent: Sent[Absence]) -> dict[str, list[str]]:
    """Anyone: the same, in every online race in which they are driving. The reply lists those."""
    running = races.store.latest(person, finished=False, count=10**6)
    online = [race.id for race in running if race.summary.get("online") and race.summary["stage"] != "lobby"]
    if len(online) > MOST_RACES_AT_ONCE:
        raise FormuladeError(
            "You are in more than {limit} online races, so do this in each one.", limit=MOST_RACES_AT_ONCE
        )
    arranged = []
    for race_id in online:
        with suppress(NotFoundError, NotYoursError, IllegalAnswerError):
            races.change(race_id, lambda race: arrange(race, person, sent))
            arranged.append(race_id)
    return {"races": arranged}
