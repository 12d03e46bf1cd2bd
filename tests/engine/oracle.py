"""The moves that the rules offer, by trying every path. It shares no code with the engine."""

from itertools import pairwise

EMERGENCY = {0: (0, 0), 1: (1, 0), 2: (2, 0), 3: (3, 0), 4: (3, 1), 5: (3, 2), 6: (3, 3)}


def crosses(a, b):
    return b["progress"] < a["progress"]


def enters_pits(a, b):
    return a["lane"] != "pit" and b["lane"] == "pit"


class Oracle:
    """One car about to move. `roll` is the gear die's, or None for a tow."""

    def __init__(self, race, car, roll):
        board = race.board.document
        self.cells = {cell["id"]: cell for cell in board["cells"]}
        self.demands = {corner["name"]: corner["stops"] for corner in board["corners"]}
        self.box = board["boxes"][car.seat] if car.seat < len(board["boxes"]) else None
        others = (self.cells[other.cell.id] for other in race.cars if other.racing and other is not car)
        self.others = [cell for cell in others if cell["lane"] != "pit"]
        self.debris = {cell.id for cell in race.debris}
        self.car, self.laps, self.tow = car, race.laps, roll is None
        self.always_emergency = race.rules.emergency_braking
        age, soft, dry = max(car.lap, 1) - car.fitted, car.compound == "soft", not race.raining
        self.factor = (3 if age >= 2 else 2) if soft else 2 if car.compound == "wet" and dry else 1
        self.slide = 0 if dry or self.tow else 1 if car.compound == "wet" else 3
        self.extra = int(soft and dry and age <= 0 and not self.tow)
        self.roll = 3 if self.tow else max(roll - (soft and dry and age >= 2), 1)
        self.paths = list(self.extend([self.cells[car.cell.id]]))

    def extend(self, path):
        yield path
        if self.arrived(path):
            return
        for name in path[-1]["next"]:
            longer = [*path, self.cells[name]]
            if len(longer) - 1 <= self.full_length(longer) + self.extra and self.last_step_is_legal(longer):
                yield from self.extend(longer)

    def full_length(self, path):
        return self.roll + self.slide * any("corner" in cell for cell in path[: self.roll + 1])

    def lap(self, path):
        return self.car.lap + sum(crosses(a, b) for a, b in pairwise(path))

    def arrived(self, path):
        return len(path) > 1 and (path[-1]["id"] == self.box or self.lap(path) > self.laps)

    def last_step_is_legal(self, path):
        a, b = path[-2:]
        if b in self.others:
            return False
        if enters_pits(a, b) and (self.tow or not 1 <= self.lap(path[:-1]) < self.laps):
            return False
        if self.overshoot(path)[0]:
            lane_goes_on = any(self.cells[name]["lane"] == a["lane"] for name in a["next"])
            if enters_pits(a, b) or (lane_goes_on and a["lane"] != b["lane"]):
                return False
        return self.keeps_lane_rules(path)

    def keeps_lane_rules(self, path):
        left = []
        for n, (a, b) in enumerate(pairwise(path)):
            if "corner" in a or "pit" in (a["lane"], b["lane"]):
                left = []
            elif a["lane"] == b["lane"]:
                continue
            elif all(path[at]["lane"] != b["lane"] for at in left):
                left.append(n)
                if len(left) > 2:
                    return False
            elif path[left[-1]]["lane"] == b["lane"] and self.overtakes(path[left[-1] : n + 2]):
                left.pop()
            else:
                return False
        return True

    def overtakes(self, stretch):
        crossings = sum(crosses(a, b) for a, b in pairwise(stretch))
        start, end = (0, stretch[0]["progress"]), (crossings, stretch[-1]["progress"])
        in_lane = [cell for cell in self.others if cell["lane"] == stretch[0]["lane"]]
        return any(start < (lap, cell["progress"]) < end for cell in in_lane for lap in range(crossings + 1))

    def overshoot(self, path):
        """The cells driven beyond a corner that was left too soon, and whether that is fatal."""
        stops = self.car.stops
        for n, (a, b) in enumerate(pairwise(path), 1):
            if "corner" in a and a["corner"] != b.get("corner"):
                lacking = self.demands[a["corner"]] - stops
                if lacking > 0:
                    beyond = [cell.get("corner") for cell in path[n:]]
                    through = any(here and here != then for here, then in pairwise(beyond))
                    return len(beyond), lacking > 1 or through or (not stops and any(beyond))
                stops = 0
        return 0, False

    def short(self, path):
        return 0 if self.arrived(path) else max(self.full_length(path) - (len(path) - 1), 0)

    def blocked(self):
        on_course = (path for path in self.paths if not any(enters_pits(a, b) for a, b in pairwise(path)))
        return not self.tow and all(self.short(path) for path in on_course)

    def cost(self, short, overshoot, blocked):
        blocked = blocked or self.always_emergency
        if blocked and short not in EMERGENCY:
            return None
        brakes, tyres = EMERGENCY[short] if blocked else (short, 0)
        if blocked and (lacking := brakes - self.car.wear["brakes"]) > 0:
            brakes, tyres = brakes - lacking, tyres + lacking
        cost = {"brakes": brakes, "tyres": tyres + overshoot * self.factor}
        if any(amount > self.car.wear[part] for part, amount in cost.items()):
            return None
        return {part: amount for part, amount in cost.items() if amount}

    def moves(self):
        """For each destination, its cost and the debris on the way."""
        blocked, ranks = self.blocked(), {}
        for path in self.paths:
            end, (overshoot, fatal) = path[-1], self.overshoot(path)
            if fatal or (len(path) == 1 and not blocked):
                continue
            last_in_pits = end["lane"] == "pit" and all(self.cells[n]["lane"] != "pit" for n in end["next"])
            waits = blocked and path[0]["lane"] == "pit" and last_in_pits
            debris = sum(cell["id"] in self.debris for cell in path[1:])
            ranks.setdefault(end["id"], []).append((0 if waits else self.short(path), overshoot, debris))
        best = {name: min(found) for name, found in ranks.items()}
        priced = {name: (self.cost(*rank[:2], blocked), rank[2]) for name, rank in best.items()}
        return {name: move for name, move in priced.items() if move[0] is not None}
