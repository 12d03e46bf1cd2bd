"""Saving a championship's form when the championship has changed since the form was opened."""

from typing import Any

from formulade.championship.model import Championship
from formulade.championship.plan import Plan, check_plan, plan_of
from formulade.championship.results import name_key
from formulade.errors import StaleError
from formulade.play.setup import PERSON
from formulade.reading import Json, validated

_ABSENT = object()


def merged(opened: Plan, typed: Plan, season: Championship, insist: bool = False) -> Plan:
    """`season`'s plan, with what was changed between `opened` and `typed`.

    Raises `StaleError` where both changed one thing, each in their own way. With `insist`, `typed` stands.
    """
    check_plan(typed)
    base, mine, stored = (_by_key(plan) for plan in (opened, typed, plan_of(season)))
    # The organiser may be adding the very driver who has joined meanwhile.
    joined = {name_key(name): name for name in stored["drivers"] if name not in base["drivers"]}
    for key, driver in list(mine["drivers"].items()):
        if driver["was"] is None and (name := joined.get(name_key(driver["name"]))):
            base["drivers"][name] = stored["drivers"][name]
            mine["drivers"][name] = {**mine["drivers"].pop(key), "was": name}
    for name, driver in mine["drivers"].items():
        newly_claimed = name in season.holders and not driver["claimed"]
        if newly_claimed and driver["driver"] != PERSON and not insist:
            raise _changed_meanwhile(name)
    plan = _merge(base, mine, stored, insist)
    return validated(Plan, {**plan, **{part: list(plan[part].values()) for part in ("drivers", "rounds")}})


def _changed_meanwhile(name: str) -> StaleError:
    return StaleError("{name} was changed elsewhere while this page was open.", name=name)


def _by_key(plan: Plan) -> Json:
    content = plan.model_dump(mode="json")
    drivers = {driver["was"] or n: driver for n, driver in enumerate(content["drivers"])}
    return {**content, "drivers": drivers, "rounds": {round_["key"]: round_ for round_ in content["rounds"]}}


def _merge(base: Any, mine: Any, stored: Any, insist: bool, name: str = "") -> Any:
    """`name` is that of the driver, round or championship that these values belong to."""
    if isinstance(base, dict) and isinstance(base.get("name"), str):
        name = base["name"]
    if all(isinstance(value, dict) for value in (base, mine, stored)):
        # Drivers and rounds have an order, which is the stored one unless the form changed it.
        keys = stored | mine if list(mine) == list(base) else mine | stored
        sides = {key: [each.get(key, _ABSENT) for each in (base, mine, stored)] for key in keys}
        values = {key: _merge(was, typed, now, insist, name) for key, (was, typed, now) in sides.items()}
        return {key: value for key, value in values.items() if value is not _ABSENT}
    if mine in (base, stored):
        return stored
    if stored != base and not insist:
        raise _changed_meanwhile(name)
    return mine
