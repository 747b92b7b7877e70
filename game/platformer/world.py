"""Stages packed side by side into the arrays that kernels play on."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.compiled import inline, kernel
from game.errors import InputError
from game.platformer.stage import PLATFORMS, SOLIDS, SPIKED, WALKERS, Cells, Stage
from game.platformer.terrain import (
    AIR,
    KINDS,
    LAYERS,
    OUTLOOK,
    PLATFORM,
    SOLID,
    Outlooks,
    Record,
    Tiles,
    survey,
)

MAX_TILES = 2**25  # in one world, at the height of its tallest stage

# Where a stage lies in its world, and where its hero starts and ends.
COURSE = np.dtype(
    [
        (name, np.int64)
        for name in (
            *("columns", "rows", "start_column", "start_row", "goal"),
            *("first_column", "first_spawn", "spawns"),
        )
    ]
)
SPAWN = np.dtype([("column", np.int32), ("row", np.int16), ("spiked", np.bool_)], align=True)


def _meanings(*groups: tuple[bytes, int]) -> NDArray[np.uint8]:
    table = np.zeros(256, np.uint8)
    for characters, meaning in groups:
        table[list(characters)] = meaning
    return table


_WALKER, _SPIKED = 1, 2
TILE_OF = _meanings((SOLIDS, SOLID), (PLATFORMS, PLATFORM))
_ENEMY_OF = _meanings((WALKERS, _WALKER), (SPIKED, _SPIKED))


class World(NamedTuple):
    """Read-only once built, so any number of episodes and threads may share it."""

    courses: NDArray[np.void]  # COURSE, one a stage
    tiles: Tiles
    outlooks: Outlooks
    spawns: NDArray[np.void]  # SPAWN; each stage's run from left to right


def pack(stages: Sequence[Stage]) -> World:
    """The world of these stages, in this order."""
    columns, rows = sum(stage.columns for stage in stages), max(stage.rows for stage in stages)
    if columns * rows > MAX_TILES:
        raise InputError(f"These stages have {columns * rows:,} tiles; the limit is {MAX_TILES:,}.")
    cells = [np.pad(stage.cells, ((0, 0), (0, rows - stage.rows))) for stage in stages]
    courses = [(stage.columns, stage.rows, *stage.start, stage.goal, 0, 0, 0) for stage in stages]
    return build_world(np.ascontiguousarray(np.concatenate(cells)), np.array(courses, COURSE))


def build_world(cells: Cells, courses: NDArray[np.void], layers: int = LAYERS) -> World:
    """The world of stages whose cells lie side by side. Fills in where each course lies."""
    columns, rows = cells.shape[0], cells.shape[1] + 2
    tiles, spawns = np.zeros((columns, rows), np.uint8), np.zeros(_count_enemies(cells), SPAWN)
    outlooks = np.zeros((columns, min(rows, layers)), OUTLOOK)
    layers = lay_out(World(courses, tiles, outlooks, spawns), cells)
    return World(courses, tiles, np.ascontiguousarray(outlooks[:, :layers]), spawns)


@kernel
def _count_enemies(cells: Cells) -> int:
    count = 0
    for column in range(cells.shape[0]):
        for row in range(cells.shape[1]):
            count += _ENEMY_OF[cells[column, row]] != 0
    return count


@kernel
def lay_out(world: World, cells: Cells) -> int:
    """Fill a world. Returns how many layers of outlooks it uses."""
    first = spawned = layers = 0
    for stage in range(len(world.courses)):
        course = world.courses[stage]
        course["first_column"], course["first_spawn"] = first, spawned
        for column in range(course["columns"]):
            for row in range(course["rows"]):
                cell = cells[first + column, row]
                world.tiles[first + column, row + 1] = TILE_OF[cell]
                if _ENEMY_OF[cell]:
                    spawn = world.spawns[spawned]
                    spawn["column"], spawn["row"] = column, row
                    spawn["spiked"] = _ENEMY_OF[cell] == _SPIKED
                    spawned += 1
        course["spawns"] = spawned - course["first_spawn"]
        last = first + course["columns"] - 1
        layers = max(layers, survey(world.tiles, world.outlooks, first, last))
        first = last + 1
    return layers


@inline
def _place(world: World, episode: Record, column: int, row: int) -> tuple[np.uint64, np.uint64]:
    """Beyond its sides a stage repeats its edge; above and below it there is air."""
    across = episode["first_column"] + min(max(column, 0), episode["last_column"])
    return np.uint64(across), min(np.uint64(row + 1), np.uint64(world.tiles.shape[1] - 1))


@inline
def tile_at(world: World, episode: Record, column: int, row: int) -> int:
    """AIR, PLATFORM or SOLID, in the stage that `episode` is played on."""
    kind: int = world.tiles[_place(world, episode, column, row)] % KINDS
    return kind


@inline
def outlook_at(world: World, episode: Record, column: int, row: int) -> Record:
    across, index = _place(world, episode, column, max(row, -1))
    return world.outlooks[across, world.tiles[across, index] // np.uint8(KINDS)]


@inline
def can_stand(world: World, course: Record, column: int, row: int) -> bool:
    """Whether a cell of a stage is free and has a floor."""
    tiles = world.tiles[course["first_column"] + column]
    return bool(tiles[row + 1] % KINDS != SOLID and tiles[row + 2] % KINDS != AIR)
