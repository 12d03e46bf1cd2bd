"""What wear is worth to `club`, in rounds. All that it knows of particular parts is here."""

from formulade.engine.car import POOL, VITAL_PARTS, Points
from formulade.engine.rulebook import Rules

OUT_COST = 40.0
"""How many rounds slower the driver would finish, rather than go out."""
_FORGIVEN_COST = 5.0
"""What a lost move and a standing start come to."""

MOST_SLACK = 9
SLACK_TO_BRAKE = (0, 1, 4, 7)
"""The slack at which the plan trusts that there are brakes enough to stop 0, 1, 2 or 3 cells short."""
TRAFFIC_RISK = tuple(0.25 * 0.6**cells for cells in range(MOST_SLACK + 1))
"""Rounds a turn, by slack: the plan is for an empty track, and a blocked car needs something in hand."""
SKIP_PRICE = 0.6
"""What the plan expects to pay for each point that a later skip of gears will cost."""

_LOST_A_ROUND = 0.02
"""Roughly how fast the black die takes the points of a vital part."""
_SPARE_WORTH = {"tyres": 0.6, "brakes": 1.2, "fuel": 1.2}
"""What having none left costs, on top of the slack. Each point in hand halves it."""
_FAR_FROM_THE_FLAG = 20
_POOL_LOST_A_ROUND = 0.08
_POOL_POINT_WORTH = 0.2


def out_cost(rules: Rules) -> float:
    return _FORGIVEN_COST if rules.forgiving else OUT_COST


def point_price(rules: Rules) -> float:
    """What any point spent costs for certain: in qualifying, as much as a roll."""
    return float(rules.qualifying)


def slack(wear: Points, factor: int) -> int:
    """How many cells too many the car can roll from here on, and neither spin nor go out."""
    if "tyres" in wear:
        cells = wear.get("brakes", 0) + max(wear["tyres"] - 1, 0) // factor
    else:
        cells = max(sum(wear.values()) - 1, 0) // factor
    return min(cells, MOST_SLACK)


def burden(wear: Points, rounds_left: float, rules: Rules) -> float:
    """The rounds that this wear is likely to cost, beyond what its slack accounts for."""
    if rules.qualifying:
        return point_price(rules) * (rules.build_points + rules.home_tyres - sum(wear.values()))
    expected_loss = min(_LOST_A_ROUND * rounds_left, 0.8)
    far = min(rounds_left / _FAR_FROM_THE_FLAG, 1.0)
    if POOL in wear:
        loss = _POOL_LOST_A_ROUND * rounds_left
        spent = max(rules.build_points + rules.home_tyres - wear[POOL], 0)
        return out_cost(rules) * (loss / (1 + loss)) ** wear[POOL] + far * _POOL_POINT_WORTH * spent
    total = 0.0
    for part, left in wear.items():
        if part in VITAL_PARTS:
            chance_of_losing_all = 1.0
            for point in range(1, left + 1):
                chance_of_losing_all *= expected_loss / (point + expected_loss)
            total += out_cost(rules) * chance_of_losing_all
        else:
            total += far * _SPARE_WORTH.get(part, 0.0) * 0.5**left
    return total
