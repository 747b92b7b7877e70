import numpy as np

from game.platformer.senses import SENSOR_SETS
from game.platformer.sensors import readings_of
from learning.modular.probing import blinded, policy_map, switched_off
from learning.modular.tables import EXPERIENCED, Table, combine, consolidate, inherit
from learning.modular.team import Gene, Module, Team

SENSES = SENSOR_SETS["coarse"]
HEADING, VX, JUMP = 2, 9, 11  # of 3, 5 and 4 bins


def table(mask, cells):
    """From {readings: (Q, visits)} for action 0."""
    states = [sum(r << SENSES.shifts[s] for s, r in zip(mask, key, strict=True)) for key in cells]
    q, visits = np.zeros((2, len(cells), 8), np.float32)
    q[:, 0], visits[:, 0] = np.transpose(list(cells.values()))
    return Table(np.array(states, np.uint64), q, visits)


def cells(table, mask):
    keys = map(tuple, readings_of(SENSES, table.states)[:, mask].tolist())
    return dict(
        zip(
            keys, zip(table.q[:, 0].tolist(), table.visits[:, 0].tolist(), strict=True), strict=True
        )
    )


PARENT = table((VX, JUMP), {(1, 0): (10, 3), (1, 2): (50, 1), (1, 3): (999, 0), (4, 0): (-8, 2)})


def test_a_child_averages_along_a_lost_sensor_and_copies_along_a_new_one():
    child = inherit(PARENT, (VX, JUMP), (HEADING, VX), SENSES)
    expected = {(heading, vx): (q, 0) for heading in range(3) for vx, q in [(1, 20), (4, -8)]}
    assert cells(child, (HEADING, VX)) == expected


def test_consolidation_weighs_learners_by_their_visits():
    start = table((VX,), {(0,): (5, 7), (1,): (6, 1)})
    first = table((VX,), {(0,): (10, 1), (2,): (4, 2)})
    second = table((VX,), {(0,): (30, 3), (1,): (99, 0)})
    pooled = consolidate(start, [first, second])
    assert cells(pooled, (VX,)) == {(0,): (25, 11), (1,): (6, 1), (2,): (4, 2)}
    assert cells(start, (VX,)) == {(0,): (5, 7), (1,): (6, 1)}


def test_only_an_experienced_table_forgets_what_it_inherited_and_never_met():
    start = table((VX,), {(0,): (5, 0), (1,): (6, 0)})
    sizes = [len(consolidate(start, [table((VX,), {(0,): (1, n)})])) for n in (10, EXPERIENCED)]
    assert sizes == [2, 1]


def test_a_split_halves_and_a_merger_adds():
    one, other = table((VX,), {(0,): (4, 1), (1,): (6, 1)}), table((VX,), {(1,): (10, 1)})
    assert cells(combine([one], 0.5), (VX,)) == {(0,): (2, 0), (1,): (3, 0)}
    assert cells(combine([one, other], 1), (VX,)) == {(0,): (4, 0), (1,): (16, 0)}


def test_probes_work_on_a_copy():
    team = Team((Module(Gene((VX, JUMP), (0,)), PARENT),), 0)
    blind = blinded(team, 0, JUMP, SENSES).modules[0]
    assert (blind.gene.mask, cells(blind.table, (VX,))) == ((VX,), {(1,): (20, 4), (4,): (-8, 2)})
    assert len(switched_off(team, 0).modules[0].table) == 0
    picture = policy_map(team.modules[0], VX, JUMP, SENSES)
    assert (picture.value[1, 2], picture.action[4, 0], picture.action[1, 3]) == (50, 0, -1)
    assert team.modules[0].table is PARENT
