"""Masks and the paper's genetic operators on them (its section 2.2 and Figure 2)."""

from collections.abc import Sequence
from random import Random

type Mask = tuple[int, ...]  # the places of its 1s, in order: the sensors that a module may use


def random_mask(ones: int, length: int, rng: Random) -> Mask:
    return tuple(sorted(rng.sample(range(length), ones)))


def draw_by_rank[T](ranked: Sequence[T], rng: Random) -> T:
    """Ranking selection: of n, the best has weight n and the last has weight 1."""
    return rng.choices(ranked, weights=range(len(ranked), 0, -1))[0]


def crossover(mother: Mask, father: Mask, rng: Random) -> Mask:
    """Add the parents' genes. 0 stays 0, 2 becomes 1, and a random half of the 1s become 1."""
    twos = set(mother) & set(father)
    ones = sorted(set(mother) ^ set(father))
    return tuple(sorted([*twos, *rng.sample(ones, len(mother) - len(twos))]))


def mutate(mask: Mask, length: int, rng: Random) -> Mask:
    """Swap a 0 with a 1."""
    zeros = [sensor for sensor in range(length) if sensor not in mask]
    if not zeros:
        return mask
    return tuple(sorted([*rng.sample(mask, len(mask) - 1), rng.choice(zeros)]))


def resize(mask: Mask, length: int, most: int, rng: Random) -> Mask:
    """Beyond the paper: turn one 0 to a 1, or one 1 to a 0."""
    zeros = [sensor for sensor in range(length) if sensor not in mask]
    if len(mask) < min(most, length) and (len(mask) == 1 or rng.random() < 0.5):
        return tuple(sorted([*mask, rng.choice(zeros)]))
    return tuple(sorted(rng.sample(mask, len(mask) - 1)))
