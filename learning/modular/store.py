"""A team's tables in use. A row is copied from its table when its state is first met.

So an agent costs only the states that it meets, and those lie close together in memory.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.compiled import inline
from game.errors import InputError
from learning.modular.equations import ACTIONS, Values
from learning.modular.settings import MAX_MODULES
from learning.modular.slots import UNUSED, Slots, States, new_slots, slot_of
from learning.modular.tables import EMPTY, Cells, Table, grown

FIRST_ROWS, MOST_ROWS = 4096, 2**22
TOO_MANY_STATES = "These teams meet too many states to hold. Lower sensors, updates or population."


class Store(NamedTuple):
    """The modules share the rows. Row 0 is nobody's, and takes updates that belong nowhere."""

    used: NDArray[np.int64]  # one number: the rows taken
    slots: Slots  # by [module, slot]
    owners: NDArray[np.uint8]  # by row: its module
    states: States
    q: NDArray[np.float32]  # by `cell_of(row, action)`
    visits: NDArray[np.float32]
    tables: tuple[tuple[Slots, States, Cells], ...]  # MAX_MODULES of them, to keep one type


def new_store(tables: Sequence[Table]) -> Store:
    padded = (*tables, *[EMPTY] * (MAX_MODULES - len(tables)))
    return Store(
        used=np.ones(1, np.int64),
        slots=np.full((len(tables), 2 * FIRST_ROWS), UNUSED, np.int32),
        owners=np.full(FIRST_ROWS, MAX_MODULES, np.uint8),
        states=np.zeros(FIRST_ROWS, np.uint64),
        q=np.zeros(FIRST_ROWS * ACTIONS, np.float32),
        visits=np.zeros(FIRST_ROWS * ACTIONS, np.float32),
        tables=tuple((table.slots, table.states, table.q) for table in padded),
    )


def doubled(store: Store) -> Store:
    """The same rows in the same places, with room for as many more."""
    rows = 2 * len(store.states)
    if rows > MOST_ROWS:
        raise InputError(TOO_MANY_STATES)
    slots = [new_slots(store.states, _rows(store, each), rows) for each in range(len(store.slots))]
    return store._replace(
        slots=np.array(slots),
        owners=grown(store.owners, rows),
        states=grown(store.states, rows),
        q=grown(store.q, rows * ACTIONS),
        visits=grown(store.visits, rows * ACTIONS),
    )


def met(store: Store, module: int) -> Table:
    """The states that a module has met, with its values now and its visits in this store."""
    rows = _rows(store, module)
    q, visits = (each.reshape(-1, ACTIONS).take(rows, 0) for each in (store.q, store.visits))
    return Table(store.states.take(rows), q, visits)


def _rows(store: Store, module: int) -> NDArray[np.int64]:
    return np.flatnonzero(store.owners[: store.used[0]] == module)


@inline
def is_crowded(store: Store) -> bool:
    """Whether the next decision might run out of rows."""
    return bool(store.used[0] + MAX_MODULES > len(store.states))


@inline
def row_of(store: Store, module: int, state: np.uint64) -> np.uint64:
    slots = store.slots[np.uint64(module)]
    slot = slot_of(slots, store.states, state)
    if slots[slot] == UNUSED:
        row = slots[slot] = store.used[0]
        store.used[0] += 1
        store.owners[row], store.states[row] = module, state
        known_slots, known_states, known_q = store.tables[module]
        known = known_slots[slot_of(known_slots, known_states, state)]
        if known != UNUSED:
            for action in range(ACTIONS):
                store.q[cell_of(np.uint64(row), action)] = known_q[known, action]
    return np.uint64(slots[slot])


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
