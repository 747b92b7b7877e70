"""A proof that a stage cannot be cleared: not even a hero with more than the real powers does it.

This hero is at top speed at once and turns at once, no enemy hurts it, and it may bounce wherever a
walker could ever be. Whatever cell the real hero's feet can touch, so can this one's.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.compiled import inline, kernel
from game.platformer.episode import Game
from game.platformer.physics import DEPTH, DRAG, HALF_WIDTH, HEIGHT, JUMP, STOMP_FRAMES, WALK
from game.platformer.stage import MAX_ROWS, TILE, WALKERS, Stage
from game.platformer.terrain import AIR, SOLID, Tiles
from game.platformer.world import TILE_OF

TOP_SPEED = 2 * WALK / (1 - DRAG)
ABOVE, BELOW = 8, DEPTH // TILE + 1  # rows of air around a stage that the hero can get to
HIGHEST = ABOVE * TILE  # more than any leap rises
WALKS, FALLS = 1, 2  # how a walker can come to be in a cell
FROM_FLOOR, FROM_WALKING, FROM_FALLING = range(3)  # kinds of leap, from the lowest to the highest
BUDGET = 50_000_000  # cells looked at; past it nothing is proved


class Flood(NamedTuple):
    """Arrays by [column, row], in a frame of solid tiles."""

    tiles: Tiles
    walkers: NDArray[np.uint8]  # 0, WALKS or FALLS
    spans: NDArray[np.int64]  # by [kind of leap, HIGHEST + pixels below its start]: columns
    touched: NDArray[np.bool_]
    visits: NDArray[np.int32]  # by [column, row, rising]: the last leap that came by
    launches: NDArray[np.int32]  # a queue of (column, row)
    stack: NDArray[np.int32]  # of (column, row, rising)


def may_be_clearable(stage: Stage) -> bool:
    """False is certain; True is not."""
    cells = np.pad(stage.cells, ((0, 0), (ABOVE, BELOW)))
    tiles = np.ascontiguousarray(np.pad(TILE_OF[cells], 1, constant_values=SOLID))
    walkers = np.ascontiguousarray(np.pad(np.isin(cells, list(WALKERS)), 1), np.uint8)
    flood = Flood(
        tiles,
        walkers,
        _spans(),
        np.zeros(tiles.shape, np.bool_),
        np.zeros((*tiles.shape, 2), np.int32),
        np.zeros((tiles.size, 2), np.int32),
        np.zeros((2 * tiles.size, 3), np.int32),
    )
    start = stage.start[0] + 1, stage.start[1] + ABOVE + 1
    return bool(tiles[start] == SOLID) or _flood(flood, *start, stage.goal + 1)


@cache
def _spans() -> NDArray[np.int64]:
    """How many columns away the feet can be while no lower than each depth; -1 if never so high."""
    depths = np.arange(-HIGHEST, TILE * (MAX_ROWS + ABOVE + BELOW + 2))
    jump, bounce = _arc("may_jump", True, depths[-1]), _arc("lift", STOMP_FRAMES, depths[-1])
    spans = np.full((3, len(depths)), -1)
    for kind, arc in enumerate((jump, bounce - HEIGHT / 2, bounce - HEIGHT / 2 - TILE)):
        for frames, depth in enumerate(arc):
            # A frame moves sideways before it falls, and a jump may start a frame past a ledge.
            travel = 2 * HALF_WIDTH + TOP_SPEED * (frames + 2)
            spans[kind, depths > depth] = 1 + travel // TILE
    return spans


def _arc(field: str, value: int, depth: float) -> NDArray[np.float64]:
    """The real hero's depth below its start at each frame, with jump held in empty space."""
    game = Game(Stage("space", np.zeros((2, 1), np.uint8), (0, 0), 1))
    hero = game.episodes[0]
    hero["y"], hero["bottom"], hero[field] = 0, math.inf, value
    arc = [0.0]
    while arc[-1] < depth + HIGHEST:
        arc.append(game.press(JUMP).y)
    return np.array(arc)


