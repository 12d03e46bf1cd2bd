"""The question for a person, with all that the page shows about each answer. The engine works it all out."""

from collections import Counter
from itertools import groupby
from typing import cast

from formulade.engine import odds
from formulade.engine.car import Car, build_facts
from formulade.engine.damage import TESTS, at_stake
from formulade.engine.dice import start_result
from formulade.engine.driving import after_move
from formulade.engine.moves import Move, best_first
from formulade.engine.pits import exit_cells
from formulade.engine.race import Race
from formulade.engine.reasons import reasons
from formulade.engine.rulebook import Rules
from formulade.engine.slipstream import towed_by
from formulade.engine.tyres import compounds, grip
from formulade.live.messages import (
    Ahead,
    Asked,
    BuildPrompt,
    CompoundFacts,
    DiePrompt,
    GearOption,
    GearPrompt,
    MoveOption,
    MovePrompt,
    PitPrompt,
    Prompt,
    ReadyPrompt,
    TyresPrompt,
)
from formulade.play.game import Game
from formulade.play.waiting import Waiting
from formulade.reading import Json


def prompt(game: Game) -> Prompt:
    waiting, weekend, race = game.weekend.waiting, game.weekend, game.weekend.on_track
    assert waiting is not None
    kind, options = waiting.kind, waiting.options
    asked: Asked = {
        "seat": waiting.seat,
        "purpose": waiting.purpose,
        "number": game.asked_after[waiting.seat],
    }
    if kind == "die":
        faces = sorted({face.value for face in options})
        outcomes = _outcomes(race, waiting.purpose, faces) if race else {}
        return DiePrompt(**asked, kind=kind, faces=faces, outcomes=outcomes)
    if kind == "ready":
        return ReadyPrompt(**asked, kind=kind, options=[each.answer for each in options])
    if kind == "build":
        drafts = [each.answer for each in options]
        return BuildPrompt(**asked, **build_facts(weekend.rules_for(waiting.seat)), kind=kind, options=drafts)
    if kind == "tyres" or kind == "pit":
        answers = [each.answer for each in options]
        facts = compound_facts(weekend.rules, weekend.garage.cars[waiting.seat])
        if kind == "tyres":
            return TyresPrompt(**asked, kind=kind, options=answers, compounds=facts)
        return PitPrompt(**asked, kind=kind, options=answers, compounds=facts)
    assert race is not None
    assert race.question is not None
    car = race.question.car
    if kind == "gear":
        gears = [GearOption(gear=shift.gear, cost=dict(shift.cost)) for shift in options]
        plain = cast(GearPrompt, {**asked, "kind": kind, "options": gears})
        return _with_aids(plain, race, car, waiting) if weekend.setup.aids else plain
    moves = [_move(race, car, move, waiting.purpose) for move in sorted(options, key=best_first)]
    return MovePrompt(**asked, kind=kind, options=moves)


def reasons_by_cell(game: Game) -> Json:
    race = game.weekend.on_track
    return {cell.id: reason._asdict() for cell, reason in reasons(race).items()} if race else {}


def _outcomes(race: Race, purpose: str, faces: list[int]) -> dict[str, list[int]]:
    """The faces of the black die that bring each result of a test, a start or a short stop."""

    def outcome(roll: int) -> str | None:
        if purpose in TESTS:
            return "fail" if roll <= at_stake(purpose, race.rules, race.raining)[1] else "pass"
        if purpose == "pit":
            return "leave" if exit_cells(roll) else "wait"
        return start_result(roll, race.rules) if purpose == "start" else None

    return {name: list(rolls) for name, rolls in groupby(faces, outcome) if name}


def compound_facts(rules: Rules, car: Car) -> list[CompoundFacts]:
    fresh = (car._replace(compound=name, fitted=car.lap) for name in compounds(rules))
    return [
        {
            "name": new.compound,
            "dry": grip(new, False, rules)._asdict(),
            "wet": grip(new, True, rules)._asdict(),
        }
        for new in fresh
    ]


def _with_aids(asked: GearPrompt, race: Race, car: Car, waiting: Waiting) -> GearPrompt:
    prospects = odds.prospects(race, car, waiting.options)
    for option in asked["options"]:
        faces: Counter[str] = Counter()
        for prospect in prospects[option["gear"]]:
            faces[odds.outcome(car, prospect.moves)] += prospect.faces
        moves = (move for prospect in prospects[option["gear"]] for move in prospect.moves)
        ends = (move for move in moves if not move.short and not move.redlined)
        option["odds"] = {outcome: count / faces.total() for outcome, count in faces.items()}
        option["reach"] = {move.cell.id: move.free for move in ends}
    corner = None if odds.flag_is_next(race, car) else odds.corner_ahead(car)
    ahead: Ahead = {
        "corner": corner.name if corner else None,
        "cells": 0 if odds.stops_owed(car) else car.cell.to_corner,
        "stops": odds.stops_owed(car) or (corner.stops if corner else 0),
        "safe": odds.longest_safe_roll(race, car),
        "highest": odds.HIGHEST_ROLL,
    }
    return {**asked, "ahead": ahead, "forgiving": race.rules.forgiving}


def _coming(race: Race, car: Car, move: Move) -> str | None:
    cell = move.cell
    on_a_straight = not (cell.corner or cell.in_pits or move.finishes)
    before_the_flag = on_a_straight and not odds.flag_is_next(race, after_move(car, move))
    return cell.coming.name if cell.coming and before_the_flag else None


def _move(race: Race, car: Car, move: Move, cause: str) -> MoveOption:
    corner, tests = move.cell.corner, odds.tests_after(race, car, move)
    return {
        "move": move.cell.id,
        "cost": dict(move.cost),
        "free": move.free,
        "path": [cell.id for cell in move.path],
        "short": move.short,
        "blocked": move.blocked,
        "redlined": move.redlined,
        "overshoot": move.overshoot,
        "overshot": move.overshot.name if move.overshot else None,
        "stop": corner.name if corner and move.counts_as_stop and not move.finishes else None,
        "room": odds.room_ahead(move.cell),
        "coming": _coming(race, car, move),
        "to_corner": move.cell.to_corner,
        "spins": move.spins(car),
        "finishes": move.finishes,
        "debris": tests.debris,
        "touching": tests.collision,
        "box": move.cell is race.board.box(car.seat) is not car.cell,
        "tow": move.cell is not car.cell and towed_by(race.table, car, move, cause) is not None,
    }
