"""Notices in words: for a person's own device, and for a channel that everyone reads."""

from collections.abc import Sequence
from datetime import timedelta

from babel.dates import format_timedelta

from formulade.language import Language
from formulade.live.notices.news import Notice
from formulade.live.race import LiveRace, now


def _time_left(notice: Notice, words: Language) -> str:
    # The threshold keeps 36 hours from being called two days.
    left = timedelta(milliseconds=(notice.deadline or 0) - now())
    return format_timedelta(left, threshold=2, locale=words.code)


def _why(notice: Notice, words: Language) -> str:
    assert notice.spoiler is not None
    why = {
        "taken": words.gettext("another car is on your first choice"),
        "blocked": words.gettext("other cars block the way to your first choice"),
        "dearer": words.gettext("your first choice now costs more"),
        "weather": words.gettext("the weather has changed"),
        "gear": words.gettext("you could no longer take that gear, so you got the nearest"),
    }
    return words.gettext(
        "Round {round}: none of your cells could be played, as {why}.",
        round=notice.occasion,
        why=why[notice.spoiler],
    )


def _own_result(race: LiveRace, seat: int | None, words: Language) -> str:
    weekend = race.game.weekend
    winner = weekend.cars[weekend.order[0]]
    if winner.status != "finished":
        return words.gettext("Nobody finished")
    wins = words.gettext("{name} wins!", name=winner.name)
    if seat is not None and len(pair := race.pair_of(seat)) > 1:
        places = (
            words.gettext("{name} finished in place {place}.", name=weekend.cars[n].name, place=place)
            for place, n in enumerate(weekend.order, 1)
            if n in pair and place > 1 and weekend.cars[n].status == "finished"
        )
        return " ".join((wins, *places))
    if seat is None or seat == winner.seat or weekend.cars[seat].status != "finished":
        return wins
    own = words.gettext("You finished in place {place}.", place=weekend.order.index(seat) + 1)
    return f"{wins} {own}"


def _line(race: LiveRace, notice: Notice, words: Language) -> str:
    if notice.kind == "result":
        return _own_result(race, notice.seat, words)
    if notice.kind == "spoiled":
        return _why(notice, words)
    if notice.kind == "vote":
        return words.gettext("A proposal needs your vote.")
    name = race.game.weekend.setup.seats[notice.seat or 0].name
    if not notice.deadline:
        return words.gettext("{name} to play", name=name)
    return words.gettext("{name} has {time} left to play.", name=name, time=_time_left(notice, words))


def for_a_device(race: LiveRace, own: Sequence[Notice], words: Language) -> tuple[str, str]:
    """A title and a body."""
    titles = {
        "result": words.gettext("Result"),
        "turn": words.gettext("Your turn"),
        "vote": words.gettext("Your vote"),
        "reminder": words.gettext("Time is running out"),
        "spoiled": words.gettext("Your orders"),
    }
    lines = dict.fromkeys(_line(race, notice, words) for notice in own)
    return f"{titles[own[0].kind]} · {race.game.weekend.board.name}", "\n".join(lines)


def for_a_channel(race: LiveRace, news: Sequence[Notice], words: Language) -> str:
    weekend = race.game.weekend
    seats, lines = weekend.setup.seats, []

    def names(kind: str, deadline: int | None = None) -> str:
        some = (n.seat for n in news if n.kind == kind and deadline in (None, n.deadline))
        return ", ".join(words.gettext("The host") if seat is None else seats[seat].name for seat in some)

    if race.game.over:
        finishers = [seats[seat].name for seat in weekend.order if weekend.cars[seat].status == "finished"]
        result = ", ".join(f"{place}. {name}" for place, name in enumerate(finishers, 1))
        lines.append(f"{words.gettext('Result')}: {result or words.gettext('Nobody finished')}")
    if asked := names("turn"):
        lines.append(words.gettext("{name} to play", name=asked))
    if voters := names("vote"):
        lines.append(words.gettext("A proposal needs a vote from {names}.", names=voters))
    for deadline, notice in {n.deadline: n for n in news if n.kind == "reminder"}.items():
        late, time = names("reminder", deadline), _time_left(notice, words)
        lines.append(words.gettext("Time left for {names}: {time}.", names=late, time=time))
    return f"{weekend.board.name} · " + "\n".join(lines)
