"""Q-tables. A table holds only the states that were met, so a mask may be of any size."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.compiled import inline, kernel
from game.platformer.senses import SensorSet
from learning.modular.equations import ACTIONS
from learning.modular.masks import Mask

UNUSED = np.uint64(2**64 - 1)  # never a state
ROW_BYTES = 8 + 2 * 4 * ACTIONS
MOST_STATES = 2**22  # in one table
MOST_INHERITED = 2**18  # states; a child that would be given more starts empty

type States = NDArray[np.uint64]  # what was sensed, less the bits that the mask hides
type Cells = NDArray[np.float32]  # by [state, action]


@dataclass(frozen=True, eq=False)
class Table:
    """Never changed once made, so teams and generations share it freely."""

    states: States
    q: Cells
    visits: Cells  # 0 in a cell that was inherited and not yet tried

    def __len__(self) -> int:
        return len(self.states)


class Store(NamedTuple):
    """Tables in use: a hash table for each, of one size that is a power of two."""

    states: States  # by [table, row]
    q: Cells  # by [table, row, action]; zeros in an unused row
    visits: Cells


def new_store(tables: int, states: int) -> Store:
    """At most half full with this many states in each table."""
    rows = 2 << states.bit_length()
    q, visits = np.zeros((2, tables, rows, ACTIONS), np.float32)
    return Store(np.full((tables, rows), UNUSED), q, visits)


def load(store: Store, index: int, table: Table) -> NDArray[np.int64]:
    """Put a table's values, but not its visits, in a store. Returns the rows that they took."""
    rows = np.empty(len(table), np.int64)
    _load(store, index, table.states, table.q, rows)
    return rows


def unload(store: Store, index: int) -> Table:
    rows = np.flatnonzero(store.states[index] != UNUSED)
    return Table(*(part[index].take(rows, axis=0) for part in store))


EMPTY = unload(new_store(1, 0), 0)


def consolidate(start: Table, learned: Sequence[Table]) -> Table:
    """What several learners made of one table: each cell's mean, weighted by their visits."""
    most = len(start) + sum(len(table) - len(start) for table in learned)
    store = new_store(1, most)
    rows = load(store, 0, start)
    for table in learned:
        _blend(store, table.states, table.q, table.visits)
    _add_visits(store, rows, start.visits)
    return unload(store, 0)


def marginal(table: Table, sensors: Mask, senses: SensorSet) -> Table:
    """The table over some of its sensors, averaged over visited cells along the rest."""
    store = new_store(1, min(len(table), states_of(sensors, senses)))
    _blend(store, table.states & np.uint64(senses.bits(sensors)), table.q, table.visits)
    return unload(store, 0)


def inherit(table: Table, old: Mask, new: Mask, senses: SensorSet) -> Table:
    """A parent's table for a child's mask: averaged along a dropped sensor, copied along an added."""
    if old == new:
        return table
    kept = marginal(table, tuple(sensor for sensor in old if sensor in new), senses)
    added = tuple(sensor for sensor in new if sensor not in old)
    copies = states_of(added, senses)
    if len(kept) * copies > MOST_INHERITED:
        return EMPTY
    states = kept.states
    for sensor in added:
        bins = np.arange(senses.sensors[sensor].bins, dtype=np.uint64) << senses.shifts[sensor]
        states = (states[:, None] | bins).ravel()
    q = kept.q.repeat(copies, axis=0)
    return Table(states, q, np.zeros_like(q))


def states_of(mask: Mask, senses: SensorSet) -> int:
    """How many states a table over these sensors could have."""
    return math.prod(senses.sensors[sensor].bins for sensor in mask)


@inline
def row_of(store: Store, index: int, state: np.uint64) -> np.uint64:
    """The row that holds a state, or the unused one that would."""
    last = np.uint64(store.states.shape[1] - 1)
    row = ((state ^ state >> np.uint64(29)) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(36)) & last
    while store.states[index, row] != state and store.states[index, row] != UNUSED:
        row = (row + np.uint64(1)) & last
    return row


@kernel
def _load(store: Store, index: int, states: States, q: Cells, rows: NDArray[np.int64]) -> None:
    for entry, state in enumerate(states):
        row = rows[entry] = row_of(store, index, state)
        store.states[index, row] = state
        for action in range(ACTIONS):
            store.q[index, row, action] = q[entry, action]


@kernel
def _blend(store: Store, states: States, q: Cells, visits: Cells) -> None:
    """Take visited cells into the running means of a store's first table."""
    for entry, state in enumerate(states):
        tried = np.float32(0)
        for action in range(ACTIONS):
            tried += visits[entry, action]
        if not tried:
            continue
        row = row_of(store, 0, state)
        store.states[0, row] = state
        for action in range(ACTIONS):
            before, weight = store.visits[0, row, action], visits[entry, action]
            share = weight / max(before + weight, np.float32(1))
            mean = store.q[0, row, action]
            store.q[0, row, action] = (np.float32(1) - share) * mean + share * q[entry, action]
            store.visits[0, row, action] = before + weight


@kernel
def _add_visits(store: Store, rows: NDArray[np.int64], visits: Cells) -> None:
    for entry, row in enumerate(rows):
        for action in range(ACTIONS):
            store.visits[0, row, action] += visits[entry, action]
