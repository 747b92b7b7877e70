"""95% confidence intervals for a mean."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray


class Interval(NamedTuple):
    """mean ± margin: numbers for a list of samples, arrays for a list of curves."""

    mean: NDArray[np.float64]
    margin: NDArray[np.float64]  # NaN for one sample, which says nothing of the spread

    @property
    def low(self) -> NDArray[np.float64]:
        return self.mean - self.margin

    @property
    def high(self) -> NDArray[np.float64]:
        return self.mean + self.margin


def interval(samples: ArrayLike) -> Interval:
    """Student's 95% interval for the mean of independent samples, along the first axis."""
    values = np.asarray(samples, np.float64)
    count, mean = len(values), values.mean(axis=0)
    if count == 1:
        return Interval(mean, mean * math.nan)
    return Interval(mean, student_95(count - 1) * values.std(axis=0, ddof=1) / math.sqrt(count))


@cache
def student_95(freedom: int) -> float:
    """The t that |T| stays under 95% of the time.

    With t = √freedom · tan θ, the density of θ is proportional to cos(θ)^(freedom − 1).
    """
    edges = np.linspace(0, min(math.pi / 2, 10 / math.sqrt(freedom)), 10_001)
    density = np.cos((edges[:-1] + edges[1:]) / 2) ** (freedom - 1)
    area = np.cumulative_sum(density, include_initial=True)
    return math.sqrt(freedom) * math.tan(np.interp(0.95 * area[-1], area, edges))
