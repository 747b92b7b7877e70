"""ε-greedy Q-learning with one state: Q ← Q + α·(r − Q), where r is 1 or −1.

The values are the leaves of a binary tree in which each node holds the larger of its two children,
so the best strategy is found in log n steps. Node k has the children 2k and 2k + 1.
"""

import numpy as np

from game.chance import Stream, below, uniform
from game.compiled import kernel
from game.matrix.settings import MAX_STRATEGIES
from learning.automata.player import Beliefs, Player, State, record
from learning.automata.settings import MatchSettings

FIELDS = np.dtype(
    [
        ("n", np.int64),
        ("rate", np.float64),
        ("exploration", np.float64),
        ("tree", np.float32, 2 * MAX_STRATEGIES),  # only the part in use takes up memory
    ]
)


def player(n: int, settings: MatchSettings, rng: Stream) -> Player:
    state = record(FIELDS, n=n, rate=settings.q_rate, exploration=settings.q_exploration)
    return Player(state, choose, learn, values)


@kernel
def choose(q: State, rng: Stream) -> int:
    if uniform(rng) < q.exploration:
        return below(rng, q.n)
    node = 1
    while node < q.n:
        left, right = q.tree[2 * node], q.tree[2 * node + 1]
        node = 2 * node + (below(rng, 2) if left == right else int(right > left))
    return int(node - q.n)


@kernel
def learn(q: State, strategy: int, success: bool, rng: Stream) -> None:
    node = q.n + strategy
    q.tree[node] += q.rate * ((1 if success else -1) - q.tree[node])
    while node > 1:
        node //= 2
        q.tree[node] = max(q.tree[2 * node], q.tree[2 * node + 1])


def values(q: State) -> Beliefs:
    leaves = q.tree[q.n : 2 * q.n]
    tried = np.flatnonzero(leaves != 0)
    return Beliefs("Q-value", tried, leaves[tried], 0.0)
