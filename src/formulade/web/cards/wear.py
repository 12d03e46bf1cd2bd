"""The cards about the gauges, and the black die's tests that wear them."""

from collections.abc import Iterator

from formulade.circuits.part_names import part_names
from formulade.engine.car import POOL, stock_build
from formulade.engine.damage import at_stake
from formulade.engine.dice import GEAR_DICE
from formulade.engine.gears import STRAINED_GEARS
from formulade.engine.rulebook import Rules
from formulade.language import Language
from formulade.web.cards.card import Card, in_words, span, when
from formulade.web.cards.differences import building


def wear_cards(rules: Rules, words: Language) -> Iterator[Card]:
    for cards in (_build, _gauges, _tests, _out):
        yield from cards(rules, words)


def _build(rules: Rules, words: Language) -> Iterator[Card]:
    _ = words.gettext
    if rules.pooled:
        return
    more = [
        _("A build shares a car’s wear points among six parts, with at least 1 in each."),
        *building(rules, words),
        _("A driver may be given more points or fewer, as a handicap."),
    ]
    yield Card("build", _("Building a car"), "box", [], more, figures={"stock": stock_build(rules)})


def _gauges(rules: Rules, words: Language) -> Iterator[Card]:
    _ = words.gettext
    uses = {
        "tyres": _("They pay for overshooting, and for a hard stop in traffic. At 0 you spin."),
        "brakes": _("They pay for stopping short, and for big gear skips. At 0 you can’t brake."),
        "fuel": _("It pays for skipping gears. At 0 you can’t skip."),
        "chassis": _("Collisions wear it. At 0 you are out."),
        "engine": _("Engine tests and the biggest gear skip wear it. At 0 you are out."),
        "suspension": _("Debris wears it. At 0 you are out."),
        POOL: _("One pool of points pays for everything. At 0 you are out."),
    }
    if rules.edition.emergency_braking:
        uses["tyres"] = _("They pay for overshooting, and for hard braking. At 0 you spin.")
        uses["brakes"] = _(
            "They pay for stopping short, and for big gear skips. At 0 you brake on your tyres."
        )
    for part, amount in stock_build(rules).items():
        more = [
            _("The stock car starts with {n}.", n=amount),
            when(part in ("tyres", POOL), _("A pit stop fills this gauge again.")),
        ]
        yield Card(part, part_names(words.gettext)[part], part, [uses[part]], more, figures={"full": amount})


def _risk(test: str, rules: Rules, words: Language) -> tuple[str, dict[str, object]]:
    (cost, dry), (_cost, wet) = (at_stake(test, rules, raining) for raining in (False, True))
    rolls = span(1, dry)
    if rules.has_weather and wet != dry:
        rolls = words.gettext("{dry} ({wet} in the rain)", dry=rolls, wet=span(1, wet))
    line = words.gettext("On {rolls}: {cost}.", rolls=rolls, cost=in_words(cost, words))
    return line, {"rolls": span(1, dry), "cost": cost}


def _tests(rules: Rules, words: Language) -> Iterator[Card]:
    _ = words.gettext
    risk, figures = _risk("collision", rules, words)
    near = (
        _("End your turn beside, behind or in front of a car, and you both roll the black die.")
        if rules.edition.collides_behind
        else _("End your turn beside or behind a car, and you both roll the black die.")
    )
    yield Card("collision", _("Collisions"), "chassis", [near, risk], figures=figures)

    risk, figures = _risk("engine", rules, words)
    low, high = STRAINED_GEARS
    tops = [GEAR_DICE[gear][-1].value for gear in STRAINED_GEARS]
    flat_out = _(
        "When anyone rolls {a} in gear {low} or {b} in gear {high}, "
        "all cars in those gears roll the black die.",
        a=tops[0],
        b=tops[1],
        low=low,
        high=high,
    )
    yield Card(
        "engine-test", _("Engine tests"), "engine", [flat_out, risk], figures={**figures, "tops": tops}
    )

    if rules.has_debris:
        risk, figures = _risk("debris", rules, words)
        lines = [
            _("A car that loses a chassis or engine point leaves debris on its cell."),
            when(
                rules.edition.wreck_debris,
                _("A car that goes out on the track leaves debris, unless it retired."),
            ),
            _("Roll the black die for each such cell that you drive onto."),
            risk,
        ]
        yield Card("debris", _("Debris"), "debris", lines, figures=figures)

    redline = (
        _("Redlining: once a turn, a point buys one more cell. The last point can’t be spent so.")
        if rules.pooled
        else _(
            "Redlining: once a turn, an engine point buys one more cell. The last point can’t be spent so."
        )
    )
    yield Card(
        "redline", _("Redlining"), "engine", [redline], figures={"pool": rules.pooled}, in_use=rules.redline
    )


def _out(rules: Rules, words: Language) -> Iterator[Card]:
    _ = words.gettext
    lines = [
        _("A car with no move that it can pay for is out."),
        _(
            "A car that would go out stays where it is, keeps its last point and spins. "
            "In a corner, that counts as a stop."
        )
        if rules.forgiving
        else _("It leaves the board, and ranks behind all the cars that finish."),
    ]
    yield Card("out", _("Going out"), "out", lines, figures={"forgiving": rules.forgiving})
