"""A car, its build and its wear (rules, part 2)."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Any, Final, Literal, NamedTuple, get_args

from typing_extensions import TypedDict

from formulade.engine.board import Cell
from formulade.engine.rulebook import DEFAULT_RULES, Rules
from formulade.errors import BadFileError

Points = Mapping[str, int]
"""Wear points by part: a build, what is left of it, or a cost."""
Compound = Literal["hard", "soft", "wet"]
Status = Literal["racing", "finished", "out"]

MAX_CARS = 10
STOCK: Points = MappingProxyType(
    {"tyres": 6, "brakes": 3, "fuel": 3, "chassis": 3, "engine": 3, "suspension": 2}
)
PARTS = tuple(STOCK)
POOL: Final = "pool"
"""The only part of a car under a rulebook with one pool of points."""
VitalPart = Literal["chassis", "engine", "suspension", "pool"]
VITAL_PARTS: tuple[VitalPart, ...] = get_args(VitalPart)
FREE: Points = MappingProxyType({})


class Car(NamedTuple):
    name: str
    seat: int
    """Its place in the entry order, from 0."""
    cell: Cell
    """Where it is, or was when it left the race."""
    lap: int = 0
    gear: int = 0
    stops: int = 0
    build: Points = STOCK
    wear: Points = STOCK
    compound: Compound = "hard"
    fitted: int = 1
    mechanics: int = 0
    status: Status = "racing"
    place: int | None = None
    home: bool = False
    """Whether its build includes the extra points for a home circuit."""

    @property
    def racing(self) -> bool:
        return self.status == "racing"

    @property
    def on_track(self) -> bool:
        return self.status == "racing" and not self.cell.in_pits

    def driven(self, cell: Cell, lap: int, gear: int, stops: int) -> "Car":
        """`_replace` for the fields that change every turn, at a third of its cost."""
        return tuple.__new__(Car, (self.name, self.seat, cell, lap, gear, stops, *self[6:]))

    def paying(self, cost: Points) -> "Car":
        if not cost:
            return self
        wear = dict(self.wear)
        for part, amount in cost.items():
            wear[part] -= amount
        return tuple.__new__(Car, (*self[:7], wear, *self[8:]))


def points(**amounts: int) -> Points:
    """A cost, without its zeros."""
    return MappingProxyType({part: amount for part, amount in amounts.items() if amount})


def plus(cost: Points, more: Points) -> Points:
    return points(**{part: cost.get(part, 0) + more.get(part, 0) for part in (*cost, *more)})


def stops_on_the_grid(slot: Cell) -> int:
    """Where the grid reaches back into a corner, the cars there have made its stops."""
    return slot.corner.stops if slot.corner else 0


def stops_owed(car: Car) -> int:
    return max(car.cell.corner.stops - car.stops, 0) if car.cell.corner else 0


def one_point(part: str, rules: Rules) -> Points:
    """One point of that part, or of the pool that stands for it."""
    return {POOL if rules.edition.pooled else part: 1}


def mechanics_for(laps: int, rules: Rules = DEFAULT_RULES) -> int:
    return 2 if laps >= 3 and rules.edition.long_stops else 0


def _most(part: str, rules: Rules) -> int:
    limit = rules.edition.most_tyres if part == "tyres" else rules.edition.most_of_a_part
    left_by_the_others = rules.build_points - len(PARTS) + 1
    return min(limit or left_by_the_others, left_by_the_others)


def fewest_points(rules: Rules) -> int:
    return 1 if rules.pooled else len(PARTS)


def check_points(rules: Rules) -> None:
    """Refuses a total that no build could have."""
    edition = rules.edition
    if rules.build_points < fewest_points(rules):
        raise BadFileError("A car needs at least {least} points to build with.", least=fewest_points(rules))
    if edition.most_tyres and edition.most_of_a_part:
        most = edition.most_tyres + edition.most_of_a_part * (len(PARTS) - 1)
        if rules.build_points > most:
            raise BadFileError("A car in this rulebook can hold at most {most} points.", most=most)


def scaled_build(model: Points, rules: Rules) -> Points:
    """A build in the proportions of `model`, with the rules' points and within their limits."""
    build = dict.fromkeys(PARTS, 1)
    for _ in range(rules.build_points - len(PARTS)):
        with_room = (part for part in PARTS if build[part] < _most(part, rules))
        build[min(with_room, key=lambda part: (build[part] + 0.5) / model[part])] += 1
    return points(**build)


@lru_cache(maxsize=256)
def stock_build(rules: Rules) -> Points:
    """The stock car, in the same proportions whatever the points to build with."""
    return points(pool=rules.build_points) if rules.pooled else scaled_build(STOCK, rules)


def build_limits(rules: Rules) -> Mapping[str, tuple[int, int]]:
    """The least and the most that a build may put in each part."""
    if rules.pooled or rules.stock_only:
        return {part: (amount, amount) for part, amount in stock_build(rules).items()}
    return {part: (1, _most(part, rules)) for part in PARTS}


class BuildLimits(TypedDict):
    points: int
    least: dict[str, int]
    most: dict[str, int]
    fixed: bool
    """Whether the stock car is the only one allowed."""


class BuildFacts(TypedDict):
    stock: dict[str, int]
    limits: BuildLimits


def build_facts(rules: Rules) -> BuildFacts:
    """All that it takes to build a car."""
    limits = build_limits(rules)
    least, most = ({part: span[end] for part, span in limits.items()} for end in (0, 1))
    return {
        "stock": dict(stock_build(rules)),
        "limits": {"points": rules.build_points, "least": least, "most": most, "fixed": least == most},
    }


def home_points(rules: Rules) -> Points:
    """What a driver gets on top of the build at a home circuit."""
    return points(**{POOL if rules.pooled else "tyres": rules.home_tyres})


def check_parts(name: str, parts: Iterable[str], rules: Rules) -> None:
    for part in parts:
        if part not in ((POOL,) if rules.pooled else PARTS):
            raise BadFileError("{name}’s car has no “{part}” in this rulebook.", name=name, part=part)


def check_build(name: str, build: Points, rules: Rules = DEFAULT_RULES) -> None:
    check_parts(name, build, rules)
    if not rules.pooled and (set(build) != set(PARTS) or min(build.values()) < 1):
        raise BadFileError("{name}’s build needs at least 1 point in each of the six parts.", name=name)
    if sum(build.values()) != rules.build_points:
        raise BadFileError(
            "{name}’s build has {points} points; it must have {total}.",
            name=name,
            points=sum(build.values()),
            total=rules.build_points,
        )
    if rules.stock_only and build != stock_build(rules):
        raise BadFileError("{name}’s build must be the stock one: this race is for stock cars.", name=name)
    for part, (least, most) in build_limits(rules).items():
        check_amount(name, part, build[part], least, most)


def new_build(name: str, chosen: Mapping[Any, int], rules: Rules, home: bool = False) -> dict[str, int]:
    """A new car's points, checked against its driver's rules. A part that is not chosen is stock."""
    try:
        check_points(rules)
    except BadFileError as reason:
        raise BadFileError("{name}: {reason}", name=name, reason=reason) from reason
    build = {**stock_build(rules), **chosen}
    check_build(name, build, rules)
    for part, extra in home_points(rules).items() if home else ():
        build[part] += extra
    return build


def check_amount(name: str, part: str, amount: int, least: int, most: int) -> None:
    if not least <= amount <= most:
        raise BadFileError(
            "{name}’s “{part}” must be from {least} to {most}.", name=name, part=part, least=least, most=most
        )
