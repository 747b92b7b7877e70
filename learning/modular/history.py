"""A run's history as plain rows and as arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from learning.modular.run import State
from learning.modular.settings import RunSettings
from learning.modular.team import Team


def named_masks(team: Team, settings: RunSettings) -> list[list[str]]:
    """The names of each module's sensors."""
    names = settings.senses.names
    return [[names[sensor] for sensor in gene.mask] for gene in team.genes]


def history_rows(state: State) -> list[dict[str, Any]]:
    """A row for each generation. The clear rates are in training and on the validation stages."""
    return [
        {
            "generation": each.number,
            "frames": each.frames,
            "population_clear_rate": each.training.clear_rate,
            "champion_clear_rate": each.champion.score.clear_rate,
            "champion_generation": each.champion.generation,
            "mean_modules": sum(map(len, each.genes)) / len(each.genes),
            "best_masks": named_masks(each.best, state.settings),
        }
        for each in state.history
    ]


def history_arrays(state: State) -> dict[str, NDArray[Any]]:
    """The numeric columns of `history_rows`."""
    rows = history_rows(state)
    names = [name for name in (rows[0] if rows else ()) if name != "best_masks"]
    return {name: np.array([row[name] for row in rows]) for name in names}
