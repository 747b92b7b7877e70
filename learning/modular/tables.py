"""Q-tables. A table holds only the states that were met, so a mask may be of any size."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.compiled import inline, kernel
from game.platformer.senses import SensorSet
from learning.modular.equations import ACTIONS, Values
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
    """Tables in use, one after another. Each is a hash table from states to rows."""

    rows: int  # in each table; a power of two
    states: States  # by row
    q: NDArray[np.float32]  # by `cell_of(row, action)`; zeros in an unused row
    visits: NDArray[np.float32]


def new_store(tables: int, states: int) -> Store:
    """Under half full with this many states in each table. It ends with one spare cell."""
    rows = 2 << states.bit_length()
    q, visits = np.zeros((2, tables * rows * ACTIONS + 1), np.float32)
    return Store(rows, np.full(tables * rows, UNUSED), q, visits)


def load(store: Store, index: int, table: Table) -> None:
    """Put a table's values, but not its visits, in a store."""
    _load(store, index, table.states, table.q)


def unload(store: Store, index: int, *, visited_only: bool = False) -> Table:
    rows = np.empty(store.rows, np.int64)
    rows = rows[: _find_used(store, index, visited_only, rows)]
    q, visits = (part[:-1].reshape(-1, ACTIONS).take(rows, 0) for part in (store.q, store.visits))
    return Table(store.states.take(rows), q, visits)


EMPTY = Table(np.zeros(0, np.uint64), *np.zeros((2, 0, ACTIONS), np.float32))


def consolidate(start: Table, learned: Sequence[Table], new_states: int) -> Table:
    """What several learners made of one table: each cell's mean, weighted by their visits.

    Between them they met at most `new_states` states that `start` lacks.
    """
    store = new_store(1, len(start) + new_states)
    load(store, 0, start)
    for table in learned:
        _blend(store, table.states, table.q, table.visits)
    _add_visits(store, start.states, start.visits)
    return unload(store, 0)


def marginal(table: Table, sensors: Mask, senses: SensorSet) -> Table:
    """The table over some of its sensors, averaged over visited cells along the rest."""
    store = new_store(1, min(len(table), states_of(sensors, senses)))
    _blend(store, table.states & np.uint64(senses.bits(sensors)), table.q, table.visits)
    return unload(store, 0)


def inherit(table: Table, old: Mask, new: Mask, senses: SensorSet) -> Table:
    """A parent's table for a child's mask: averaged along lost sensors, copied along new ones."""
    if old == new:
        return table
    kept = marginal(table, tuple(sensor for sensor in old if sensor in new), senses)
    added = tuple(sensor for sensor in new if sensor not in old)
    copies = states_of(added, senses)
    if len(kept) * copies > MOST_INHERITED:
        return EMPTY
    states = kept.states
    for sensor in added:
        bins = np.arange(senses.sensors[sensor].bins, dtype=np.uint64)
        states = (states[:, None] | bins << np.uint64(senses.shifts[sensor])).ravel()
    q = kept.q.repeat(copies, axis=0)
    return Table(states, q, np.zeros_like(q))


def combine(tables: Sequence[Table], share: float) -> Table:
    """A share of the sum of tables over one mask, for modules that split or merge."""
    if len(tables) == share == 1:
        return tables[0]
    states, places = np.unique(
        np.concatenate([each.states for each in tables]), return_inverse=True
    )
    q = np.zeros((len(states), ACTIONS), np.float32)
    np.add.at(q, places, np.concatenate([each.q for each in tables]) * np.float32(share))
    return Table(states, q, np.zeros_like(q))


def states_of(mask: Mask, senses: SensorSet) -> int:
    """How many states a table over these sensors could have."""
    return math.prod(senses.sensors[sensor].bins for sensor in mask)


@inline
def row_of(store: Store, index: int, state: np.uint64) -> np.uint64:
    """The row that holds a state of one table, or the unused one that would."""
    first, last = np.uint64(index * store.rows), np.uint64(store.rows - 1)
    place = (state ^ state >> np.uint64(29)) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(36)
    while True:
        row = first + (place & last)
        if store.states[row] == state or store.states[row] == UNUSED:
            return row
        place += np.uint64(1)


@inline
def cell_of(row: np.uint64, action: int) -> np.uint64:
    return row * np.uint64(ACTIONS) + np.uint64(action)


@inline
def values_at(store: Store, row: np.uint64) -> Values:
    """Q(s, ·) as a tuple, which stays in the processor's registers."""
    q = store.q
    return (
        q[cell_of(row, 0)], q[cell_of(row, 1)], q[cell_of(row, 2)], q[cell_of(row, 3)],
        q[cell_of(row, 4)], q[cell_of(row, 5)], q[cell_of(row, 6)], q[cell_of(row, 7)],
    )  # fmt: skip


@kernel
def _load(store: Store, index: int, states: States, q: Cells) -> None:
    for entry, state in enumerate(states):
        row = row_of(store, index, state)
        store.states[row] = state
        for action in range(ACTIONS):
            store.q[cell_of(row, action)] = q[entry, action]


@kernel
def _find_used(store: Store, index: int, visited_only: bool, rows: NDArray[np.int64]) -> int:
    count = 0
    for row in range(index * store.rows, (index + 1) * store.rows):
        if store.states[row] != UNUSED:
            visits = np.float32(0)
            for action in range(ACTIONS):
                visits += store.visits[cell_of(np.uint64(row), action)]
            rows[count] = row
            count += bool(visits > 0) or not visited_only
    return count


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
        store.states[row] = state
        for action in range(ACTIONS):
            cell, weight = cell_of(row, action), visits[entry, action]
            store.visits[cell] += weight
            share = weight / max(store.visits[cell], np.float32(1))
            store.q[cell] = (np.float32(1) - share) * store.q[cell] + share * q[entry, action]


@kernel
def _add_visits(store: Store, states: States, visits: Cells) -> None:
    for entry, state in enumerate(states):
        row = row_of(store, 0, state)
        for action in range(ACTIONS):
            store.visits[cell_of(row, action)] += visits[entry, action]
