"""Tries the game on the oldest version of each library that pyproject.toml allows."""

import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.environment import ROOT, program, succeeds

_SLOW_BUT_TELLING = (
    "tests/test_libraries.py",
    "tests/circuits/importing/test_fitting.py",
    "tests/study/test_environment.py",
    "tests/study/test_spreading.py",
    "tests/workers",
)


def floors() -> list[str]:
    """As constraints for pip, which takes no extras in them."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = [
        line for name, lines in project["optional-dependencies"].items() if name != "dev" for line in lines
    ]
    return [line.replace(">=", "==").replace("[binary]", "") for line in project["dependencies"] + extras]


def passes_on_the_lowest_versions(pytest_arguments: list[str]) -> bool:
    with TemporaryDirectory() as folder:
        (constraints := Path(folder, "floors.txt")).write_text("\n".join(floors()))
        python = program("python", Path(folder))
        install = ("install", "--quiet", "--disable-pip-version-check", "--only-binary", ":all:")
        pytest = (str(python), "-m", "pytest", "-q", "-n", "auto", *pytest_arguments)
        return (
            succeeds(sys.executable, "-m", "venv", folder)
            and succeeds(python, "-m", "pip", *install, "--constraint", constraints, "--editable", ".[dev]")
            and succeeds(*pytest, *_SLOW_BUT_TELLING)
            and succeeds(*pytest, "--quick")
        )
