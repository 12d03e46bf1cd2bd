"""Who answers when a person does not: their orders, their stand-in, a bot, or the dice."""

from dataclasses import replace

from formulade.live import orders
from formulade.live.driving import time_out
from formulade.live.race import LiveRace, now
from formulade.play.actions import Action, Answered
from formulade.play.autoplay import automatic_answer
from formulade.play.setup import PERSON


def next_step(race: LiveRace, thought: Action | None = None) -> LiveRace | None:
    """The race after one thing that needs nobody, if there is one. A bot may have to wait for a solution.

    With `thought`, which is what this step was a moment ago, no bot thinks again.
    """
    if (side := race.unattended) is None:
        return late if (late := time_out(race)) is not race else None
    waiting, on_track, ahead = side.weekend.waiting, side.weekend.race, race.seating.ahead
    assert waiting is not None
    if (answer := race.ordered_answer(side)) is None and thought and waiting.is_a_choice:
        if not (isinstance(thought, Answered) and thought.by in ("bot", "stand-in")):
            return None
        action = thought
    elif answer is None:
        action = automatic_answer(side, now(), ahead.level_of(waiting.seat))
    elif answer == {"die": None}:
        action = side.rolled(waiting)
    else:
        by_hand = side.drivers[waiting.seat] == PERSON and waiting.is_a_choice
        action = side.answered(
            waiting, answer, "typed" if "die" in answer else "person" if by_hand else "forced"
        )
    if on_track and (order := ahead.in_play(on_track)) and orders.is_for_the_list(order, on_track):
        reports = {**ahead.reports, order.seat: orders.report_on(order, on_track)}
        race = race.seated(ahead=replace(ahead.with_order(order.without_its_list()), reports=reports))
    return race.after(action)
