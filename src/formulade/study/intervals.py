"""95% confidence intervals."""

from math import sqrt
from statistics import NormalDist

Interval = tuple[float, float]

_Z = NormalDist().inv_cdf(0.975)
_T_OF_FEW = (12.7062, 4.3027, 3.1824, 2.7764)


def share_interval(hits: int, trials: int) -> Interval:
    """Wilson's, which holds up near 0 and 1."""
    middle = hits + _Z**2 / 2
    half = _Z * sqrt(hits * (trials - hits) / trials + _Z**2 / 4)
    scale = trials + _Z**2
    return (middle - half) / scale if hits else 0.0, (middle + half) / scale if hits < trials else 1.0


def mean_interval(count: int, total: int, squares: int) -> Interval | None:
    """Student's, from the sum of the values and of their squares. None for fewer than two."""
    if count < 2:
        return None
    half = _t(count - 1) * sqrt((count * squares - total**2) / (count - 1)) / count
    return total / count - half, total / count + half


def _t(freedom: int) -> float:
    if freedom <= len(_T_OF_FEW):
        return _T_OF_FEW[freedom - 1]
    # The Cornish-Fisher series, good to three decimals from here on.
    z = _Z
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return float(sum(term / freedom**power for power, term in enumerate(terms)))
