"""Seeded stages like the paper's. Every step and pit is within a jump, so all can be cleared."""

import numpy as np
from numpy.typing import NDArray

from game.chance import Stream, below, stream
from game.compiled import inline, kernel
from game.platformer.shape import FIRST_ENEMY, MARGIN, SPACING, Shape
from game.platformer.stage import Cells, Stage
from game.platformer.world import COURSE, World, build_world

ROWS = 16
HIGHEST_GROUND = 8
AIR, GROUND, ENEMY = b"-Xg"

type Heights = NDArray[np.int64]  # tiles of ground in each column; 0 in a pit


def generate(shape: Shape, *seed: int | str, index: int = 0) -> Stage:
    """One stage: the one at `index` in `generate_world` for this seed."""
    cells, start_rows = _generate(shape, index + 1, stream(*seed))
    return Stage("generated", cells[index].copy(), (0, int(start_rows[index])), shape.length - 1)


def generate_world(shape: Shape, count: int, *seed: int | str) -> World:
    """`count` stages, ready to be played."""
    cells, start_rows = _generate(shape, count, stream(*seed))
    courses = np.zeros(count, COURSE)
    courses["columns"], courses["rows"], courses["goal"] = shape.length, ROWS, shape.length - 1
    courses["start_row"] = start_rows
    return build_world(cells.reshape(-1, ROWS), courses, layers=2)  # above and below the ground


def _generate(shape: Shape, count: int, rng: Stream) -> tuple[Cells, Heights]:
    """Cells by [stage, column, row], and the row in which each stage starts."""
    cells = np.full((count, shape.length, ROWS), AIR, np.uint8)
    heights = np.empty((count, shape.length), np.int64)
    fill_stages(cells, heights, shape.steps, shape.pits, shape.enemies, rng)
    return cells, ROWS - 1 - heights[:, 0]


@kernel
def fill_stages(
    cells: Cells, heights: Heights, steps: int, pits: int, enemies: int, rng: Stream
) -> None:
    for stage in range(len(cells)):
        _shape_ground(heights[stage], steps, pits, rng)
        _place_enemies(cells[stage], heights[stage], enemies, rng)
        for column in range(cells.shape[1]):
            for row in range(ROWS - heights[stage, column], ROWS):
                cells[stage, column, row] = GROUND


@inline
def _shape_ground(heights: Heights, steps: int, pits: int, rng: Stream) -> None:
    """Left to right. A feature starts with the chance that makes all layouts equally likely."""
    level = 1 + below(rng, HIGHEST_GROUND)
    free_from, pit_until = MARGIN, 0
    for column in range(len(heights)):
        features = steps + pits
        places = len(heights) - MARGIN - column - (SPACING - 1) * (features - 1)
        if features and column >= free_from and below(rng, places) < features:
            free_from = column + SPACING
            if below(rng, features) < pits:
                pit_until = column + 2 + below(rng, 3)
                pits -= 1
            else:
                level = _next_level(level, rng)
                steps -= 1
        heights[column] = 0 if column < pit_until else level


@inline
def _next_level(level: int, rng: Stream) -> int:
    """Another level, within 3 of this one."""
    lowest, highest = max(level - 3, 1), min(level + 3, HIGHEST_GROUND)
    other = lowest + below(rng, highest - lowest)
    return other + (other >= level)


@inline
def _place_enemies(cells: Cells, heights: Heights, enemies: int, rng: Stream) -> None:
    while enemies:
        column = FIRST_ENEMY + below(rng, len(heights) - MARGIN - FIRST_ENEMY)
        level = heights[column]
        row = ROWS - 1 - level
        is_open = 0 < level == heights[column - 1] == heights[column - 2] == heights[column - 3]
        if is_open and cells[column, row] == AIR:
            cells[column, row] = ENEMY
            enemies -= 1
