"""A class's name has one meaning in the whole package."""

import re
from collections import defaultdict
from pathlib import Path

SOURCE = Path(__file__).parents[1] / "src" / "formulade"


def test_no_other_class_or_type_alias_has_the_name_of_a_class():
    classes, homes = set(), defaultdict(list)
    for file in SOURCE.rglob("*.py"):
        text = file.read_text(encoding="utf-8")
        classes.update(own := re.findall(r"^class ([A-Z]\w*)", text, re.MULTILINE))
        for name in (*own, *re.findall(r"^([A-Z]\w*) = ", text, re.MULTILINE)):
            homes[name].append(file.relative_to(SOURCE).as_posix())
    assert "Race" in classes
    assert {name: homes[name] for name in classes if len(homes[name]) > 1} == {}
