"""Why the race, and not only the road, makes one answer better than another. The pages make the sentences."""

from typing import Literal

from typing_extensions import TypedDict

from formulade.bots.coaching.facts import earns_tow, ratio
from formulade.bots.coaching.judges import Expectation, Judge, LoneJudge, asked
from formulade.bots.coaching.traffic import Harm, HoldUp, blocks, boxed_in
from formulade.engine.dice import GEAR_DICE
from formulade.engine.moves import Move
from formulade.engine.race import Race
from formulade.engine.table import Option

BOLDER = 0.05
"""One answer is bolder than another if it adds this much to the risk of going out."""
_HOPELESS = 0.75
"""An answer with so much risk tempts nobody."""
_SLIM = 0.01
"""A chance of winning that is not worth a word."""
_A_BLOCK, _BOXED_IN = 0.1, 0.3
"""The rounds that a car must lose by it."""


class BlockReason(TypedDict):
    kind: Literal["block"]
    rival: int
    inside: bool
    """Whether the move ends in the inside lane of a corner."""
    gear: int
    harm: Harm
    chance: tuple[int, int]
    """In that gear, the rival comes to that harm so many times in so many."""


class TrafficReason(TypedDict):
    kind: Literal["missed_block", "boxed_in"]
    rival: int


class RiskReason(TypedDict):
    kind: Literal["only_chance", "gamble", "timid", "care", "lead_at_risk", "reckless"]


RaceReason = BlockReason | TrafficReason | RiskReason


class Reasons:
    """For the answers to one question. A reason is given only where the judge's figures bear it out."""

    def __init__(self, judge: Judge, race: Race, ranking: list[tuple[Option, Expectation]]) -> None:
        self._judge, self._race, self._ranking = judge, race, ranking
        self._best_option, self._best = ranking[0]
        self._leads = race.standings[0].seat == asked(race).car.seat

    def of(self, option: Option, expects: Expectation) -> RaceReason | None:
        if isinstance(self._judge, LoneJudge):
            return None
        if self._judge.grade(expects, self._best) == "good":
            return self._block(option) or self._daring(expects)
        return self._misjudged_risk(expects) or self._missed_block(option) or self._boxed_in(option)

    def _daring(self, expects: Expectation) -> RiskReason | None:
        worse = [each for _, each in self._ranking if self._judge.grade(each, self._best) != "good"]
        if self._leads:
            tempted = any(expects.out + BOLDER <= each.out < _HOPELESS for each in worse)
            return {"kind": "care"} if tempted and self._is_safe(expects) else None
        safer = [each for _, each in self._ranking if each.out <= expects.out - BOLDER]
        if not safer or safer[0] not in worse:
            return None
        only = expects.win >= _SLIM and max(each.win for each in safer) < min(expects.win / 5, 2 * _SLIM)
        return {"kind": "only_chance" if only else "gamble"}

    def _is_safe(self, expects: Expectation) -> bool:
        return expects.out < min(each.out for _, each in self._ranking) + BOLDER

    def _misjudged_risk(self, expects: Expectation) -> RiskReason | None:
        if self._best.out + BOLDER <= expects.out < _HOPELESS:
            return {"kind": "lead_at_risk" if self._leads else "reckless"}
        if expects.out <= self._best.out - BOLDER and not self._leads:
            return {"kind": "timid"}
        return None

    def _block(self, option: Option) -> BlockReason | None:
        held = self._held_up(option)
        if held is None or held.rounds < _A_BLOCK:
            return None
        assert isinstance(option, Move)
        corner = option.cell.corner
        return {
            "kind": "block",
            "rival": held.rival,
            "inside": corner is not None and option.cell.lane == corner.inside,
            "gear": held.gear,
            "harm": held.harm,
            "chance": ratio(held.faces, len(GEAR_DICE[held.gear])),
        }

    def _missed_block(self, option: Option) -> TrafficReason | None:
        best = self._held_up(self._best_option)
        if best and best.rounds - _rounds(self._held_up(option)) >= _A_BLOCK:
            return {"kind": "missed_block", "rival": best.rival}
        return None

    def _boxed_in(self, option: Option) -> TrafficReason | None:
        race, move, best = self._race, self._last_move(option), self._last_move(self._best_option)
        held = move and best and boxed_in(race, move)
        if (
            best
            and held
            and held.rounds >= _BOXED_IN
            and held.rounds - _rounds(boxed_in(race, best)) >= _BOXED_IN
        ):
            return {"kind": "boxed_in", "rival": held.rival}
        return None

    def _held_up(self, option: Option) -> HoldUp | None:
        move = self._last_move(option)
        return blocks(self._race, move) if move else None

    def _last_move(self, option: Option) -> Move | None:
        """The answer, if it is a move that leaves the car on the track for the others to meet."""
        if not isinstance(option, Move) or option.cell.in_pits or earns_tow(self._race, option):
            return None
        return option


def _rounds(held: HoldUp | None) -> float:
    return held.rounds if held else 0
