"""The stochastic learning automaton: L_R-P over all n strategies, at a cost that ignores n.

After a success with i, p ← (1 − a)·p + a·(all on i). After a failure, p ← (1 − b)·p + b·(evenly
on the others). So p is a mixture with one component for each past round, and a last, uniform one.
To sample it, walk back through the rounds, stop at each with its a or b, and sample that component.
"""

import numpy as np

from game.chance import Stream, below, uniform
from game.compiled import kernel
from learning.automata.player import Beliefs, Player, State, record
from learning.automata.settings import MatchSettings

HISTORY = 4096  # at the lowest rate allowed, 0.01, all older rounds together weigh under 1e-17
FIELDS = np.dtype(
    [
        ("n", np.int64),
        ("a", np.float64),
        ("b", np.float64),
        ("rounds", np.int64),
        ("played", np.int32, HISTORY),  # by round, modulo HISTORY
        ("succeeded", np.uint8, HISTORY),
        ("kept", np.float64, HISTORY),  # 1 − a or 1 − b
    ],
    align=True,
)


def player(n: int, settings: MatchSettings, rng: Stream) -> Player:
    state = record(FIELDS, n=n, a=settings.sla_reward, b=settings.sla_penalty)
    return Player(state, choose, learn, probabilities)


@kernel
def choose(sla: State, rng: Stream) -> int:
    draw, older = uniform(rng), 1.0
    for age in range(min(sla.rounds, HISTORY)):
        slot = (sla.rounds - 1 - age) % HISTORY
        older *= sla.kept[slot]  # the weight of all components before this one
        if draw >= older:
            played = int(sla.played[slot])
            other = below(rng, sla.n - 1)
            return played if sla.succeeded[slot] or sla.n == 1 else other + (other >= played)
    return below(rng, sla.n)


@kernel
def learn(sla: State, strategy: int, success: bool, rng: Stream) -> None:
    slot = sla.rounds % HISTORY
    sla.played[slot] = strategy
    sla.succeeded[slot] = success
    sla.kept[slot] = 1 - (sla.a if success else sla.b)
    sla.rounds += 1


def probabilities(sla: State) -> Beliefs:
    """The mixture summed up: p itself."""
    slots = (sla.rounds - 1 - np.arange(min(sla.rounds, HISTORY))) % HISTORY
    older = np.cumulative_prod(sla.kept[slots], include_initial=True)
    weights, succeeded = -np.diff(older), sla.succeeded[slots] == 1
    spread = weights / (sla.n - 1 or np.inf)
    rest = older[-1] / sla.n + spread[~succeeded].sum()
    strategies, index = np.unique(sla.played[slots], return_inverse=True)
    own = np.bincount(index, np.where(succeeded | (sla.n == 1), weights, -spread))
    return Beliefs("probability", strategies.astype(np.int64), rest + own, rest)
