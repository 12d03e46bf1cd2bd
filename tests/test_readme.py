import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_library_example_plays_a_race_to_its_end(capsys):
    (example,) = re.findall(
        r"```python\n(.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"), re.DOTALL
    )
    names = {}
    exec(example, names)
    assert len(example.splitlines()) <= 10
    assert names["race"].question is None
    assert "Ada gear [{'gear': 1}]" in capsys.readouterr().out
