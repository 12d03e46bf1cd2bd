"""Brings a record of an earlier format up to today's, so that it replays as it was played."""

from typing import Any

FORMAT = 2
_AS_IN_FORMAT_1 = {"emergency_braking": False, "wreck_debris": False}
"""What `formula-d` meant then."""


def upgraded(record: Any) -> Any:
    """A record that names no format is of format 1. Whatever is malformed is left for the reader."""
    if not isinstance(record, dict) or record.get("format") not in (None, 1):
        return record
    record = {**_with_old_rules(record), "format": FORMAT}
    if isinstance(weekend := record.get("weekend"), dict) and "setup" in weekend:
        record["weekend"] = {**weekend, "setup": _with_old_rules(weekend["setup"])}
    return record


def _with_old_rules(holder: Any) -> Any:
    rules = holder.get("rules") if isinstance(holder, dict) else None
    if isinstance(rules, dict) and rules.get("book") == "formula-d":
        return {**holder, "rules": _AS_IN_FORMAT_1 | rules}
    return holder
