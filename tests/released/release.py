"""One release's folder of files."""

import hashlib
import json
from pathlib import Path

from typer.testing import CliRunner

from formulade.cli import app


class Release:
    def __init__(self, version):
        self.folder = Path(__file__).with_name(version)

    def __truediv__(self, name):
        return self.folder / name

    @property
    def digest(self):
        files = sorted(self.folder.iterdir(), key=lambda file: file.name)
        return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:16]

    def stored(self, name):
        return json.loads((self / name).read_bytes())

    def printed(self, command, name):
        result = CliRunner().invoke(app, [command, str(self / name), "--json"], catch_exceptions=False)
        return json.loads(result.output)


def holds(new, old):
    """Later releases may add fields, and write a later format."""
    if isinstance(old, dict):
        return all(key in new and (key == "format" or holds(new[key], value)) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old
