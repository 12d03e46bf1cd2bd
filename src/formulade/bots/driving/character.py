"""What sets one computer driver apart from another. Prices are in rounds."""

from typing import NamedTuple

from formulade.bots.guide import CARE


class Character(NamedTuple):
    fear_of_speed: float = 0
    """Held against each higher gear."""
    fear_of_corners: float = 0
    """How far it picks gears as if it had no tyres or brakes to put a roll right: 1 is wholly."""
    thrift: float = 0
    """Held against each wear point spent, on top of what it is really worth."""
    care: int = CARE
    """How much dearer going out is than the guide takes it to be. Drivers with the same share solutions."""
    sees_traffic: bool = True
    races: bool = False
    """Whether it chooses a build and dry tyres, looks for tows, and drives for the win."""
    luck: float = 0.26
    """Times the root of the rounds left: how far behind it takes its odds to have fallen by a factor of e."""
    close_call: float = 0.05
    """How much better than on an empty road a gear is allowed to turn out, when deciding to look at it."""
    crowd: int = 3
    """So many cars in the corners within reach are worth a close look."""


ROOKIE = Character(fear_of_speed=0.28, fear_of_corners=0.055, thrift=1)
AMATEUR = Character(fear_of_speed=0.27, fear_of_corners=0.028, thrift=0.6)
CLUB = Character(fear_of_speed=0.275, fear_of_corners=0.019, thrift=0.45)
PRO = Character(fear_of_speed=0.28, fear_of_corners=0.01, thrift=0.3)
CHAMPION = Character(races=True)
LEGEND = Character(races=True, luck=0.4, close_call=0.15, crowd=2)
LONE = Character(care=0, sees_traffic=False)
