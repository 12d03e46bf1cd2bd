"""What sets one computer driver apart from another. Every figure is in rounds."""

from typing import NamedTuple


class Character(NamedTuple):
    fear_of_speed: float = 0
    """Held against a gear, for each ten cells that its die can roll."""
    thrift: float = 0
    """Held against each wear point spent, on top of what it is really worth."""
    care: int = 20
    """How much dearer going out is than the guide takes it to be. Drivers with the same share solutions."""
    sees_traffic: bool = True
    races: bool = False
    """Whether it chooses a build and dry tyres, looks for tows, and fits its risks to its place."""


ROOKIE = Character(fear_of_speed=0.9, thrift=0.6)
AMATEUR = Character(fear_of_speed=0.6, thrift=0.4)
PRO = Character(fear_of_speed=0.35, thrift=0.2)
CHAMPION = Character(races=True)
LONE = Character(care=0, sees_traffic=False)
