"""How far a job has come, told from its worker to the server."""

import weakref
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile

_STEPS = 100


def _set(path: Path, share: float) -> None:
    # Whoever was watching may have gone.
    with suppress(OSError), path.open("r+b") as file:
        file.truncate(round(share * _STEPS))


class Gauge:
    """Hand `set` to the job. The share is the length of a file, which needs no lock and outlasts a worker."""

    def __init__(self) -> None:
        with NamedTemporaryFile(prefix="formulade-", delete=False) as file:
            self._path = Path(file.name)
        self.set = partial(_set, self._path)
        weakref.finalize(self, self._path.unlink, missing_ok=True)

    def read(self) -> float:
        return self._path.stat().st_size / _STEPS
