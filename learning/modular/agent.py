"""What a team carries through its compiled life, as arrays. `life.py` brings it to life."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.chance import Stream
from game.platformer.physics import Enemies
from game.platformer.rewards import SIGNALS, Signals
from learning.modular.store import Store

FRAMES_PER_DECISION = 3
PATIENCE = 40  # decisions without a new furthest x, after which an episode has stalled
TRACE = 8  # decisions that an error passes back over

MODULE = np.dtype(
    [
        ("mask", np.uint64),  # state = what is sensed & mask
        ("row", np.uint64),  # of the present state, in the store
        ("proposal", np.int64),
        ("trace", np.uint32, TRACE),  # the cells of the latest decisions, newest first
        ("payments", np.float32, len(SIGNALS)),
        *[(name, np.float32) for name in ("reward", "next_value", "error", "k")],
        *[(name, np.float64) for name in ("sum_k", "sum_reward_k")],
    ],
    align=True,
)
LIFE = np.dtype(
    [
        *[(name, np.int64) for name in ("next_stage", "decisions", "stalled_for", "action")],
        ("sensed", np.uint64),
        ("furthest", np.float64),
        ("distance", np.float64),  # moved to the right, in all
        *[(name, np.int64) for name in ("frames", "episodes", "cleared", "cleared_frames")],
        ("progress", np.float64),  # Σ over episodes of the share of the stage covered
        ("playing", np.bool_),
        ("from_start", np.bool_),  # only such episodes are counted
    ],
    align=True,
)


class Rules(NamedTuple):
    learn: bool
    summed: bool  # the gate
    credit: bool  # whether proposals and K are wanted; the summed gate can act without them
    watched: bool  # whether sensors that no mask uses are wanted too
    shared_error: bool
    left_button: bool
    tau: np.float32
    alpha: np.float32
    gamma: np.float32
    trace_decay: np.float32
    contribution_decay: np.float32
    random_starts: float
    tie_seed: np.uint64  # outside training, every episode draws the same numbers from this


class Agent(NamedTuple):
    """All that `live` changes."""

    life: NDArray[np.void]  # one LIFE
    episode: NDArray[np.void]  # one EPISODE
    enemies: Enemies
    modules: NDArray[np.void]  # MODULE
    store: Store
    log: NDArray[np.uint8]  # the buttons of its first decisions, as many as fit
    signals: Signals
    rng: Stream
