"""Two-player matrix games: by formula, from the classics, or from a user's files."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from game.compiled import inline
from game.errors import InputError, unknown
from game.matrix.classics import CLASSICS
from game.matrix.settings import FORMULAS, GAMES, GameSettings
from game.matrix.sheets import Labels, read_sheet

BID, MARGIN, TABLE = range(3)
SIDES = ("row", "column")


@inline
def just_above(i: int, j: int, n: int) -> bool:
    """0 < (i − j) mod n ≤ n/64: the narrow band that makes every strategy beatable."""
    ahead = i - j + n * (i < j)
    return (ahead > 0) & (64 * ahead <= n)


@inline
def beats(rule: int, i: int, j: int, n: int) -> bool:
    """Whether strategy i beats strategy j in one of the two games given by a formula."""
    if rule == BID:  # the higher bid wins, unless the two together reach n − n/64
        return just_above(i, j, n) | ((j < i) & (64 * (i + j) < 63 * n))
    # The strategy nearer to n/2 wins, if it is nearer by more than n/4.
    return just_above(i, j, n) | (2 * (abs(2 * j - n) - abs(2 * i - n)) > n)


@dataclass(frozen=True, eq=False)
class Game:
    """What both players are paid for each pair of strategies, before anything moves."""

    name: str
    rule: int
    shape: tuple[int, int]
    table: NDArray[np.float64]  # [side, row, column]; for a formula, just the payoffs it can give
    labels: tuple[Labels, Labels] = ((), ())

    @cached_property
    def zero_sum(self) -> bool:
        return bool(np.array_equal(self.table[0], -self.table[1]))

    @cached_property
    def largest(self) -> float:
        """The size of the largest gain or loss."""
        return float(np.abs(self.table).max())

    def label(self, side: int, strategy: int) -> str:
        return self.labels[side][strategy] if self.labels[side] else str(strategy)

    def degeneracies(self, threshold: float) -> list[str]:
        """A sentence for each player that would always succeed, or always fail."""
        faults = []
        for side, payoffs in zip(SIDES, self.table, strict=True):
            low, high = payoffs.min(), payoffs.max()
            if low == high:
                faults.append(f"All payoffs of the {side} player are equal, so it cannot learn.")
            elif not low <= threshold < high:
                faults.append(
                    f"{'Every' if low > threshold else 'No'} payoff of the {side} player is above "
                    f"{threshold:g}, so it cannot learn. "
                    f"Set the threshold between {low + 0:g} and {high + 0:g}."
                )
        return faults


def load_game(settings: GameSettings) -> Game:
    """The game that the settings name."""
    name = settings.game
    if name not in GAMES:
        path = Path(name)
        if not name or not (path.suffix or len(path.parts) > 1 or path.exists()):
            raise unknown("game", name, GAMES)
        return _from_files(path, Path(settings.column_game) if settings.column_game else None)
    if settings.column_game:
        raise InputError(f"column_game goes with a game from a CSV file, not with {name}.")
    if name in FORMULAS:
        outcomes = np.array([[[-1.0, 1.0]], [[1.0, -1.0]]])
        return Game(name, FORMULAS.index(name), (settings.strategies,) * 2, outcomes)
    labels, row, column = CLASSICS[name]
    table = np.array([row, column or np.transpose(row)], np.float64)
    return Game(name, TABLE, (len(labels),) * 2, table, (labels, labels))


def _from_files(row_file: Path, column_file: Path | None) -> Game:
    row, labels = read_sheet(row_file)
    column, other_labels = read_sheet(column_file) if column_file else (-row, labels)
    if row.shape != column.shape:
        raise InputError(
            f"{row_file} has {row.shape[0]} × {row.shape[1]} payoffs, but {column_file} has "
            f"{column.shape[0]} × {column.shape[1]}. In both, rows are the row player's strategies."
        )
    for side, ours, theirs in zip(SIDES, labels, other_labels, strict=True):
        if ours and theirs and ours != theirs:
            raise InputError(
                f"{row_file} and {column_file} label their {side}s differently. "
                "Both must list the same strategies in the same order."
            )
    return Game(row_file.name, TABLE, (row.shape[0], row.shape[1]), np.array([row, column]), labels)
