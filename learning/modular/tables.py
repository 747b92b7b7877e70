"""Q-tables. A table holds only the states that were met, so a mask may be of any size."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.compiled import kernel
from game.platformer.senses import SensorSet
from learning.modular.equations import ACTIONS
from learning.modular.masks import Mask
from learning.modular.slots import UNUSED, Slots, States, new_slots, slot_of

ROW_BYTES = 8 + 2 * 4 * ACTIONS
LARGEST_VALUE = 1e30
MOST_INHERITED = 2**18  # states; a child that would be given more starts empty
EXPERIENCED = 100_000  # visits, after which a table forgets inherited states that it has never met

type Cells = NDArray[np.float32]  # by [state, action]


@dataclass(frozen=True, eq=False)
class Table:
    """Never changed once made, so teams and generations share it freely."""

    states: States
    q: Cells
    visits: Cells  # 0 in a cell that was inherited and not yet tried

    def __len__(self) -> int:
        return len(self.states)

    @cached_property
    def slots(self) -> Slots:
        return new_slots(self.states, np.arange(len(self)), len(self))


EMPTY = Table(np.zeros(0, np.uint64), *np.zeros((2, 0, ACTIONS), np.float32))


def consolidate(start: Table, learned: Sequence[Table]) -> Table:
    """What several learners made of one table: each cell's mean, weighted by their visits."""
    table = _mean(start, learned)
    table.visits[: len(start)] += start.visits
    visits = np.einsum("ij->i", table.visits)
    kept = np.flatnonzero((visits > 0) | (visits.sum() < EXPERIENCED))
    return Table(table.states.take(kept), table.q.take(kept, 0), table.visits.take(kept, 0))


def marginal(table: Table, sensors: Mask, senses: SensorSet) -> Table:
    """The table over some of its sensors, averaged over visited cells along the rest."""
    return _mean(
        EMPTY, [Table(table.states & np.uint64(senses.bits(sensors)), table.q, table.visits)]
    )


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


def grown[T: np.generic](array: NDArray[T], rows: int) -> NDArray[T]:
    """A copy, with zeros in its new rows."""
    result = np.zeros((rows, *array.shape[1:]), array.dtype)
    result[: len(array)] = array
    return result


def _mean(start: Table, parts: Sequence[Table]) -> Table:
    """The visit-weighted mean of the parts' cells, and `start`'s value where they have none."""
    used = len(start)
    states, q, visits = start.states, start.q, np.zeros_like(start.q)
    for number, part in enumerate(parts):
        if not number or used + len(part) > len(states):  # the first time, this copies `start`
            rows = (2 * len(states) if number else used) + 2 * len(part)
            states, q, visits = grown(states, rows), grown(q, rows), grown(visits, rows)
            slots = new_slots(states, np.arange(used), len(states))
        used = _blend(slots, states, q, visits, used, (part.states, part.q, part.visits))
    return Table(states[:used], q[:used], visits[:used])


@kernel
def _blend(
    slots: Slots,
    states: States,
    q: Cells,
    visits: Cells,
    used: int,
    part: tuple[States, Cells, Cells],
) -> int:
    """Take a part's visited cells into running means. Returns how many rows are then used."""
    part_states, part_q, part_visits = part
    for entry, state in enumerate(part_states):
        tried = np.float32(0)
        for action in range(ACTIONS):
            tried += part_visits[entry, action]
        if not tried:
            continue
        slot = slot_of(slots, states, state)
        if slots[slot] == UNUSED:
            slots[slot], states[used] = used, state
            used += 1
        row = np.uint64(slots[slot])
        for action in range(ACTIONS):
            weight = part_visits[entry, action]
            visits[row, action] += weight
            share = weight / max(visits[row, action], np.float32(1))
            q[row, action] = (np.float32(1) - share) * q[row, action] + share * part_q[
                entry, action
            ]
    return used
