"""The career's ladder: a short championship, called a cup, for each level of computer driver."""

from typing import NamedTuple

from formulade.bots.roster import LEVELS
from formulade.championship.model import Championship, ListedDriver, Round
from formulade.circuits import builtin
from formulade.engine.dice import Weather
from formulade.play.rivals import field_of
from formulade.play.setup import Options


class Cup(NamedTuple):
    level: str
    circuits: tuple[str, ...]
    weather: Weather | None = "sun"
    """None to roll for it."""
    final_laps: int = 1
    """Every other round has one."""
    places: int = 3
    """How many in the final standings go up. At the top, only the title will do."""

    @property
    def above(self) -> "Cup | None":
        return next(iter(LADDER[LADDER.index(self) + 1 :]), None)

    @property
    def rivals(self) -> list[str]:
        """Their levels: three of the cup's own, and two from the cup below."""
        step = LEVELS.index(self.level)
        levels = [self.level] * 3 + [LEVELS[max(step - 1, 0)]] * 2
        # Rivals are cast by position, so turning the list round brings two familiar ones up each time.
        return levels[::-1] if step % 2 else levels

    def season(self, name: str, driver: ListedDriver) -> Championship:
        """The person's driver is listed first."""
        rivals = [ListedDriver(**rival._asdict()) for rival in field_of(self.rivals, [driver])]
        laps = [1] * (len(self.circuits) - 1) + [self.final_laps]
        rounds = [
            Round(name=builtin.layout(circuit).name, circuit=circuit, laps=n)
            for circuit, n in zip(self.circuits, laps, strict=True)
        ]
        options = Options(weather=self.weather)
        return Championship(name=name, drivers=[driver, *rivals], rounds=rounds, options=options, career=True)


LADDER = (
    Cup("rookie", ("monza", "spielberg", "imola")),
    Cup("amateur", ("montreal", "interlagos", "hockenheim")),
    Cup("club", ("imola", "hockenheim", "silverstone", "spa")),
    Cup("pro", ("interlagos", "silverstone", "zandvoort", "hungaroring"), None),
    Cup("champion", ("silverstone", "spa", "hungaroring", "suzuka"), None, final_laps=2),
    Cup("legend", ("spa", "zandvoort", "suzuka", "monaco"), None, final_laps=2, places=1),
)
CUPS = {cup.level: cup for cup in LADDER}
