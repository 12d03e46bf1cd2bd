"""The computer drivers, by name."""

from formulade.bots.aim import WIN, Aim
from formulade.bots.driving import character
from formulade.bots.driving.driver import ComputerDriver
from formulade.bots.legend import Legend
from formulade.errors import FormuladeError

_CHARACTERS = {
    "rookie": character.ROOKIE,
    "amateur": character.AMATEUR,
    "club": character.CLUB,
    "pro": character.PRO,
    "champion": character.CHAMPION,
    "lone": character.LONE,
}
LEVELS = ("rookie", "amateur", "club", "pro", "champion", "legend")
"""Those that the pages offer, weakest first."""
BOT_NAMES = (*LEVELS, "lone")


def make_bot(name: str, aim: Aim = WIN) -> ComputerDriver:
    """Only `legend` heeds the aim."""
    if name not in BOT_NAMES:
        raise FormuladeError(
            "“{name}” is not a computer driver ({names}).", name=name[:80], names=", ".join(BOT_NAMES)
        )
    return Legend(aim) if name == "legend" else ComputerDriver(_CHARACTERS[name])
