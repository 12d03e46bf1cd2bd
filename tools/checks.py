"""What `./check` runs. Every step runs even after one fails, so that one run shows all that is wrong."""

import os
from pathlib import Path

from tools.environment import ROOT, install, program, succeeds
from tools.programs import install_chromium, install_node_tools, install_postgres


def _node_program(name: str) -> Path:
    return ROOT / "node_modules" / ".bin" / (f"{name}.cmd" if os.name == "nt" else name)


def check(pytest_arguments: list[str]) -> int:
    install(dev=True)
    failed = [] if install_node_tools() else ["installing the Node tools"]
    install_chromium()
    install_postgres()
    steps: dict[str, list[str | Path]] = {
        "ruff check": [program("ruff"), "check"],
        "ruff format": [program("ruff"), "format", "--check"],
        "mypy": [program("mypy")],
        "lint-imports": [program("lint-imports")],
        "biome": [_node_program("biome"), "ci"],
        "tsc": [_node_program("tsc")],
        "pytest": [program("pytest"), "-q", "-rfEs", "-n", "auto", "--maxprocesses", "4", *pytest_arguments],
    }
    for name, command in steps.items():
        print(f"\n== {name}", flush=True)
        if not succeeds(*command):
            failed.append(name)
    print(f"\nFailed: {', '.join(failed)}." if failed else "\nAll checks passed.")
    return 1 if failed else 0
