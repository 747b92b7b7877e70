"""The linear reward-penalty scheme L_R-P (the paper's equations 1 to 3) over r choices."""

import numpy as np
from numpy.typing import NDArray

from game.chance import Stream, uniform
from game.compiled import inline

type Probabilities = NDArray[np.float64]

TINY = 1e-200  # a long winning streak would leave subnormal numbers, which are very slow


@inline
def reward(p: Probabilities, i: int, a: float) -> None:
    """After a success with i: p_j ← (1 − a)·p_j, and i takes the rest."""
    for j in range(len(p)):
        p[j] = (1 - a) * p[j] + TINY
    p[i] += a


@inline
def penalise(p: Probabilities, i: int, b: float) -> None:
    """After a failure with i: p_j ← (1 − b)·p_j + b/(r − 1), and p_i ← (1 − b)·p_i."""
    if len(p) > 1:
        own, share = p[i], b / (len(p) - 1)
        for j in range(len(p)):
            p[j] = (1 - b) * p[j] + share
        p[i] = (1 - b) * own


@inline
def roulette(p: Probabilities, rng: Stream) -> int:
    """An index drawn with the probabilities p."""
    draw, total = uniform(rng), 0.0
    for i in range(len(p) - 1):
        total += p[i]
        if draw < total:
            return i
    return len(p) - 1
