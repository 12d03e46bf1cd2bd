"""The cards about the race around the turns: the grid, the start, the pits, the weather and the flag."""

from collections.abc import Iterator
from itertools import groupby

from formulade.engine.car import Compound, mechanics_for
from formulade.engine.dice import BLACK_DIE, FLYING_START_CELLS, start_result
from formulade.engine.gears import PIT_EXIT_GEAR
from formulade.engine.pits import QUICK_STOP
from formulade.engine.rulebook import Rules
from formulade.engine.tyres import Grip, grip
from formulade.language import Language
from formulade.play.setup import MOST_LAPS
from formulade.web.cards.card import Card, sample_car, span, when

_LAPS_OF_A_SET = (1, 2, 3)
"""After the last of these, tyres get no worse."""


def weekend_cards(rules: Rules, words: Language) -> Iterator[Card]:
    for cards in (_start, _pits, _weather, _compounds, _finish):
        yield from cards(rules, words)


def _start(rules: Rules, words: Language) -> Iterator[Card]:
    _, lowest = words.gettext, rules.pole_roll == "lowest"
    pole = _("The lowest roll starts in front.") if lowest else _("The highest roll starts in front.")
    lines = [_("Everyone rolls the black die."), pole, _("Ties roll again.")]
    yield Card("grid", _("Starting grid"), "finish", lines, figures={"lowest": lowest})
    lines = [
        _("Drive one lap alone. Score 1 for each roll, each wear point spent and, if timed, each minute."),
        _("The lowest score starts in front."),
        when(rules.build_after_weather, _("Everyone drives the stock car.")),
    ]
    more = [_("Only whole minutes count. Your car starts the race as new.")]
    yield Card("qualifying", _("Timed qualifying"), "stopwatch", lines, more)

    results = groupby((face.value for face in BLACK_DIE), lambda roll: start_result(roll, rules))
    faces = {result: list(rolls) for result, rolls in results}
    spans: dict[str, str] = {result: span(rolls[0], rolls[-1]) for result, rolls in faces.items()}
    line = _(
        "First roll the black die. On {stall} you stall and miss the turn. "
        "On {flying} you fly off {n} cells. Otherwise, play in 1st gear.",
        n=FLYING_START_CELLS,
        **spans,
    )
    yield Card("start", _("The start"), "play", [line], figures={**spans, "cells": FLYING_START_CELLS})


def _pits(rules: Rules, words: Language) -> Iterator[Card]:
    _, edition = words.gettext, rules.edition
    laps = next((laps for laps in range(1, MOST_LAPS + 1) if mechanics_for(laps, rules)), 0)
    lines = [
        _("At the end of any lap but the last, you may drive to your box."),
        when(rules.pit_gear, _("A car may enter the pit lane only in gear {n} or lower.", n=rules.pit_gear)),
        _("A stop refills the pool.") if rules.pooled else _("There you get new tyres."),
        when(
            edition.quick_stops,
            _(
                "Roll the black die: on {rolls} you leave at once in gear {gear}, "
                "by half the roll, rounded up.",
                rolls=span(1, QUICK_STOP),
                gear=PIT_EXIT_GEAR,
            ),
        ),
        when(
            laps,
            _(
                "In a race of {laps} laps or more you may skip the roll, "
                "and mend other parts: {n} points a race.",
                laps=laps,
                n=mechanics_for(laps, rules),
            ),
        ),
        _("A car that waits in its box leaves next turn, in gear {n} or lower.", n=PIT_EXIT_GEAR),
    ]
    more = [_("Your move ends at your box, for free. Cars in the pit lane never block or hit each other.")]
    yield Card(
        "pits", _("The pits"), "box", lines, more, figures={"part": "pool" if rules.pooled else "tyres"}
    )


def _weather(rules: Rules, words: Language) -> Iterator[Card]:
    _ = words.gettext
    if not rules.has_weather:
        return
    slide = grip(sample_car(rules), True, rules).slide
    lines = [
        _("In the rain, a move that starts in a corner or enters one slides {n} cells further.", n=slide),
        _("In changeable weather, the first to set off the engine tests rolls for rain when the round ends.")
        if rules.weather_at_round_end
        else _("In changeable weather, whoever sets off the engine tests then rolls for rain."),
        when(
            rules.edition.weather_settles,
            _(
                "In a changeable race, rolling “changeable” leaves the track as it is. "
                "Sun or rain twice running lasts to the end."
            ),
        ),
    ]
    more = [
        when(rules.compounds, _("Wet tyres slide less.")),
        _("Each circuit has its own chance of rain. A race that starts in sun or rain stays that way."),
    ]
    yield Card("weather", _("Weather"), "rain", lines, more, figures={"slide": slide})


def _grip_in_words(held: Grip, words: Language) -> str:
    _ = words.gettext
    effects = [
        f"×{held.factor}",
        when(held.slide, _("slide {n}", n=held.slide)),
        when(held.extra, _("may add {n}", n=held.extra)),
        when(held.lost, _("roll −{n}", n=held.lost)),
    ]
    return ", ".join(effect.replace(" ", "\N{NO-BREAK SPACE}") for effect in effects if effect)


def _compounds(rules: Rules, words: Language) -> Iterator[Card]:
    _ = words.gettext
    if not rules.edition.compounds:
        return
    names: dict[Compound, str] = {"hard": _("Hard"), "soft": _("Soft"), "wet": _("Wet")}
    table = [[_("Tyres"), _("Dry track"), _("Rain")]]
    for compound, name in names.items():
        cars = [sample_car(rules)._replace(compound=compound, lap=lap) for lap in _LAPS_OF_A_SET]
        by_lap = [[_grip_in_words(grip(car, wet, rules), words) for wet in (False, True)] for car in cars]
        for effects, same in groupby(_LAPS_OF_A_SET, dict(enumerate(by_lap, 1)).__getitem__):
            laps = list(same)
            age = f"{laps[0]}+" if laps[-1] == _LAPS_OF_A_SET[-1] else span(laps[0], laps[-1])
            label = name if len(laps) == len(cars) else _("{tyres}, lap {age}", tyres=name, age=age)
            table.append([label, *effects])
    lines = [_("Pick tyres at the start and at each pit stop. “×2” doubles the cost of an overshoot.")]
    more = [_("Laps count from when the tyres were fitted. With no choice of tyres, everyone has hard ones.")]
    yield Card(
        "compounds", _("Choice of tyres"), "tyres", lines, more, table, {"names": names}, rules.compounds
    )


def _finish(rules: Rules, words: Language) -> Iterator[Card]:
    _ = words.gettext
    lines = [_("The first car over the line at the end of the last lap wins. The rest of its roll is free.")]
    more = [_("The others race on for their places. Crossing the line just after the start begins lap 1.")]
    yield Card("finish", _("Laps and the finish"), "finish", lines, more)
    more = [
        _("You can take a move back until someone makes another choice. The dice will roll the same."),
        _("A bot can drive for you, and does so if your time runs out."),
        _("Online, everyone can chat, and the host can pause or rewind the race."),
    ]
    yield Card("table", _("Playing together"), "person", [], more)
