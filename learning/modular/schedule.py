"""The settings that change from one generation to the next."""

import math
from typing import NamedTuple

from learning.modular.settings import RunSettings


class Rates(NamedTuple):
    alpha: float
    tau: float
    mutation: float
    death_scale: float


def rates_in(settings: RunSettings, generation: int) -> Rates:
    """Generation 1 has the values as they are set."""
    s, age = settings, generation - 1

    def decayed(first: float, decay: float, floor: float) -> float:
        return max(first * decay**age, min(floor, first))

    # Dying costs little at first, or untrained teams would learn to stand still.
    growth = math.exp(min(age * math.log(s.death_growth), 100))
    return Rates(
        alpha=0.0 if s.random_buttons else decayed(s.alpha, s.alpha_decay, s.alpha_floor),
        tau=decayed(s.tau, s.tau_decay, s.tau_floor),
        mutation=decayed(s.mutation, s.mutation_decay, s.mutation_floor),
        death_scale=min(s.death_scale, growth),
    )
