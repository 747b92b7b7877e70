"""Discounted UCB and Thompson sampling: bandit algorithms for a world that changes.

Each keeps a tally of the strategies that it played lately. The rest are all alike to it, so one
value stands for them all, and a round costs the same at any n.
"""

import math

import numpy as np

from game.chance import Stream, below, uniform
from game.compiled import inline, kernel
from learning.automata.player import Beliefs, Player, State, record
from learning.automata.settings import MatchSettings

CAPACITY = 64
FORGOTTEN = 0.01  # a strategy leaves the tally when its discounted plays fall below this
PRIOR = 30.0  # Thompson's Beta(1 + 30·S, 30 + 30·F)
TALLY = np.dtype(
    [
        ("n", np.int64),
        ("known", np.int64),
        ("discount", np.float64),
        ("bonus", np.float64),
        ("successes", np.float64, CAPACITY),
        ("plays", np.float64, CAPACITY),
        ("scores", np.float64, CAPACITY),
        ("strategies", np.int32, CAPACITY),
    ],
    align=True,
)


def ucb(n: int, settings: MatchSettings, rng: Stream) -> Player:
    tally = record(TALLY, n=n, discount=settings.ucb_discount, bonus=settings.ucb_bonus)
    return Player(tally, choose_ucb, learn_discounted, _indices)


def thompson(n: int, settings: MatchSettings, rng: Stream) -> Player:
    tally = record(TALLY, n=n, discount=settings.thompson_discount)
    return Player(tally, choose_thompson, learn_discounted, _expected_success)


@kernel
def choose_ucb(tally: State, rng: Stream) -> int:
    """The highest index S/(N + 1) + c/√(N + 1)."""
    for slot in range(tally.known):
        share = 1 / (tally.plays[slot] + 1)
        tally.scores[slot] = tally.successes[slot] * share + tally.bonus * math.sqrt(share)
    return _best(tally, tally.bonus, rng)


@kernel
def choose_thompson(tally: State, rng: Stream) -> int:
    """The highest of one draw for each strategy from its Beta posterior."""
    for slot in range(tally.known):
        wins = _gamma(1 + PRIOR * tally.successes[slot], rng)
        losses = _gamma(PRIOR + PRIOR * (tally.plays[slot] - tally.successes[slot]), rng)
        tally.scores[slot] = wins / (wins + losses)
    # The largest of m draws from Beta(1, 30) has the distribution (1 − (1 − x)^30)^m.
    others = max(tally.n - tally.known, 1)
    return _best(tally, 1 - (1 - uniform(rng) ** (1 / others)) ** (1 / PRIOR), rng)


@kernel
def learn_discounted(tally: State, strategy: int, success: bool, rng: Stream) -> None:
    """All counts fade, and the strategy played gains a play."""
    for slot in range(tally.known):
        tally.successes[slot] *= tally.discount
        tally.plays[slot] *= tally.discount
    for slot in range(tally.known - 1, -1, -1):
        if tally.plays[slot] < FORGOTTEN:
            _forget(tally, slot)
    slot = _slot(tally, strategy)
    tally.successes[slot] += success
    tally.plays[slot] += 1


@inline
def _best(tally: State, others_score: float, rng: Stream) -> int:
    """The strategy with the highest score, or any of the others if their score is higher."""
    best, highest = -1, others_score if tally.known < tally.n else -math.inf
    for slot in range(tally.known):
        if tally.scores[slot] > highest:
            best, highest = slot, tally.scores[slot]
    if best >= 0:
        return int(tally.strategies[best])
    other = below(rng, tally.n)
    while _find(tally, other) >= 0:
        other = below(rng, tally.n)
    return other


@inline
def _find(tally: State, strategy: int) -> int:
    found = -1
    for slot in range(tally.known):
        found = max(found, slot if tally.strategies[slot] == strategy else -1)
    return found


@inline
def _slot(tally: State, strategy: int) -> int:
    """Where a strategy is in the tally. If that is full, the least played makes room."""
    slot = _find(tally, strategy)
    if slot < 0:
        if tally.known == CAPACITY:
            _forget(tally, int(np.argmin(tally.plays)))
        slot = tally.known
        tally.known += 1
        tally.strategies[slot] = strategy
        tally.successes[slot] = tally.plays[slot] = tally.scores[slot] = 0
    return slot


@inline
def _forget(tally: State, slot: int) -> None:
    tally.known -= 1
    tally.strategies[slot] = tally.strategies[tally.known]
    tally.successes[slot] = tally.successes[tally.known]
    tally.plays[slot] = tally.plays[tally.known]
    tally.scores[slot] = tally.scores[tally.known]


@inline
def _gamma(shape: float, rng: Stream) -> float:
    """A draw from Gamma(shape ≥ 1), by Marsaglia and Tsang's method."""
    d = shape - 1 / 3
    while True:
        x = _normal(rng)
        v = (1 + x / math.sqrt(9 * d)) ** 3
        u = uniform(rng)
        if v > 0 and (u < 1 - 0.0331 * x**4 or math.log(u) < x * x / 2 + d * (1 - v + math.log(v))):
            return d * v


@inline
def _normal(rng: Stream) -> float:
    """A draw from the standard normal distribution, by the polar method."""
    while True:
        x, y = 2 * uniform(rng) - 1, 2 * uniform(rng) - 1
        square = x * x + y * y
        if 0 < square < 1:
            return x * math.sqrt(-2 * math.log(square) / square)


def _indices(tally: State) -> Beliefs:
    return Beliefs(
        "index", tally.strategies[: tally.known], tally.scores[: tally.known], tally.bonus
    )


def _expected_success(tally: State) -> Beliefs:
    means = (1 + PRIOR * tally.successes) / (1 + PRIOR + PRIOR * tally.plays)
    strategies = tally.strategies[: tally.known]
    return Beliefs("expected success", strategies, means[: tally.known], 1 / (1 + PRIOR))
