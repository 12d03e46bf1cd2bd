"""Playing a turn ahead: the question that a waiting driver may answer early, and taking their orders.

Someone with two cars plays their turns in order. Once they have seen the second car's roll,
the first car's orders are sealed, and a stand-in settles whatever those leave open.
"""

from dataclasses import replace
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field

from formulade.engine.ahead import moving_before, turn_ahead, turns_to_come
from formulade.engine.answers import Answer, chosen
from formulade.engine.dice import CLEAN_START
from formulade.engine.driving import after_move
from formulade.engine.moves import Move
from formulade.engine.pits import PitStop, pit_stops
from formulade.engine.race import Race
from formulade.errors import IllegalAnswerError
from formulade.live.orders import Order, Otherwise, Tow, Wish, binding_answer
from formulade.live.race import LiveRace
from formulade.play.actions import Answered
from formulade.play.game import Game
from formulade.play.setup import PERSON
from formulade.reading import Whole, validated
from formulade.store.races import moved_on

MOST_WISHES = 100


class ListOfCells(BaseModel):
    moves: Annotated[list[str], Field(max_length=MOST_WISHES)]
    otherwise: Otherwise = "ask"
    tow: Tow = "ask"
    pit: dict[str, Any] | None = None


class _Gear(BaseModel):
    gear: Whole


class Rehearsal(NamedTuple):
    """A turn to come, played as far as its orders go."""

    seat: int
    order: Order | None
    game: Game
    rolls: dict[str, int]
    """By purpose."""
    to_move: list[int]

    @property
    def race(self) -> Race:
        assert self.game.weekend.race is not None
        return self.game.weekend.race

    @property
    def kind(self) -> str | None:
        """What it asks next. A car that stalls, or has no move, is asked nothing."""
        asked, order = self.race.question, self.order
        if asked is None or (order and not order.in_play(self.race)):
            return None
        return None if asked.kind == "die" and asked.purpose not in ("start", "gear") else asked.kind

    @property
    def complete(self) -> bool:
        return self.kind is None or bool(self.order and self.order.wishes)

    @property
    def pit_stops(self) -> tuple[PitStop, ...]:
        """Those on offer in its box, if one of its moves ends there."""
        race, asked = self.race, self.race.question
        moves: tuple[Move, ...] = asked.options if asked and self.kind == "move" else ()
        into = (move for move in moves if move.cell is race.board.box(self.seat) and len(move.path) > 1)
        return next((pit_stops(after_move(race.cars[self.seat], move), race.rules) for move in into), ())


def _rehearsed(live: LiveRace, race: Race, round_: int, seat: int) -> Rehearsal:
    order, ahead = live.seating.ahead.order_for(round_, seat), turn_ahead(race, seat)
    if not order and ahead.question and ahead.question.purpose == "start":
        # No die is shown until the gear is final.
        ahead = ahead.answer({"die": CLEAN_START})
    game = replace(live.game, weekend=replace(live.game.weekend, race=ahead))
    turn = Rehearsal(seat, order, game, {}, moving_before(race, seat))
    while order and turn.kind in ("gear", "die") and (waiting := turn.game.weekend.waiting):
        if (answer := binding_answer(order, turn.race)) is None and game.weekend.setup.own_dice:
            break
        action = (
            turn.game.rolled(waiting)
            if answer in (None, {"die": None})
            else Answered({**(answer or {})}, "person")
        )
        rolls = {waiting.purpose: action.answer["die"]} if waiting.kind == "die" else {}
        turn = turn._replace(game=turn.game.after(action), rolls=turn.rolls | rolls)
    return turn


def rehearsals(live: LiveRace, person: str) -> list[Rehearsal]:
    """This person's turns that have orders, and then the first that lacks some."""
    game, race = live.game, live.game.weekend.race
    if race is None or not game.weekend.setup.online or game.over or game.in_lobby or game.clocks.paused:
        return []
    own = [seat for seat in live.seats_of(person) if game.drivers[seat] == PERSON]
    if race.table.playing in own and race.cars[race.table.playing].racing:
        return []
    found = []
    for round_, seat in (turn for turn in turns_to_come(race) if turn[1] in own):
        if (order := live.seating.ahead.order_for(round_, seat)) and order.by != person:
            # Whoever had the seat before chose this gear, and its roll is their secret.
            break
        found.append(_rehearsed(live, race, round_, seat))
        if not found[-1].complete:
            break
    return found


def _with_list(turn: Rehearsal, order: Order, answer: Answer) -> Order:
    given, asked = validated(ListOfCells, answer), turn.race.question
    assert asked is not None
    moves = [chosen(asked, {"move": cell}) for cell in dict.fromkeys(given.moves)]
    wishes = tuple(Wish(m.cell.id, dict(m.cost), m.overshoot) for m in moves if isinstance(m, Move))
    in_the_box = asked._replace(kind="pit", options=turn.pit_stops)
    pit = chosen(in_the_box, given.pit).answer if given.pit else None
    otherwise = given.otherwise if wishes else "ask"
    return replace(
        order, wishes=wishes, otherwise=otherwise, tow=given.tow, pit=pit, raining=turn.race.raining
    )


def give(live: LiveRace, person: str, seen: int, answer: Answer) -> LiveRace:
    """A gear or a typed die is final. A list replaces the one before, and an empty one withdraws it."""
    live.require_holder(person)
    if not live.game.weekend.setup.online:
        raise IllegalAnswerError("Only an online race takes orders.")
    turns = rehearsals(live, person)
    # The last turn whose roll has been seen is the only one that is not sealed.
    turn = next((each for each in reversed(turns) if each.order or "gear" in answer), None)
    kind = "move" if "moves" in answer else "gear" if "gear" in answer else "die" if "die" in answer else None
    if kind is None:
        raise IllegalAnswerError("Orders are a “gear”, or a list of “moves”.")
    if turn is None or turn.kind != kind or not live.game.early_after[turn.seat] < seen <= len(live.frames):
        raise moved_on()
    asked, order = turn.race.question, turn.order
    assert asked is not None
    if order is None:
        chosen(asked, answer)
        order = Order(turn.seat, turn.race.round, person, validated(_Gear, answer).gear, turn.race.raining)
    elif kind == "die":
        typed = None if answer == {"die": None} else turn.game.weekend.understood(answer)["die"]
        order = replace(order, typed={**order.typed, asked.purpose: typed})
    else:
        order = _with_list(turn, order, answer)
    live, race = live.seated(ahead=live.seating.ahead.with_order(order)), live.game.weekend.race
    assert race is not None
    order = replace(order, complete=_rehearsed(live, race, order.round, order.seat).complete)
    return live.seated(ahead=live.seating.ahead.with_order(order))
