"""StGA against SLA as one would first write it: the paper's equations on dense NumPy arrays.

The benchmark times the compiled duel against this, and the tests check its results by it.
"""

import numpy as np
from numpy.typing import NDArray

from learning.automata.settings import MatchSettings


def update(p: NDArray[np.float64], i: int, success: bool, a: float, b: float) -> None:
    """Equations 1 to 3."""
    moved = a * p if success else b * p - b / (len(p) - 1)
    moved[i] = 0
    p -= moved
    p[i] += moved.sum()


def plain_duel(rounds: int, seed: int = 0, n: int = 1024) -> int:
    """StGA's final payoff in the fixed game `bid`, where n is a power of two above 20."""
    paper, rng, bits = MatchSettings(), np.random.default_rng(seed), n.bit_length() - 1
    size = paper.stga_population
    members = rng.choice(n, size, replace=False)
    stga, sla = np.full(size, 1 / size), np.full(n, 1 / n)

    def beats(i: int, j: int) -> int:
        return int(0 < (i - j) % n <= n / 64 or (j < i and i + j < n - n / 64))

    def admit(child: int, parent: int) -> None:
        while child in members:
            child ^= 1 << int(rng.integers(bits))
        least = stga.argmin()
        members[least], stga[least] = child, stga[parent]
        stga[:] /= stga.sum()

    total = 0
    for _ in range(rounds):
        member, j = rng.choice(size, p=stga), rng.choice(n, p=sla)
        payoff = beats(members[member], j) - beats(j, members[member])
        total += payoff
        update(stga, member, payoff > 0, paper.stga_reward, paper.stga_penalty)
        update(sla, j, payoff < 0, paper.sla_reward, paper.sla_penalty)
        if payoff <= 0 and rng.random() < paper.stga_crossover:
            high, low = rng.integers(size, size=2)
            low_bits = (1 << int(rng.integers(1, bits))) - 1
            admit(members[high] & ~low_bits | members[low] & low_bits, high)
        if payoff <= 0 and rng.random() < paper.stga_mutation:
            parent = int(rng.integers(size))
            admit(members[parent] ^ 1 << int(rng.integers(bits)), parent)
    return total
