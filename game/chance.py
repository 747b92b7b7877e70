"""Seeded random numbers for kernels: SplitMix64, whose whole state is one integer."""

from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from game.compiled import inline

type Stream = NDArray[np.uint64]  # one element, advanced by each draw


def derive(*path: int | str) -> int:
    """A 64-bit seed for one purpose, such as `derive(seed, "training", generation, team)`."""
    return int.from_bytes(blake2b("/".join(map(str, path)).encode(), digest_size=8).digest())


def stream(*path: int | str) -> Stream:
    """A stream of its own for one purpose, so that no result depends on the order of the work."""
    return np.array([derive(*path)], np.uint64)


@inline
def bits(rng: Stream) -> np.uint64:
    """64 random bits."""
    rng[0] += np.uint64(0x9E3779B97F4A7C15)
    z: np.uint64 = rng[0]
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


@inline
def uniform(rng: Stream) -> float:
    """A number in [0, 1)."""
    return float(np.int64(bits(rng) >> np.uint64(11))) * 2.0**-53


@inline
def below(rng: Stream, count: int) -> int:
    """A whole number in [0, count)."""
    return int(uniform(rng) * count)
