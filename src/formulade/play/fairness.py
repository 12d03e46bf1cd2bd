"""What a record says about its dice, and the check of every die against the race's seed."""

from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field

from formulade.errors import BadFileError
from formulade.play.game import Action, Game
from formulade.reading import validated

_Hex = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]


class _Dice(BaseModel):
    seed_hash: _Hex
    seed: _Hex | None = None
    unverified: list[str] = []


class _Record(BaseModel):
    dice: _Dice | None = None
    take_backs: list[Any] = []
    rewinds: list[Any] = []
    timeouts: list[Any] = []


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
    return {
        "dice": {"seed_hash": game.dice.seed_hash, **seed, "unverified": list(game.unverified)},
        **{
            f"{kind}s": [
                {"car": names[note.seat], "round": note.round} for note in game.notes if note.kind == kind
            ]
            for kind in ("take_back", "rewind", "timeout")
        },
    }


def verify(record: object, game: Game, actions: list[Action]) -> Verdict:
    """`game` is at the record's beginning, with its seed. Raises `BadFileError` at the first false die."""
    claims = validated(_Record, record)
    assert claims.dice is not None
    if game.dice.seed_hash != claims.dice.seed_hash:
        raise BadFileError("The seed does not match the hash that was published at the start.")
    excused, verified, unverified = set(claims.dice.unverified), 0, 0
    for action in actions:
        weekend = game.facing(action.get("lap")).weekend
        if "die" in action.get("answer", ()) and (waiting := weekend.waiting):
            due, occasion, _ = game.dice.roll(weekend, waiting)
            if occasion in excused:
                unverified += 1
            elif action["answer"]["die"] == due:
                verified += 1
            else:
                raise BadFileError(
                    "{name}’s die on the occasion {occasion} shows {shown}, but the seed gives {due}.",
                    name=weekend.setup.seats[waiting.seat].name,
                    occasion=occasion,
                    shown=action["answer"]["die"],
                    due=due,
                )
        game = game.after(action)
    if not game.over:
        raise BadFileError("The record stops before the end of the race, so some of its dice are missing.")
    undone = (len(claims.take_backs), len(claims.rewinds), len(claims.timeouts))
    return Verdict(claims.dice.seed_hash, verified, unverified, *undone)
