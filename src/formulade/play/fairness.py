"""What a record says about its dice, and the check of every die against the race's seed."""

from dataclasses import replace
from datetime import date
from typing import Annotated, Any, Final, NamedTuple

from pydantic import BaseModel, Field

from formulade.errors import BadFileError
from formulade.play.actions import Action, Answered, Note
from formulade.play.game import Game
from formulade.reading import Whole, validated

_KINDS: Final = ("take_back", "rewind", "timeout")
_Hex = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]


class _Dice(BaseModel):
    seed_hash: _Hex
    seed: _Hex | None = None
    unverified: list[str] = []
    daily: date | None = None


class _Note(BaseModel):
    car: str
    round: Annotated[Whole, Field(ge=0, le=10**6)]


_Notes = Annotated[list[_Note], Field(max_length=5000)]


class _Undone(BaseModel):
    take_backs: _Notes = []
    rewinds: _Notes = []
    timeouts: _Notes = []


class _Record(_Undone):
    dice: _Dice | None = None


class Verdict(NamedTuple):
    seed_hash: str
    verified: int
    unverified: int
    take_backs: int
    rewinds: int
    timeouts: int


def seed_of(record: object) -> str:
    dice = validated(_Record, record).dice
    if dice is None:
        raise BadFileError("This record has no seed: its dice were not rolled by a Formulade server.")
    if dice.seed is None:
        raise BadFileError("The seed is secret until the race is over. Download the record again then.")
    return dice.seed


def fairness_fields(game: Game) -> dict[str, Any]:
    names = [seat.name for seat in game.weekend.setup.seats]
    seed = {"seed": game.dice.seed} if game.over else {}
    daily = {"daily": day.isoformat()} if (day := game.weekend.setup.daily) else {}
    return {
        "dice": {"seed_hash": game.dice.seed_hash, **seed, **daily, "unverified": list(game.unverified)},
        **{
            f"{kind}s": [
                {"car": names[note.seat], "round": note.round} for note in game.notes if note.kind == kind
            ]
            for kind in _KINDS
        },
    }


def notes_in(record: object, names: list[str]) -> list[Note]:
    """What a record owns up to, which its copy owns up to as well."""
    claims, notes = validated(_Undone, record), []
    for kind in _KINDS:
        for note in getattr(claims, key := f"{kind}s"):
            if note.car not in names:
                raise BadFileError(
                    "“{field}” names {name}, who is not racing.", field=key, name=note.car[:40]
                )
            notes.append(Note(kind, names.index(note.car), note.round))
    return notes


def verify(record: object, game: Game, actions: list[Action]) -> Verdict:
    """`game` is at the record's beginning, with its seed. Raises `BadFileError` at the first false die."""
    claims = validated(_Record, record)
    assert claims.dice is not None
    if game.dice.seed_hash != claims.dice.seed_hash:
        raise BadFileError("The seed does not match the hash that was published at the start.")
    setup = game.weekend.setup.model_copy(update={"daily": claims.dice.daily})
    game = replace(game, weekend=replace(game.weekend, setup=setup))
    excused, verified, unverified = set(claims.dice.unverified), 0, 0
    for action in actions:
        if isinstance(action, Answered) and "die" in action.answer:
            weekend = game.facing(action.lap).weekend
            waiting = weekend.waiting
            assert waiting is not None
            due, occasion, _ = game.dice.roll(weekend, waiting)
            if occasion in excused:
                unverified += 1
            elif action.answer["die"] == due:
                verified += 1
            else:
                raise BadFileError(
                    "{name}’s die on the occasion {occasion} shows {shown}, but the seed gives {due}.",
                    name=weekend.setup.seats[waiting.seat].name,
                    occasion=occasion,
                    shown=action.answer["die"],
                    due=due,
                )
        game = game.after(action)
    if not game.over:
        raise BadFileError("The record stops before the end of the race, so some of its dice are missing.")
    undone = (len(claims.take_backs), len(claims.rewinds), len(claims.timeouts))
    return Verdict(claims.dice.seed_hash, verified, unverified, *undone)
