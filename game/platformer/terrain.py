"""What lies ahead of each cell, worked out once a stage so that sensing is a look-up."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.compiled import inline

AIR, PLATFORM, SOLID = range(3)  # kinds of tile
KINDS, LAYERS = 4, 64  # a tile is a byte: its kind + KINDS × the layer of its outlook
NO_GROUND = 255
FAR = 100  # columns; nothing is seen from further away
CLIMB = 3  # rows above a pit's near rim at which its far rim still counts

OUTLOOK = np.dtype(
    [
        ("ground", np.uint8),  # the row of the floor under this cell, or NO_GROUND
        ("step_in", np.uint8),  # columns to the next change of level
        ("step_row", np.uint8),  # the row of the floor after it
        ("step_rise", np.int16),  # how much higher that floor is
        ("pit_in", np.uint8),  # columns to the next pit; 0 over one
        ("pit_out", np.uint8),  # columns to its far rim
        ("rim_row", np.uint8),  # the row of that rim
    ]
)

type Tiles = NDArray[np.uint8]  # by [column, row + 1], between two rows of air
type Outlooks = NDArray[np.void]  # OUTLOOK, by [column, layer]
type Record = Any  # one element of a structured array


@inline
def survey(tiles: Tiles, outlooks: Outlooks, first: int, last: int) -> int:
    """Fill one stage's outlooks, each column from the next. Returns how many layers they take.

    The cells above one floor share an outlook, and so do those of a wall with the cell on its top.
    That keeps a generation's stages within the processor's cache.
    """
    top_layer, layers = outlooks.shape[1] - 1, 0
    for column in range(last, first - 1, -1):
        cells = tiles[np.uint64(column)]
        layer, over_floor, looked_at, below = -1, False, -1, AIR
        for index in range(len(cells) - 1, -1, -1):
            kind = cells[np.uint64(index)] % KINDS
            stands, below = below != AIR, kind
            if kind == SOLID:  # it takes the layer that the cell on the wall's top will get
                cells[np.uint64(index)] = kind + KINDS * min(layer + 1, top_layer)
                continue
            over_floor |= stands
            if stands or not over_floor:
                next_to = tiles[column + 1, index] // KINDS if column < last else 0
                if stands or next_to != looked_at:
                    layer, looked_at = min(layer + 1, top_layer), next_to
                    here = outlooks[column, layer]
                    here["ground"] = index if stands else NO_GROUND
                    if column < last:
                        _look_right(here, tiles, outlooks, column + 1, index)
                    else:
                        _see_nothing(here)
            cells[np.uint64(index)] = kind + KINDS * layer
        layers = max(layers, layer + 1)
    return layers


@inline
def _see_nothing(here: Record) -> None:
    here["step_in"] = here["pit_out"] = FAR
    here["pit_in"] = 0 if here["ground"] == NO_GROUND else FAR
    here["step_row"] = here["step_rise"] = here["rim_row"] = 0


@inline
def _look_right(here: Record, tiles: Tiles, outlooks: Outlooks, column: int, index: int) -> None:
    ahead = outlooks[column, tiles[column, index] // KINDS]
    stands = here["ground"] != NO_GROUND
    drops = ahead["ground"] == NO_GROUND
    if stands and drops:
        ahead = outlooks[column, tiles[column, max(index - CLIMB, 0)] // KINDS]

    if stands and not drops and ahead["ground"] != here["ground"]:
        here["step_in"], here["step_row"] = 1, ahead["ground"]
        here["step_rise"] = np.int64(here["ground"]) - np.int64(ahead["ground"])
    else:
        here["step_in"], here["step_row"] = min(ahead["step_in"] + 1, FAR), ahead["step_row"]
        here["step_rise"] = ahead["step_rise"]

    here["pit_in"] = 0 if not stands else 1 if drops else min(ahead["pit_in"] + 1, FAR)
    if (drops or not stands) and ahead["ground"] != NO_GROUND:
        here["pit_out"], here["rim_row"] = 1, ahead["ground"]
    else:
        here["pit_out"], here["rim_row"] = min(ahead["pit_out"] + 1, FAR), ahead["rim_row"]
