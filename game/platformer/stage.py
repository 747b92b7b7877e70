"""A stage as data: a character a tile, a start and a goal."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.errors import InputError

TILE = 16  # pixels; y grows downward
MAX_COLUMNS = 20_000
MAX_ROWS = 200

# The alphabet of stage files.
SOLIDS = b"X#SCUL?@Q!DtT<>[]Bb*"
PLATFORMS = b"%"
WALKERS = b"EgGkKrR"
SPIKED = b"yY"
PASSABLE = b"-|o12MF"

type Cells = NDArray[np.uint8]  # characters, by [column, row]


@dataclass(frozen=True, eq=False)
class Stage:
    """`start` (column, row) and `goal` (a column) rule; an `M` or `F` among the cells is air."""

    name: str
    cells: Cells
    start: tuple[int, int]
    goal: int

    def __post_init__(self) -> None:
        if not (0 < self.columns <= MAX_COLUMNS and 0 < self.rows <= MAX_ROWS):
            raise InputError(
                f"{self.name} is {self.columns:,} by {self.rows:,} tiles; "
                f"the limit is {MAX_COLUMNS:,} by {MAX_ROWS}."
            )
        column, row = self.start
        if not (0 <= column < self.goal < self.columns and 0 <= row < self.rows):
            raise InputError(f"In {self.name} the start must lie on the stage, left of the goal.")

    @property
    def columns(self) -> int:
        return int(self.cells.shape[0])

    @property
    def rows(self) -> int:
        return int(self.cells.shape[1])

    def share_at(self, x: float) -> float:
        """How much of the way from the start to the goal a hero at `x` has come."""
        start = TILE * (self.start[0] + 0.5)
        return max(x - start, 0) / (TILE * self.goal - start)
