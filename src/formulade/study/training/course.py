"""The whole of the training: self-play on any workers, then fitting here."""

from collections.abc import Iterable
from dataclasses import dataclass

from formulade.bots.evaluator.net import Net
from formulade.study.training.calibration import calibrated
from formulade.study.training.fitting import fitted_net
from formulade.study.training.meetings import meeting
from formulade.study.training.self_play import Samples, joined, samples_of


@dataclass(frozen=True)
class Course:
    """Numbered meetings, of which any process can run any and get the same samples."""

    seed: int
    races: int
    """In each meeting."""

    def prepare(self) -> None:
        """Each meeting has solutions of its own, so there is nothing to share."""

    def run(self, number: int) -> Samples:
        return joined(map(samples_of, meeting(self.seed, number - 1, self.races)))


def trained(meetings: Iterable[Samples], seed: int) -> Net:
    samples = joined(meetings)
    return calibrated(fitted_net(samples, seed), samples)
