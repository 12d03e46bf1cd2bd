"""What a driver may do in a race, and when. Each function gives the race after it, or refuses by raising."""

from dataclasses import replace

from formulade.engine.answers import Answer
from formulade.errors import FormuladeError, IllegalAnswerError, NotYoursError, StaleError
from formulade.live.absences import with_returns
from formulade.live.race import LiveRace, now
from formulade.live.unrating import why_no_help
from formulade.play.actions import Chat, Note, TakeBack, Timeout

MOST_MESSAGES = 2000


def answer(race: LiveRace, person: str, seen: int, given: Answer) -> LiveRace:
    race.require_holder(person)
    if race.game.clocks.paused:
        raise StaleError("The race is paused.")
    if not (asked := race.question_for(person)):
        race.require_seen(seen)
        if race.questions:
            raise NotYoursError("It is not your turn.")
        raise IllegalAnswerError("The race is not waiting for a person’s answer.")
    race.require_seen(seen, asked[0])
    return race.after(asked[1].by_person(given, now()))


def why_no_take_back(race: LiveRace) -> FormuladeError | None:
    """Asked only while there is a last move."""
    game, move = race.game, race.game.undo.last_move()
    if game.clocks.paused:
        return StaleError("The race is paused.")
    if not game.weekend.setup.online:
        return None
    if game.undo.last_die > move.actions or race.unattended:
        return IllegalAnswerError("A die has been rolled since that move, so it stands.")
    if race.seating.ahead.seen_by(race.holders[move.seat], game.weekend.race):
        return IllegalAnswerError("You have seen your next roll, so that move stands.")
    if Note("take_back", move.seat, move.round) in game.notes:
        return IllegalAnswerError("Online, a driver takes a move back only once in a turn.")
    deadline = race.seating.deadlines.get(move.seat)
    deadlines = (deadline, *race.seating.round_deadlines)
    if any(each and each.turn == move.weekend.turn and each.at <= now() for each in deadlines):
        return IllegalAnswerError("That turn’s time is up, so its move stands.")
    return why_no_help(race, race.holders[move.seat] or race.owner)


def take_back(race: LiveRace, person: str, seen: int) -> LiveRace:
    race.require_holder(person, race.game.undo.last_mover)
    race.require_seen(seen)
    if reason := why_no_take_back(race):
        raise reason
    return race.after(TakeBack())


def _out_of_time(race: LiveRace, seat: int) -> LiveRace:
    """Someone whose orders fell short has not missed the round: their stand-in only finishes the turn."""
    order, closed = race.complete_order(seat), race.round_deadline and race.round_deadline <= now()
    if order and closed:
        return race.seated(ahead=race.seating.ahead.with_order(replace(order, otherwise="stand-in")))
    return race.after(Timeout(seat))


def time_out(race: LiveRace) -> LiveRace:
    """All that the passing of time brings: the end of a turn, or of an absence."""
    race = with_returns(race)
    for seat, deadline in race.deadlines.items():
        race = _out_of_time(race, seat) if deadline <= now() else race
    return race


def chat(race: LiveRace, person: str, text: str, name: str | None) -> LiveRace:
    setup, seat, host = race.game.weekend.setup, race.own_seat(person), person in race.hosts
    if not setup.online:
        raise NotYoursError("Only an online race has a chat.")
    if race.messages >= MOST_MESSAGES:
        raise IllegalAnswerError("This race’s chat is full: it holds {n} messages.", n=MOST_MESSAGES)
    if seat is None and not host and race.messages >= MOST_MESSAGES // 2:
        raise NotYoursError("The rest of this race’s chat is kept for its drivers.")
    return race.after(
        Chat(text, name, host=host) if seat is None else Chat(text, setup.seats[seat].name, seat)
    )
