"""Why the race, and not only the road, makes one answer better than another. The pages make the sentences."""

from typing import Literal

from propcache import cached_property
from typing_extensions import TypedDict

from formulade.bots.coaching.facts import earns_tow, ratio
from formulade.bots.coaching.judges import Expectation, Judge, LoneJudge, asked
from formulade.bots.coaching.traffic import Harm, HoldUp, blocks, boxed_in
from formulade.bots.guide import careful_guide
from formulade.engine.dice import GEAR_DICE
from formulade.engine.gears import Shift
from formulade.engine.moves import Move
from formulade.engine.odds import prospects
from formulade.engine.race import Race
from formulade.engine.table import Option

_BOLDER = 0.05
"""One answer is bolder than another if it adds this much to the risk of going out."""
_HOPELESS = 0.75
"""An answer with so much risk tempts nobody."""
_FAVOURITE = 0.5
_SLIM = 0.01
"""A chance of winning that is not worth a word."""
_A_BLOCK, _BOXED_IN = 0.1, 0.3
"""The rounds that a car must lose by it."""
_SLOW_ANYWAY = 1
"""A move that loses so many rounds on an empty road needs no other reason."""
_OFTEN = 0.2
"""Of a rival's rolls."""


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
        if self._is_good(expects):
            return self._block(option) or (
                self._care(option, expects) if self._leads else self._gamble(expects)
            )
        return self._misjudged_risk(option, expects) or self._lost_in_traffic(option)

    def _is_good(self, expects: Expectation) -> bool:
        return self._judge.grade(expects, self._best) == "good"

    def _care(self, option: Option, expects: Expectation) -> RiskReason | None:
        if expects.win < _FAVOURITE or self._overshoots(option):
            return None
        worse = (pair for pair in self._ranking if not self._is_good(pair[1]))
        return {"kind": "care"} if any(self._is_rash(*pair) for pair in worse) else None

    def _gamble(self, expects: Expectation) -> RiskReason | None:
        safer = self._safer_than(expects)
        if not safer or self._is_good(safer[0]):
            return None
        only = expects.win >= _SLIM and max(each.win for each in safer) < min(expects.win / 5, 2 * _SLIM)
        return {"kind": "only_chance" if only else "gamble"}

    def _misjudged_risk(self, option: Option, expects: Expectation) -> RiskReason | None:
        if self._is_rash(option, expects):
            return {"kind": "lead_at_risk" if self._leads else "reckless"}
        is_the_safe_way = expects in self._safer_than(self._best)[:1]
        return {"kind": "timid"} if is_the_safe_way and not self._leads else None

    def _safer_than(self, bold: Expectation) -> list[Expectation]:
        return [each for _, each in self._ranking if each.out <= bold.out - _BOLDER]

    def _is_rash(self, option: Option, expects: Expectation) -> bool:
        """Whether it is bolder than the best answer, and yet might come off. A leader also fears a spin."""
        if self._best.out + _BOLDER <= expects.out:
            return expects.out < _HOPELESS
        return self._leads and self._overshoots(self._best_option) < self._overshoots(option) < _HOPELESS

    def _overshoots(self, option: Option) -> float:
        """For a gear, the share of its rolls that can't stop in time."""
        if not isinstance(option, Shift):
            return 0
        rolls = prospects(self._race, asked(self._race).car, (option,))[option.gear]
        too_long = [roll.faces for roll in rolls if all(move.overshoot for move in roll.moves)]
        return sum(too_long) / len(GEAR_DICE[option.gear])

    def _block(self, option: Option) -> BlockReason | None:
        move = self._last_move(option)
        if not move or not (held := self._best_block if option is self._best_option else self._blocks(move)):
            return None
        return {
            "kind": "block",
            "rival": held.rival,
            "inside": move.cell.corner is not None and move.cell.lane == move.cell.corner.inside,
            "gear": held.gear,
            "harm": held.harm,
            "chance": ratio(held.faces, len(GEAR_DICE[held.gear])),
        }

    def _lost_in_traffic(self, option: Option) -> TrafficReason | None:
        """Only where the other cars cost the move more than the road does."""
        race, move, best = self._race, self._last_move(option), self._last_move(self._best_option)
        if not (move and best):
            return None
        guide, car = careful_guide(race.board, race.rules, race.laps), asked(race).car
        slower = guide.after_move(car, move, race.raining) - guide.after_move(car, best, race.raining)
        block = self._best_block
        if block and block.rounds >= slower and _rounds(blocks(race, move)) < _A_BLOCK / 2:
            return {"kind": "missed_block", "rival": block.rival}
        held = boxed_in(race, move) if slower < _SLOW_ANYWAY else None
        if held and held.rounds - self._best_boxed_in >= max(_BOXED_IN, slower):
            return {"kind": "boxed_in", "rival": held.rival}
        return None

    @cached_property
    def _best_block(self) -> HoldUp | None:
        move = self._last_move(self._best_option)
        return self._blocks(move) if move else None

    @cached_property
    def _best_boxed_in(self) -> float:
        move = self._last_move(self._best_option)
        return _rounds(boxed_in(self._race, move)) if move else 0

    def _blocks(self, move: Move) -> HoldUp | None:
        held = blocks(self._race, move)
        telling = held and held.rounds >= _A_BLOCK and held.faces >= _OFTEN * len(GEAR_DICE[held.gear])
        return held if telling else None

    def _last_move(self, option: Option) -> Move | None:
        """The answer, if it is a move that leaves the car on the track for the others to meet."""
        if not isinstance(option, Move) or option.cell.in_pits or earns_tow(self._race, option):
            return None
        return option


def _rounds(held: HoldUp | None) -> float:
    return held.rounds if held else 0
