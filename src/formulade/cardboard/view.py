"""A companion's cars and its open question, as the screens show them."""

from typing import cast

from formulade.cardboard import reports
from formulade.cardboard.actions import PickGear, Purpose
from formulade.cardboard.companion import Companion
from formulade.cardboard.messages import Awaited, BuildRoom, CarOnBoard, MoveOnBoard, PricedOffer
from formulade.cardboard.tabletop import HandMove
from formulade.engine import damage
from formulade.engine.car import build_facts
from formulade.engine.dice import BLACK_DIE, start_result, weather_for
from formulade.engine.pits import exit_cells


def car_view(companion: Companion, seat: int, acts: bool) -> CarOnBoard:
    """`acts` says whether the viewer may act for that seat."""
    grid, table, *_ = companion.moment
    car, entry, calm = companion.cars[seat], companion.setup.seats[seat], companion.after_tests[0]
    move = table.open_move(seat) if table else None
    return CarOnBoard(
        seat=seat,
        name=car.name,
        colour=entry.colour,
        second=entry.second,
        status=car.status,
        out_by=table.out_by[seat] if table and car.status == "out" else None,
        gear=car.gear,
        lap=min(max(car.lap, 1), companion.setup.laps),
        build=dict(car.build),
        wear=dict(car.wear),
        compound=car.compound,
        fitted=car.fitted,
        mechanics=car.mechanics,
        in_pits=car.cell.in_pits,
        played=bool(calm and seat != calm.playing and seat not in calm.yet_to_play),
        grid_rolls=list(grid.rolls[seat]),
        move=move and _move_view(move, seat),
        offers=companion.offers(seat) if acts else [],
        may_touch=reports.may_touch(table, seat) if table and acts else [],
        may_build=_room(companion, seat) if acts and not table and grid.may_build else None,
    )


def _move_view(move: HandMove, seat: int) -> MoveOnBoard:
    return MoveOnBoard(
        cause=move.stride.cause,
        gear=move.cars[seat].gear,
        roll=move.roll,
        cells=move.stride.cells,
        slide=move.stride.slide,
        extra=move.stride.extra,
        short=move.short,
        blocked=move.blocked,
        overshoot=move.overshoot,
        paid=dict(move.paid),
    )


def _room(companion: Companion, seat: int) -> BuildRoom:
    entry = companion.setup.seats[seat]
    facts = build_facts(companion.moment.grid.rules.for_driver(entry.points))
    chosen = {str(part): amount for part, amount in (entry.build or {}).items()}
    return BuildRoom(build={**facts["stock"], **chosen}, refitted=entry.refitted, **facts)


def awaited(companion: Companion) -> Awaited | None:
    grid, table = companion.moment.grid, companion.asking
    asked = Awaited(
        kind="start", seat=grid.order[0], purpose=None, gears=[], faces=[], outcomes=[], stake={}, then=[]
    )
    if table is None:
        return _for_die(companion, asked, *grid.die) if grid.die else asked
    if (question := table.question) is None:
        return None
    seat = question.car.seat
    if question.kind == "gear":
        gears = [
            PricedOffer(action=PickGear(seat, n), cost=dict(c), outcome=None) for n, c in question.options
        ]
        return {**asked, "kind": "gear", "seat": seat, "gears": gears}
    if question.kind == "move":
        return {**asked, "kind": "done", "seat": seat}
    if question.purpose == "gear":
        faces = sorted({face.value for face in question.options})
        return {**asked, "kind": "die", "seat": seat, "purpose": "gear", "faces": faces}
    return _for_die(companion, asked, seat, question.purpose)


def _for_die(companion: Companion, asked: Awaited, seat: int, purpose: str) -> Awaited:
    grid, table, faces = companion.moment.grid, companion.asking, [face.value for face in BLACK_DIE]
    if table and purpose in damage.TESTS:
        stake, worst = damage.at_stake(purpose, grid.rules, table.raining)
        asked["outcomes"] = ["fail" if roll <= worst else "pass" for roll in faces]
        asked["stake"], asked["then"] = dict(stake), companion.after_tests[1][1:]
    elif purpose == "start":
        asked["outcomes"] = [start_result(roll, grid.rules) for roll in faces]
    elif purpose == "pit":
        asked["outcomes"] = ["leave" if exit_cells(roll) else "stay" for roll in faces]
    elif purpose != "grid":
        asked["outcomes"] = [weather_for(grid.board, roll) for roll in faces]
    return {**asked, "kind": "die", "seat": seat, "purpose": cast(Purpose, purpose), "faces": faces}
