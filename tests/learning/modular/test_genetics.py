from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.platformer.rewards import PAPER_SHARES
from learning.modular.breeding import Breeder, first_teams
from learning.modular.masks import crossover, draw_by_rank, mutate, random_mask, resize
from learning.modular.settings import settings_from
from learning.modular.structure import share_signals
from tests.learning.modular.runs import small_run

seeds = st.integers(0, 10**6).map(Random)


@given(seeds, st.integers(1, 12))
def test_crossover_keeps_twos_and_half_of_the_ones(rng, ones):
    mother, father = random_mask(ones, 12, rng), random_mask(ones, 12, rng)
    child = set(crossover(mother, father, rng))
    assert {*mother} & {*father} <= child <= {*mother} | {*father}
    assert len(child) == ones


@given(seeds, st.integers(1, 11))
def test_mutation_swaps_one_zero_with_one_one(rng, ones):
    mask = random_mask(ones, 12, rng)
    child = mutate(mask, 12, rng)
    assert (len(child), len({*child} ^ {*mask})) == (ones, 2)


@given(seeds, st.integers(1, 12))
def test_resizing_changes_one_bit_and_leaves_a_sensor(rng, ones):
    mask = random_mask(ones, 23, rng)
    child = resize(mask, 23, 12, rng)
    assert len({*child} ^ {*mask}) == 1
    assert 1 <= len(child) <= 12


def test_ranking_selection_weighs_five_to_one():
    rng = Random(0)
    counts = Counter(draw_by_rank("abcde", rng) for _ in range(30_000))
    assert [counts[each] / 2000 for each in "abcde"] == pytest.approx([5, 4, 3, 2, 1], abs=0.15)


def test_each_module_breeds_from_its_own_best_five():
    settings = settings_from({"preset": "paper"})
    teams = first_teams(settings)
    fitness = [[index, -index, -abs(index - 30.1)] for index in range(60)]
    children = Breeder(settings, 2).breed(teams, fitness)
    for slot, best in enumerate([[59, 58, 57, 56, 55], [0, 1, 2, 3, 4], [30, 31, 29, 32, 28]]):
        masks = [teams[index].genes[slot].mask for index in best]
        assert [team.genes[slot].mask for team in children[:5]] == masks
        assert {parent for team in children for parent in team.genes[slot].parents} == {*masks}


@pytest.mark.parametrize("modules", range(1, 9))
def test_every_signal_goes_to_exactly_one_module(modules):
    shares = share_signals(modules)
    assert (len(shares), sorted(sum(shares, ()))) == (modules, list(range(7)))
    assert (tuple(shares) == PAPER_SHARES) == (modules == 3)


def test_modules_split_and_merge_without_losing_a_signal():
    state = small_run(preset="auto", population=20, updates=300, generations=6)
    teams = [team for each in state.history for team in each.genes]
    assert {"split", "merged"} <= {gene.origin for team in teams for gene in team}
    assert {2, 3, 4} <= set(map(len, teams))
    assert all(sorted(s for gene in team for s in gene.signals) == [*range(7)] for team in teams)
