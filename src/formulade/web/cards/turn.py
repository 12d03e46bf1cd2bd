"""The cards about a turn: gears, lanes, corners and stopping."""

from collections.abc import Iterator

from formulade.circuits.lookup import built_in
from formulade.engine.car import FREE, Points
from formulade.engine.dice import GEAR_DICE
from formulade.engine.gears import TOP_GEAR, shifts
from formulade.engine.prices import most_short, price
from formulade.engine.rulebook import Rules
from formulade.engine.slipstream import LOWEST_TOW_GEAR, TOW_CELLS
from formulade.engine.tyres import grip
from formulade.language import Language
from formulade.web.cards.card import Card, in_words, sample_car, span, when

_EXAMPLE_CELLS = 2
"""How far the diagrams overshoot, or stop short."""


def driving_cards(rules: Rules, words: Language) -> Iterator[Card]:
    for cards in (_turn, _gears, _corners, _stopping, _slipstream):
        yield from cards(rules, words)


def _cost(rules: Rules, short: int = 0, overshoot: int = 0, blocked: bool = False) -> Points:
    car = sample_car(rules)
    return price(car, short, overshoot, grip(car, False, rules).factor, blocked, rules) or FREE


def _turn(rules: Rules, words: Language) -> Iterator[Card]:
    _ = words.gettext
    lines = [
        _("On your turn, pick a gear, roll its die and drive that many cells."),
        _("In each round the leader goes first, then the car behind, and so on."),
    ]
    more = [_("If two cars are level, the higher gear goes first, then the car on the inside of the corner.")]
    yield Card("order", _("Taking turns"), "play", lines, more)


def _gears(rules: Rules, words: Language) -> Iterator[Card]:
    _ = words.gettext
    ranges = {gear: (die[0].value, die[-1].value) for gear, die in GEAR_DICE.items()}
    yield Card(
        "gears",
        _("Gears"),
        "up",
        [_("Higher gears roll bigger numbers. Keep your gear, or go one up or one down, for free.")],
        table=[[_("Gear"), *ranges], [_("Cells"), *(span(*ends) for ends in ranges.values())]],
        figures={"ranges": ranges},
    )
    flat_out = sample_car(rules)._replace(gear=TOP_GEAR)
    skips = [shift for shift in reversed(shifts(built_in("monza"), flat_out)) if shift.cost]
    rows = [[TOP_GEAR - 1 - shift.gear, in_words(shift.cost, words)] for shift in skips]
    yield Card(
        "skipping",
        _("Skipping gears"),
        "down",
        [_("Too fast? You may skip gears on the way down, if you can pay.")],
        [_("You can never skip on the way up, or pay with a point that would put you out.")],
        [[_("Skipped"), _("Cost")], *rows],
        {"gears": list(ranges), "to": skips[0].gear, "cost": skips[0].cost},
    )
    yield Card(
        "lanes",
        _("Lanes and overtaking"),
        "forward",
        [
            _(
                "No zigzags: on a straight, you may go back to a lane "
                "you left only after passing a car in it."
            ),
            _("In a corner, follow the arrows. Never drive through a car."),
        ],
    )


def _corners(rules: Rules, words: Language) -> Iterator[Card]:
    _, edition = words.gettext, rules.edition
    yield Card(
        "corners",
        _("Corners and flags"),
        "corner",
        [_("Ending a turn inside a corner is a stop. Make as many stops as the yellow flag shows.")],
        [_("The green number is the longest way through the corner, in cells. The red one is the shortest.")],
    )
    each = in_words(_cost(rules, overshoot=1), words)
    yield Card(
        "overshoot",
        _("Overshooting"),
        "pay",
        [
            _("Leave a corner one stop short, and you pay for each cell beyond it ({cost}).", cost=each),
            _("You must keep to your lane. Two stops short, and you are out."),
            _("An overshoot may run into the next corner. It is paid as usual, and is not a stop there.")
            if edition.pays_into_corners
            else _("Overshooting into the next corner is not a stop. With no stop in this one, you are out."),
        ],
        [
            _("Overshooting right through the next corner is out."),
            when(rules.compounds, _("Soft and wet tyres can cost more for each cell.")),
        ],
        figures={"cost": _cost(rules, overshoot=_EXAMPLE_CELLS)},
    )
    if rules.forgiving or not rules.pooled:
        lines = [
            when(not rules.pooled, _("Use your last tyre point, and you spin.")),
            _("After a spin, you set off again in 1st gear."),
            when(
                not rules.pooled and not edition.spins_again,
                _("With no tyres left, an overshoot puts you out."),
            ),
            when(
                edition.spins_again,
                _("With no tyres left, a car may still overshoot by one cell. It spins again."),
            ),
        ]
        yield Card("spin", _("Spinning"), "spin", lines)


def _emergency_prices(rules: Rules, words: Language) -> list[list[object]]:
    shorts = range(1, most_short(sample_car(rules), True, rules) + 1)
    costs = [_cost(rules, short, blocked=True) for short in shorts]
    return [
        [words.gettext("Cells short"), *shorts],
        [words.gettext("Brakes"), *(cost.get("brakes", 0) for cost in costs)],
        [words.gettext("Tyres"), *(cost.get("tyres", 0) for cost in costs)],
    ]


def _stopping(rules: Rules, words: Language) -> Iterator[Card]:
    _, by_the_table = words.gettext, rules.edition.emergency_braking
    each, lacking = in_words(_cost(rules, short=1), words), _("Tyres pay for any brakes that you lack.")
    yield Card(
        "braking",
        _("Braking"),
        "short",
        [_("You may stop short of your roll, and pay as the table shows."), lacking]
        if by_the_table
        else [_("You may stop short of your roll, and pay for each cell you leave out ({cost}).", cost=each)],
        [_("You must drive at least one cell. Braking can keep you inside a corner.")],
        _emergency_prices(rules, words) if by_the_table else (),
        {"cost": _cost(rules, short=_EXAMPLE_CELLS)},
    )
    as_braking = rules.pooled or by_the_table
    table = [] if as_braking else _emergency_prices(rules, words)
    lines = [
        _("If cars leave no way to drive your whole roll, you must stop short."),
        _("It costs the same as braking.") if as_braking else lacking,
    ]
    lines.append(_("If you can’t stop, you are out, and the car you hit loses a point."))
    cost = _cost(rules, short=_EXAMPLE_CELLS, blocked=True)
    yield Card("blocking", _("A blocked road"), "short", lines, table=table, figures={"cost": cost})


def _slipstream(rules: Rules, words: Language) -> Iterator[Card]:
    _, edition = words.gettext, rules.edition
    if not edition.slipstream:
        return
    toll = edition.tow_into_corner
    lines = [
        _(
            "End right behind a car, without braking or overshooting, and you may drive {n} more cells.",
            n=TOW_CELLS,
        ),
        _("Both cars must be in gear {n} or higher, and yours not the lower.", n=LOWEST_TOW_GEAR),
        when(rules.slipstream == "once", _("There is one tow a turn at most.")),
        when(rules.slipstream is True, _("One tow may earn another.")),
        when(
            toll,
            words.ngettext(
                "Entering a corner on a tow costs {n} brake point.",
                "Entering a corner on a tow costs {n} brake points.",
                toll,
            ),
        ),
    ]
    figures = {"cells": TOW_CELLS}
    yield Card("slipstream", _("Slipstream"), "tow", lines, figures=figures, in_use=bool(rules.slipstream))
