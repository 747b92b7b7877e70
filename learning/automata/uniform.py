"""The player that learns nothing: every strategy is always equally likely."""

import numpy as np

from game.chance import Stream, below
from game.compiled import kernel
from learning.automata.player import Beliefs, Player, State, record
from learning.automata.settings import MatchSettings

FIELDS = np.dtype([("n", np.int64)])


def player(n: int, settings: MatchSettings, rng: Stream) -> Player:
    beliefs = Beliefs("probability", np.zeros(0, np.int64), np.zeros(0), 1 / n)
    return Player(record(FIELDS, n=n), choose, learn, lambda _: beliefs)


@kernel
def choose(state: State, rng: Stream) -> int:
    return below(rng, state.n)


@kernel
def learn(state: State, strategy: int, success: bool, rng: Stream) -> None:
    pass
