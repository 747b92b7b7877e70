"""The learner's equations, a function each. `life.py` calls them in order, once a decision."""

import numpy as np
from numpy.typing import NDArray

from game.chance import Stream, bits
from game.compiled import inline

BUTTONS = ("jump", "dash", "right")  # bit k of an action is button k
ACTIONS = 8

type Values = tuple[np.float32, ...]  # one for each action

_QUANTILES = 4096
_GUMBEL = (-np.log(-np.log((np.arange(_QUANTILES) + 0.5) / _QUANTILES))).astype(np.float32)


@inline
def summed(a: Values, b: Values) -> Values:
    return (
        a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3],
        a[4] + b[4], a[5] + b[5], a[6] + b[6], a[7] + b[7],
    )  # fmt: skip


@inline
def best_value(q: Values) -> np.float32:
    """max Q(a). Going by way of `best_action` would cost the processor a guess at each action."""
    return max(max(max(q[0], q[1]), max(q[2], q[3])), max(max(q[4], q[5]), max(q[6], q[7])))


@inline
def best_action(q: Values) -> int:
    """argmax Q(a)."""
    best, most = 0, q[0]
    for action in range(1, ACTIONS):
        best = action if q[action] > most else best
        most = q[action] if q[action] > most else most
    return best


@inline
def boltzmann_action(q: Values, tau: np.float32, rng: Stream) -> int:
    """Draw a with probability exp(Q(a)/τ) / Σ exp(Q(b)/τ).

    That is argmax Q(a) + τ·g(a) for independent Gumbel noise g, which needs no exponentials.
    """
    best, most, draw = 0, np.float32(-np.inf), np.uint64(0)
    for action in range(ACTIONS):
        draw = draw >> np.uint64(16) if action % 4 else bits(rng)
        value = q[action] + tau * _GUMBEL[draw % np.uint64(_QUANTILES)]
        best = action if value > most else best
        most = value if value > most else most
    return best


def boltzmann_probabilities(q: NDArray[np.float32], tau: float) -> NDArray[np.float64]:
    """The probabilities with which `boltzmann_action` draws."""
    weights = np.exp((q.astype(np.float64) - q.max()) / tau)
    return np.asarray(weights / weights.sum())


@inline
def button_margin(q: NDArray[np.float32], cell: np.uint64, button: int) -> np.float32:
    """How much a module cares about one button: Q(s, a) − Q(s, a with that button flipped)."""
    margin: np.float32 = q[cell] - q[cell ^ np.uint64(1 << button)]
    return margin


@inline
def agreement(proposal: int, pressed: int) -> int:
    """C: the inner product of two actions, with each button coded ±1."""
    differ = proposal ^ pressed
    return 3 - 2 * ((differ & 1) + (differ >> 1 & 1) + (differ >> 2))


@inline
def contribution(earlier: np.float32, latest_agreement: int, decay: np.float32) -> np.float32:
    """K = Σₖ C(t−k)·λ^(k−1), the paper's equation 2, from the K of one decision earlier."""
    return np.float32(latest_agreement) + decay * earlier


@inline
def temporal_difference(
    reward: np.float32, gamma: np.float32, next_value: np.float32, value: np.float32
) -> np.float32:
    """δ = r + γ·Q(s′, a′) − Q(s, a). Q-learning adds α·δ to Q(s, a)."""
    return reward + gamma * next_value - value
