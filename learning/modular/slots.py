"""The hash index that finds a state's row. Tables at rest and tables in use both have one."""

import numpy as np
from numpy.typing import NDArray

from game.compiled import inline, kernel

UNUSED = -1

type States = NDArray[np.uint64]  # by row: what was sensed, less the bits that the mask hides
type Slots = NDArray[np.int32]  # a row or UNUSED; a power of two long, and at most half full


def new_slots(states: States, rows: NDArray[np.int64], capacity: int) -> Slots:
    """An index of these rows, with room for `capacity` in all."""
    slots = np.full(2 << max(capacity - 1, 0).bit_length(), UNUSED, np.int32)
    _enter(slots, states, rows)
    return slots


@inline
def slot_of(slots: Slots, states: States, state: np.uint64) -> np.uint64:
    """The slot that holds a state's row, or the unused one that would."""
    slot = (state ^ state >> np.uint64(29)) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(36)
    while True:
        slot &= np.uint64(len(slots) - 1)
        if slots[slot] == UNUSED or states[np.uint64(slots[slot])] == state:
            return slot
        slot += np.uint64(1)


@kernel
def _enter(slots: Slots, states: States, rows: NDArray[np.int64]) -> None:
    for row in rows:
        slots[slot_of(slots, states, states[row])] = row
