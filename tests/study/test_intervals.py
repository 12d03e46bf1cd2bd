from statistics import mean, stdev

import pytest

from formulade.study.intervals import mean_interval, share_interval


@pytest.mark.parametrize(
    ("hits", "trials", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))],
)
def test_wilsons_interval(hits, trials, interval):
    assert share_interval(hits, trials) == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (5, 2.776), (6, 2.571), (11, 2.228), (121, 1.980)])
def test_students_interval(count, t):
    values = [30 + n * n % 7 for n in range(count)]
    low, high = mean_interval(count, sum(values), sum(value**2 for value in values))
    assert (low + high) / 2 == pytest.approx(mean(values))
    assert (high - low) / 2 / (stdev(values) / count**0.5) == pytest.approx(t, abs=1e-3)
