"""The guided first lap: its lessons in their order round Monza, and the easy race that follows."""

from formulade.engine.moves import Move
from formulade.engine.race import Race
from formulade.play.lesson import LEARNER, Lesson, Turn
from formulade.play.rivals import COLOURS, field_of
from formulade.play.setup import Seat, Setup
from formulade.records.reader import RulesFile

CIRCUIT = "monza"
_LAPS = 3
"""The fewest that give the mechanics something to offer."""
_ROLLS = {1: 2, 2: 4, 3: 7, 4: 9, 5: 19}
_WORN = {"tyres": 2, "brakes": 1}


def _free(race: Race, move: Move) -> bool:
    return move.free


def _in_second(race: Race, move: Move) -> bool:
    return move.free and race.cars[LEARNER].gear == 2


def _stops_in_the_corner(race: Race, move: Move) -> bool:
    return move.free and move.cell.corner is not None


def _pays_in_tyres(race: Race, move: Move) -> bool:
    return set(move.cost) == {"tyres"} and not move.spins(race.cars[LEARNER])


def _brakes_in_time(race: Race, move: Move) -> bool:
    return set(move.cost) == {"brakes"} and move.cell.corner is not None


def _takes_the_lead(race: Race, move: Move) -> bool:
    return move.free and move.cell.progress > race.standings[0].cell.progress


def _reaches_the_box(race: Race, move: Move) -> bool:
    return move.cell is race.board.box(LEARNER)


def _finishes(race: Race, move: Move) -> bool:
    return move.finishes


def _car(cell: str, gear: int, lap: int = 1, **more: object) -> dict[str, object]:
    return {"cell": cell, "gear": gear, "lap": lap, **more}


LESSONS = {
    "gears": Lesson((_car("R143", 0, lap=0),), (Turn(_free, _ROLLS), Turn(_in_second, _ROLLS)), round=1),
    "corners": Lesson((_car("M19", 4),), (Turn(_stops_in_the_corner, {**_ROLLS, 5: 17}),), round=6),
    "overshoot": Lesson((_car("L45", 3),), (Turn(_pays_in_tyres, {3: 8}, gear=3),), round=8),
    "braking": Lesson(
        (_car("L52", 4, wear={"tyres": 2}),), (Turn(_brakes_in_time, {4: 11}, gear=4),), round=10
    ),
    "overtaking": Lesson(
        (_car("M68", 3, wear=_WORN), _car("M70", 3)), (Turn(_takes_the_lead, {**_ROLLS, 4: 12}),), round=12
    ),
    "stops": Lesson(
        (_car("M93", 3, stops=1, wear=_WORN),),
        (Turn(_stops_in_the_corner, {**_ROLLS, 3: 5}),),
        round=15,
    ),
    "pits": Lesson((_car("R127", 4, wear=_WORN),), (Turn(_reaches_the_box, _ROLLS, gear=4),), round=20),
    "flag": Lesson(
        (_car("M135", 4, lap=_LAPS), _car("M137", 4, lap=_LAPS)), (Turn(_finishes, _ROLLS),), round=55
    ),
}


def _against_rookies(player: str, rivals: int, colour: str = COLOURS[0]) -> list[Seat]:
    learner = Seat(name=player, colour=colour)
    return [learner, *(Seat(**rival._asdict()) for rival in field_of(["rookie"] * rivals, [learner]))]


def school(player: str) -> Setup:
    """What all the lessons share. They speak of a red car."""
    return Setup(laps=_LAPS, seats=_against_rookies(player, 1), coach=False)


def first_race(player: str, colour: str) -> Setup:
    """One lap from pole, in which no mistake puts a car out."""
    return Setup(
        laps=1, seats=_against_rookies(player, 3, colour), grid="given", rules=RulesFile(forgiving=True)
    )
