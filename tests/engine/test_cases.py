"""Positions and whole races whose outcomes were worked out by another program."""

import json

import pytest

from formulade import IllegalAnswerError, read_record, state_of
from tests.engine.positions import CASES

ALL = [
    json.loads(line)
    for file in sorted(CASES.glob("*.jsonl"))
    for line in file.read_text(encoding="utf-8").splitlines()
]


def cut_down(state, wanted):
    """The state without the fields that the case says nothing of."""
    if isinstance(state, dict) and isinstance(wanted, dict):
        return {key: cut_down(state[key], wanted[key]) for key in wanted if key in state}
    if isinstance(state, list) and wanted and len(state) == len(wanted) and "status" in state[0]:
        return [cut_down(*pair) for pair in zip(state, wanted, strict=True)]
    return state


def unordered(state):
    if "options" in (state.get("next") or {}):
        costs = {each.get("move", each.get("gear")): each["cost"] for each in state["next"]["options"]}
        state = {**state, "next": {**state["next"], "options": list(map(list, sorted(costs.items())))}}
    return {**state, "debris": sorted(state["debris"])} if "debris" in state else state


@pytest.mark.parametrize("case", ALL, ids=lambda case: case["name"])
def test_case(case):
    log = case["record"]["log"]
    race, played = read_record({**case["record"], "log": []}, CASES), 0
    for check in sorted(case["checks"], key=lambda check: check["after"]):
        if check.get("refused"):
            last = race.after(log[played : check["after"] - 1])
            with pytest.raises(IllegalAnswerError):
                last.answer(log[check["after"] - 1])
        else:
            race, played = race.after(log[played : check["after"]]), check["after"]
            assert unordered(cut_down(state_of(race), check["expect"])) == unordered(check["expect"])
