"""The computer drivers, by name."""

from formulade.bots.bot import Bot
from formulade.bots.club import Club
from formulade.errors import FormuladeError

LEVELS = ("rookie", "amateur", "pro", "champion")
"""Those that the pages offer, weakest first."""
_BOTS: dict[str, type[Bot]] = dict.fromkeys((*LEVELS, "lone", "club"), Club)
BOT_NAMES = tuple(_BOTS)


def make_bot(name: str) -> Bot:
    if name not in _BOTS:
        raise FormuladeError(
            "“{name}” is not a computer driver ({names}).", name=name[:80], names=", ".join(BOT_NAMES)
        )
    return _BOTS[name]()