@kernel
def _flood(flood: Flood, column: int, row: int, goal: int) -> bool:
    """Leap from the start, and from each place to leap from that this leads to."""
    _spread_walkers(flood.tiles, flood.walkers)
    flood.launches[0, 0], flood.launches[0, 1] = column, row
    done, queued, work = 0, 1, 0
    while done < queued:
        column, row = flood.launches[done, 0], flood.launches[done, 1]
        done += 1
        spans = flood.spans[max(_leap_from(flood, column, row), FROM_FLOOR)]
        size = _visit(flood, 0, done, column, row, 1)
        while size:
            size, work = size - 1, work + 1
            across, down, rising = flood.stack[size, 0], flood.stack[size, 1], flood.stack[size, 2]
            # The leap starts one pixel above its row's end; `down` ends whole tiles from there.
            if abs(across - column) > spans[max(HIGHEST + TILE * (down - row) + 1, 0)]:
                continue
            if across == goal or work > BUDGET:
                return True
            if not flood.touched[across, down] and _leap_from(flood, across, down) >= 0:
                flood.launches[queued, 0], flood.launches[queued, 1] = across, down
                queued += 1
            flood.touched[across, down] = True
            size = _visit(flood, size, done, across - 1, down, rising)
            size = _visit(flood, size, done, across + 1, down, rising)
            if rising:
                size = _visit(flood, size, done, across, down - 1, 1)
            if flood.tiles[across, down + 1] == AIR:
                size = _visit(flood, size, done, across, down + 1, 0)
    return False


@inline
def _visit(flood: Flood, size: int, leap: int, column: int, row: int, rising: int) -> int:
    """Put a cell on the stack if it is open and new to this leap. Returns the stack's size."""
    if flood.tiles[column, row] == SOLID or flood.visits[column, row, rising] == leap:
        return size
    flood.visits[column, row, rising] = leap
    flood.stack[size, 0], flood.stack[size, 1], flood.stack[size, 2] = column, row, rising
    return size + 1


@inline
def _leap_from(flood: Flood, column: int, row: int) -> int:
    """The highest kind of leap that can start in a cell, or -1."""
    kind = FROM_FLOOR if _is_floor(flood.tiles, column, row + 1) else -1
    for beside in range(column - 1, column + 2):
        if flood.walkers[beside, row]:
            kind = max(kind, FROM_FALLING if flood.walkers[beside, row] == FALLS else FROM_WALKING)
        elif flood.walkers[beside, row + 1] == FALLS:
            kind = max(kind, FROM_WALKING)
    return kind


@inline
def _is_floor(tiles: Tiles, column: int, row: int) -> bool:
    """The frame around the stage holds nothing up."""
    inside = 0 < column < len(tiles) - 1 and row < tiles.shape[1] - 1
    return bool(inside and tiles[column, row] != AIR)


@inline
def _spread_walkers(tiles: Tiles, walkers: NDArray[np.uint8]) -> None:
    """Row by row from the top: a walker falls at most a column a row, and walks either way."""
    last = len(tiles) - 2
    for row in range(1, tiles.shape[1] - 1):
        for column in range(1, last + 1):
            if walkers[column, row - 1] and tiles[column, row] == AIR:
                for beside in range(column - 1, column + 2):
                    if tiles[beside, row] != SOLID:
                        walkers[beside, row] = FALLS
        for column in range(1, last + 1):
            _walk(tiles, walkers, column, column + 1, row)
        for column in range(last, 0, -1):
            _walk(tiles, walkers, column, column - 1, row)


@inline
def _walk(tiles: Tiles, walkers: NDArray[np.uint8], column: int, to: int, row: int) -> None:
    supported = _is_floor(tiles, column, row + 1) or _is_floor(tiles, to, row + 1)
    if walkers[column, row] and supported and tiles[to, row] != SOLID:
        walkers[to, row] = max(walkers[to, row], WALKS)
