"""Finds or installs what the checks need and pip can't supply: Node, browsers, PostgreSQL and Caddy."""

import os
import shutil
import sys
from pathlib import Path

from tools.environment import ROOT, Receipt, program, succeeds

_SHELL = "chromium-headless-shell"


def system_chromium() -> str | None:
    """The headless shell is twice as quick. None leaves Playwright to use its own download."""
    found = map(shutil.which, (_SHELL, "chromium", "chromium-browser", "google-chrome"))
    return os.environ.get("FORMULADE_CHROMIUM") or next(filter(None, found), None)


def install_chromium() -> None:
    if not shutil.which(_SHELL):
        _apt_install(_SHELL)
    if system_chromium():
        return
    if not succeeds(program("python"), "-m", "playwright", "install", "--only-shell", "chromium"):
        print(f"Install Chromium (sudo apt install {_SHELL}), or put Chrome's path in FORMULADE_CHROMIUM.")


def system_firefox() -> str | None:
    return shutil.which("firefox-esr") or shutil.which("firefox")


def system_webkit() -> str | None:
    return shutil.which("xvfb-run") and shutil.which("WebKitWebDriver")


def install_other_browsers() -> None:
    if not system_firefox() and not _apt_install("firefox-esr"):
        print("To test in Firefox too, install it: sudo apt install firefox-esr.")
    if not system_webkit() and not _apt_install("webkit2gtk-driver", "xvfb", "xauth"):
        print("To test in WebKit too, on Linux: sudo apt install webkit2gtk-driver xvfb xauth.")


def install_node_tools() -> bool:
    if not shutil.which("npm"):
        _apt_install("nodejs", "npm")
    if not (npm := shutil.which("npm")):
        print("Install Node 20 or newer: sudo apt install nodejs npm, brew install node, or nodejs.org.")
        return False
    receipt = Receipt(ROOT / "node_modules" / ".receipt", ROOT / "package-lock.json")
    if not receipt.holds() and succeeds(npm, "ci", "--no-audit", "--no-fund"):
        receipt.write()
    return receipt.holds()


def postgres_programs() -> Path | None:
    """The folder of `initdb` and `pg_ctl`, which Debian keeps off the path."""
    on_the_path = [Path(found).resolve()] if (found := shutil.which("initdb")) else []
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    return next((initdb.parent for initdb in (*debian, *on_the_path)), None)


def install_postgres() -> None:
    if not postgres_programs() and not _apt_install("postgresql"):
        print(
            "To test on PostgreSQL too, install it: sudo apt install postgresql, or brew install postgresql."
        )


def install_caddy() -> None:
    if not shutil.which("caddy") and not _apt_install("caddy"):
        print("To test the hosting recipe too, on Linux: sudo apt install caddy.")


def _apt_install(*packages: str) -> bool:
    if sys.platform != "linux" or os.geteuid() != 0 or not shutil.which("apt-get"):
        return False
    print(f"Installing {' and '.join(packages)} with apt.", flush=True)
    apt = ("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq")
    # One unreachable source fails the update, while the others may still have the packages.
    succeeds(*apt, "update")
    return succeeds(*apt, "install", "--yes", "--no-install-recommends", *packages)
