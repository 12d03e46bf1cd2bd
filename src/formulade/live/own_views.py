"""The part of an update that is a driver's secret: their next question, orders, and what came of them."""

from typing import cast

from formulade.engine import odds
from formulade.engine.moves import Move, best_first
from formulade.live import orders
from formulade.live.early import Rehearsal, rehearsals
from formulade.live.messages import EarlyMove, EarlyPrompt, GivenOrders, OrdersReport, PitOption, PitPrompt
from formulade.live.prompts import compound_facts, prompt
from formulade.live.race import LiveRace


def suggested(turn: Rehearsal) -> list[str]:
    """Every free cell in the corner, furthest first, or else the cheapest. It keeps out of the pit lane."""
    asked = turn.race.question
    assert asked is not None
    moves: list[Move] = sorted(asked.options, key=best_first)
    on_track = [move for move in moves if asked.car.cell.in_pits or not move.cell.in_pits] or moves
    cheapest = [move for move in on_track if best_first(move)[:2] == best_first(on_track[0])[:2]]
    corner = odds.corner_ahead(asked.car)
    best = [move for move in cheapest if move.finishes or (corner and move.cell.corner is corner)]
    return [move.cell.id for move in best or cheapest]


def _question(live: LiveRace, turn: Rehearsal) -> EarlyPrompt:
    table = turn.race.table
    in_the_way = [(car.cell, car.gear) for car in table.cars if car.racing]
    grounds = (
        turn.kind,
        turn.rolls,
        table.round,
        table.cars[turn.seat],
        table.raining,
        table.debris,
        in_the_way,
    )
    if (known := live.rehearsed.get(turn.seat)) is None or known[0] != grounds:
        known = live.rehearsed[turn.seat] = grounds, _worked_out(turn)
    return cast(
        EarlyPrompt, {**known[1], "number": live.game.early_after[turn.seat], "to_move": turn.to_move}
    )


def _worked_out(turn: Rehearsal) -> EarlyPrompt:
    asked = prompt(turn.game)
    early = {**asked, "round": turn.race.round}
    if asked["kind"] == "move":
        early |= {"suggested": suggested(turn), "pit": _in_the_box(turn)}
        early["slipstream"] = bool(turn.race.rules.slipstream)
    return cast(EarlyPrompt, early)


def _in_the_box(turn: Rehearsal) -> PitPrompt | None:
    if not (options := [cast(PitOption, stop.answer) for stop in turn.pit_stops]):
        return None
    facts = compound_facts(turn.race.rules, turn.race.cars[turn.seat])
    return PitPrompt(kind="pit", seat=turn.seat, purpose="", number=0, options=options, compounds=facts)


def _given(live: LiveRace, turn: Rehearsal, order: orders.Order, sealed: bool) -> GivenOrders:
    return {
        "seat": order.seat,
        "round": order.round,
        "gear": order.gear,
        "rolls": turn.rolls,
        "moves": [wish.cell for wish in order.wishes],
        "otherwise": "stand-in" if sealed else order.otherwise,
        "tow": order.tow,
        "pit": dict(order.pit) if order.pit else None,
        "question": cast(EarlyMove, _question(live, turn)) if turn.kind == "move" and not sealed else None,
        "sealed": sealed,
    }


def secrets_of(live: LiveRace, person: str) -> tuple[EarlyPrompt | None, list[GivenOrders]]:
    """Nothing while the runner plays, as the position is about to change."""
    if person not in live.secrets:
        turns = [] if live.unattended else rehearsals(live, person)
        ordered = [(turn, turn.order) for turn in turns if turn.order]
        given = [_given(live, turn, order, turn is not ordered[-1][0]) for turn, order in ordered]
        early: EarlyPrompt | None = None
        if turns and not turns[-1].complete:
            early = (turns[-1].order and given[-1]["question"]) or _question(live, turns[-1])
        live.secrets[person] = early, given
    return live.secrets[person]


def reports_for(live: LiveRace, person: str) -> list[OrdersReport]:
    reports, race = dict(live.seating.ahead.reports), live.game.weekend.race
    if race and (order := live.seating.ahead.in_play(race)) and orders.is_for_the_list(order, race):
        reports[order.seat] = orders.report_on(order, race)
    return [
        {"seat": seat, "round": report.round, "choice": report.choice, "spoiler": report.spoiler}
        for seat, report in reports.items()
        if report.by == person
    ]
