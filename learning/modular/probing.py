"""Looking into a team's tables, and taking things away from a copy of it."""

from dataclasses import replace
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.platformer.senses import SensorSet
from game.platformer.sensors import readings_of
from learning.modular.equations import ACTIONS
from learning.modular.tables import EMPTY, marginal
from learning.modular.team import Module, Team


class PolicyMap(NamedTuple):
    """Each array is by [bin of the first sensor, bin of the second]."""

    action: NDArray[np.int64]  # the best of those tried; -1 where the module has never been
    value: NDArray[np.float32]  # its Q, or NaN
    q: NDArray[np.float32]  # with a last axis of actions; NaN where untried
    visits: NDArray[np.float32]


def policy_map(
    module: Module, first: int, second: int, senses: SensorSet, held: dict[int, int] | None = None
) -> PolicyMap:
    """A module's preferences over two sensors of its mask (which may be the same one).

    `held` pins other sensors to a bin; the rest are averaged over, weighted by visits.
    """
    held = held or {}
    table = marginal(module.table, tuple({first, second, *held}), senses)
    readings = readings_of(senses, table.states)
    chosen = (readings[:, list(held)] == list(held.values())).all(axis=1)
    size = senses.sensors[first].bins, senses.sensors[second].bins, ACTIONS
    q, visits = np.zeros((2, *size), np.float32)
    places = readings[chosen, first], readings[chosen, second]
    q[places], visits[places] = table.q[chosen], table.visits[chosen]
    tried = np.where(visits > 0, q, -np.inf)
    met = visits.any(axis=2)
    return PolicyMap(
        action=np.where(met, tried.argmax(axis=2), -1),
        value=np.where(met, tried.max(axis=2), np.nan),
        q=np.where(visits > 0, q, np.nan),
        visits=visits.sum(axis=2),
    )


def blinded(team: Team, slot: int, sensor: int, senses: SensorSet) -> Team:
    """A copy in which one module has lost a sensor, and acts on its average over that sensor."""
    module = team.modules[slot]
    mask = tuple(each for each in module.gene.mask if each != sensor)
    gene = msgspec.structs.replace(module.gene, mask=mask)
    return _with(team, slot, Module(gene, marginal(module.table, mask, senses)))


def switched_off(team: Team, slot: int) -> Team:
    """A copy in which one module senses nothing and values every action alike."""
    gene = msgspec.structs.replace(team.modules[slot].gene, mask=())
    return _with(team, slot, Module(gene, EMPTY))


def _with(team: Team, slot: int, module: Module) -> Team:
    return replace(team, modules=(*team.modules[:slot], module, *team.modules[slot + 1 :]))
