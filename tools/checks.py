"""What `./check` runs. Every step runs even after one fails, so that one run shows all that is wrong."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools.environment import ROOT, install, program, succeeds
from tools.lowest import passes_on_the_lowest_versions
from tools.programs import (
    install_caddy,
    install_chromium,
    install_node_tools,
    install_other_browsers,
    install_postgres,
)

_Command = list[str | Path]


def _node_program(name: str) -> Path:
    return ROOT / "node_modules" / ".bin" / (f"{name}.cmd" if os.name == "nt" else name)


def _steps_beside_the_tests() -> dict[str, _Command]:
    return {
        "ruff check": [program("ruff"), "check"],
        "ruff format": [program("ruff"), "format", "--check"],
        "lint-imports": [program("lint-imports")],
        "biome": [_node_program("biome"), "ci"],
        "tsc": [_node_program("tsc")],
        "oldest browsers": ["node", "tools/browsers.js"],
        # Node expands a pattern itself only from version 21.
        "node tests": ["node", "--test", *sorted(ROOT.glob("tests/js/*.test.js"))],
        "browser types": [program("python"), "-m", "tools.browser_types", "--check"],
        "mypy": [program("mypy")],
    }


def _complaint(command: _Command) -> str | None:
    """What a step printed, if it failed."""
    try:
        ended = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    except OSError as error:
        return str(error)
    return ended.stdout.decode(errors="replace") if ended.returncode else None


def check(arguments: list[str]) -> int:
    # Dozens of short processes start, and each would compile the whole game again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if "--lowest" in arguments:
        return 0 if passes_on_the_lowest_versions([a for a in arguments if a != "--lowest"]) else 1
    install(dev=True)
    failed = [] if install_node_tools() else ["installing the Node tools"]
    if "--quick" not in arguments:
        install_chromium()
        install_other_browsers()
        install_postgres()
        install_caddy()
    # One more than the cores, since a slow test often waits for its server or its browser.
    processes = min(os.cpu_count() or 1, 4) + ("--quick" not in arguments)
    with ThreadPoolExecutor(1) as beside:
        steps = {
            name: beside.submit(_complaint, command) for name, command in _steps_beside_the_tests().items()
        }
        if not succeeds(program("pytest"), "-q", "-rfEs", f"-n{processes}", *arguments):
            failed.append("pytest")
        for name, step in steps.items():
            if (complaint := step.result()) is not None:
                failed.append(name)
            print(f"== {name}: passed" if complaint is None else f"== {name}\n{complaint}", flush=True)
    print(f"\nFailed: {', '.join(failed)}." if failed else "\nAll checks passed.")
    return 1 if failed else 0
