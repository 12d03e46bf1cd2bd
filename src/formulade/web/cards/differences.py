"""How the rules in force differ from the default, in plain words. Every figure is read from the `Rules`."""

from collections.abc import Iterator
from dataclasses import dataclass

from formulade.engine.rulebook import DEFAULT_RULES, Risk, Rules
from formulade.language import Language
from formulade.play.setup import Setup

_USUAL = DEFAULT_RULES.edition


@dataclass(frozen=True)
class Difference:
    topic: str
    text: str


def differences(rules: Rules, words: Language) -> list[Difference]:
    topics = (
        (words.gettext("The car"), building),
        (words.gettext("The start"), _start),
        (words.gettext("Driving"), _driving),
        (words.gettext("Corners"), _corners),
        (words.gettext("Damage"), _damage),
        (words.gettext("Slipstream"), _slipstream),
        (words.gettext("The pits"), _pits),
        (words.gettext("Weather and tyres"), _weather),
    )
    return [Difference(topic, text) for topic, tell in topics for text in tell(rules, words)]


def building(rules: Rules, words: Language) -> Iterator[str]:
    _, edition = words.gettext, rules.edition
    if rules.pooled:
        yield _(
            "A car has one pool of wear points ({n}), which pays for everything. At 0 it is out.",
            n=rules.build_points,
        )
    elif rules.build_points != _USUAL.points:
        yield _("A car is built with {n} points, not {usual}.", n=rules.build_points, usual=_USUAL.points)
    if rules.stock_only and not rules.pooled:
        yield _("Everyone drives the stock car.")
    elif edition.most_tyres:
        yield _(
            "A build has at most {tyres} tyre points, and {others} in any other part.",
            tyres=edition.most_tyres,
            others=edition.most_of_a_part,
        )
    if rules.build_after_weather:
        yield _("Cars are built once the race’s weather is known. Qualifying is in stock cars.")
    if rules.home_tyres and rules.pooled:
        yield _("At a home circuit, a driver’s pool gets +{n}.", n=rules.home_tyres)
    elif rules.home_tyres:
        yield _("At a home circuit, a driver’s tyres get +{n}.", n=rules.home_tyres)


def own_points(setup: Setup, words: Language) -> list[str]:
    """The drivers whose points are not the rules' own."""
    usual = setup.rules.rules().build_points
    return [
        words.gettext(
            "{name}’s car has {n} wear points, not {usual}.", name=seat.name, n=seat.points, usual=usual
        )
        for seat in setup.seats
        if seat.points not in (None, usual)
    ]


def _start(rules: Rules, words: Language) -> Iterator[str]:
    _ = words.gettext
    if rules.pole_roll != DEFAULT_RULES.pole_roll:
        yield _("When the black die sets the grid, the highest roll is on pole, not the lowest.")
    if rules.edition.great_start != _USUAL.great_start:
        yield _(
            "A flying start takes {n} or more, not {usual}.",
            n=rules.edition.great_start,
            usual=_USUAL.great_start,
        )


def _driving(rules: Rules, words: Language) -> Iterator[str]:
    _ = words.gettext
    if rules.pooled:
        yield _("Each gear skipped on the way down costs a point.")
        yield _("Each cell short costs a point, whether you brake or are blocked, however many there are.")
    if rules.edition.emergency_braking:
        yield _(
            "Braking costs the same as an emergency stop: tyres pay beyond 3 cells, "
            "and for any brakes that you lack."
        )
    if rules.redline and rules.pooled:
        yield _("Redlining: once a turn, a point buys one more cell. The last point can’t be spent so.")
    elif rules.redline:
        yield _(
            "Redlining: once a turn, an engine point buys one more cell. The last point can’t be spent so."
        )
    if rules.forgiving:
        yield _(
            "A car that would go out stays where it is, keeps its last point and spins. "
            "In a corner, that counts as a stop."
        )


def _corners(rules: Rules, words: Language) -> Iterator[str]:
    _ = words.gettext
    if rules.pooled:
        yield _("Each cell of an overshoot costs a point, and never spins the car.")
    if rules.edition.spins_again:
        yield _("With no tyres left, a car may still overshoot by one cell. It spins again.")
    if rules.edition.pays_into_corners:
        yield _("An overshoot may run into the next corner. It is paid as usual, and is not a stop there.")


def _damage(rules: Rules, words: Language) -> Iterator[str]:
    _, edition = words.gettext, rules.edition

    def rolls(risk: Risk) -> str:
        dry, wet = (f"1–{highest}" if highest > 1 else "1" for highest in risk)
        return _("{dry} ({wet} in the rain)", dry=dry, wet=wet) if rules.has_weather and dry != wet else dry

    if not edition.collides_behind:
        yield _("Only cars beside you or ahead of you count for a collision, not those behind.")
    if (now := rolls(edition.collision)) != (usual := rolls(_USUAL.collision)):
        yield _("A collision test does damage on {now}, instead of {usual}.", now=now, usual=usual)
    if (now := rolls(edition.engine)) != (usual := rolls(_USUAL.engine)):
        yield _("An engine test does damage on {now}, instead of {usual}.", now=now, usual=usual)
    if not rules.has_debris:
        yield _("There is no debris.")
    elif (now := rolls(edition.suspension)) != (usual := rolls(_USUAL.suspension)):
        yield _("Debris does damage on {now}, instead of {usual}.", now=now, usual=usual)
    if edition.wreck_debris:
        yield _("A car that goes out on the track leaves debris, unless it retired.")


def _slipstream(rules: Rules, words: Language) -> Iterator[str]:
    _ = words.gettext
    if not rules.slipstream:
        return
    yield (
        _("End right behind a fast car for 3 more cells.")
        + " "
        + (
            _("There is one tow a turn at most.")
            if rules.slipstream == "once"
            else _("One tow may earn another.")
        )
    )
    if brakes := rules.edition.tow_into_corner:
        yield words.ngettext(
            "Entering a corner on a tow costs {n} brake point.",
            "Entering a corner on a tow costs {n} brake points.",
            brakes,
        )


def _pits(rules: Rules, words: Language) -> Iterator[str]:
    _ = words.gettext
    if rules.pit_gear:
        yield _("A car may enter the pit lane only in gear {n} or lower.", n=rules.pit_gear)
    if rules.pooled:
        yield _("A stop refills the pool.")
    elif not rules.edition.long_stops:
        yield _("There are only short stops: no mechanics, and no repairs.")
    if not rules.edition.quick_stops:
        yield _("There is no roll to leave at once: the car sets off on its next turn.")


def _weather(rules: Rules, words: Language) -> Iterator[str]:
    _, edition = words.gettext, rules.edition
    if not rules.has_weather:
        yield _("The track is always dry, and there is one kind of tyre.")
    elif edition.weather_settles:
        yield _(
            "In a changeable race, rolling “changeable” leaves the track as it is. "
            "Sun or rain twice running lasts to the end."
        )
    if rules.weather_at_round_end:
        yield _("Changeable weather is rolled once, at the end of a round in which anyone was flat out.")
    if not rules.compounds:
        return
    yield _("Drivers choose hard, soft or wet tyres.")
    if not edition.softs_lose_a_cell:
        yield _("Worn soft tyres never lose a cell.")
    if edition.wets_wear_out:
        yield _("On a dry track, wet tyres pay three times for an overshoot from their third lap.")
