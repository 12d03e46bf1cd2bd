"""The computer drivers, by name."""

from formulade.bots.driving import character
from formulade.bots.driving.driver import ComputerDriver
from formulade.errors import FormuladeError

_CHARACTERS = {
    "rookie": character.ROOKIE,
    "amateur": character.AMATEUR,
    "club": character.CLUB,
    "pro": character.PRO,
    "champion": character.CHAMPION,
    "lone": character.LONE,
}
BOT_NAMES = tuple(_CHARACTERS)
LEVELS = BOT_NAMES[:5]
"""Those that the pages offer, weakest first."""


def make_bot(name: str) -> ComputerDriver:
    if name not in _CHARACTERS:
        raise FormuladeError(
            "“{name}” is not a computer driver ({names}).", name=name[:80], names=", ".join(BOT_NAMES)
        )
    return ComputerDriver(_CHARACTERS[name])
