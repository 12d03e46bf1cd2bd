"""The parts of a car in the reader's language, for the printed dashboard and the rule cards."""

from collections.abc import Callable

from formulade.engine.car import POOL


def part_names(_: Callable[[str], str]) -> dict[str, str]:
    return {
        "tyres": _("Tyres"),
        "brakes": _("Brakes"),
        "fuel": _("Fuel"),
        "chassis": _("Chassis"),
        "engine": _("Engine"),
        "suspension": _("Suspension"),
        POOL: _("Wear points"),
    }
