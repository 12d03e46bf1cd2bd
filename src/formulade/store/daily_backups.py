"""A backup for each day. The folder is the only record of what is done, so it holds over restarts."""

import time
from contextlib import suppress
from datetime import date
from pathlib import Path

from filelock import FileLock, Timeout

from formulade.errors import FormuladeError, writing_to
from formulade.store import backup_file
from formulade.store.backup import back_up
from formulade.store.database import Place
from formulade.store.failures import log

_LOOK_EVERY_SECONDS = 600
_DAILY = "daily-[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].backup"


class DailyBackups:
    def __init__(self, place: Place, folder: Path, keep: int) -> None:
        self._place, self._keep = place, keep
        self.folder = folder
        self.failure: Exception | None = None
        """Why the last try failed."""

    def files(self) -> list[Path]:
        """The newest first. Anything else in the folder is left alone."""
        with suppress(OSError):
            return sorted(self.folder.glob(_DAILY), reverse=True)
        return []

    def keep_making(self) -> None:
        """Until the process ends, which need not wait: a backup that is cut off is made again."""
        while True:
            self.make_if_due(date.today())
            time.sleep(_LOOK_EVERY_SECONDS)

    def make_if_due(self, day: date) -> None:
        file = self.folder / f"daily-{day}.backup"
        try:
            with writing_to(self.folder):
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                # Another process that has the lock is making it.
                with suppress(Timeout), FileLock(self.folder / ".lock", timeout=0, mode=0o600):
                    if not file.exists():
                        self._make(file)
        except Exception as error:
            self.failure = error
            log.error("The daily backup failed: %s", error, exc_info=not isinstance(error, FormuladeError))
        else:
            self.failure = None

    def _make(self, file: Path) -> None:
        # A process that was killed while writing has left its draft.
        for draft in self.folder.glob(f".{_DAILY}.*"):
            draft.unlink()
        back_up(self._place, file)
        try:
            backup_file.check(file)
        except FormuladeError:
            file.unlink()
            raise
        # Files dated later, by a clock that was wrong, must not crowd out the true ones.
        for old in [each for each in self.files() if each <= file][self._keep :]:
            old.unlink()
