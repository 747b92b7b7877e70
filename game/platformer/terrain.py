"""What lies ahead of each cell, worked out once a stage so that sensing is a look-up."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.compiled import inline

AIR, PLATFORM, SOLID = range(3)  # kinds of tile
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
type Outlooks = NDArray[np.void]  # OUTLOOK, laid out as the tiles are
type Record = Any  # one element of a structured array


@inline
def survey(tiles: Tiles, outlooks: Outlooks, first: int, last: int) -> None:
    """Fill the outlooks of one stage, each column from the one to its right."""
    bottom = tiles.shape[1] - 1
    for column in range(last, first - 1, -1):
        for index in range(bottom, -1, -1):
            if tiles[column, index] == SOLID:
                continue
            here = outlooks[column, index]
            stands = index < bottom and tiles[column, index + 1] != AIR
            if not stands and index < bottom and outlooks[column, index + 1]["ground"] != NO_GROUND:
                outlooks[column, index] = outlooks[column, index + 1]
                continue
            here["ground"] = index if stands else NO_GROUND
            if column == last:
                here["step_in"] = here["pit_out"] = FAR
                here["pit_in"] = FAR if stands else 0
            else:
                _look_right(here, tiles, outlooks, column + 1, index)


@inline
def _look_right(here: Record, tiles: Tiles, outlooks: Outlooks, column: int, index: int) -> None:
    ahead = outlooks[column, first_free(tiles, column, index)]
    stands = here["ground"] != NO_GROUND
    drops = ahead["ground"] == NO_GROUND
    if stands and drops:
        ahead = outlooks[column, first_free(tiles, column, max(index - CLIMB, 0))]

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


@inline
def first_free(tiles: Tiles, column: int, index: int) -> int:
    """This cell or, inside a wall, the one on top of it."""
    while tiles[column, index] == SOLID:
        index -= 1
    return index
