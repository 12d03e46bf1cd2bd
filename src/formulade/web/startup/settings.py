"""What the operator chooses when starting the server."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from formulade.store.daily_backups import DailyBackups
from formulade.web.gate.guard import LOOPBACK


@dataclass(frozen=True)
class Settings:
    loopback_only: bool = True
    address: str | None = None
    """Where other people reach the server: on the local network, or through a proxy."""
    webhook_hosts: tuple[str, ...] = ()
    members_only: bool = False
    backups: DailyBackups | None = None

    @property
    def host_names(self) -> frozenset[str] | None:
        """The names that the server answers to. On a network it can't know them all."""
        public = urlsplit(self.address or "").hostname
        return LOOPBACK.union([public] if public else []) if self.loopback_only else None
