import numba
import numpy as np
import pytest

from game.chance import stream
from learning.modular.equations import (
    agreement,
    best_action,
    best_value,
    boltzmann_action,
    boltzmann_probabilities,
    button_margin,
    contribution,
    temporal_difference,
)
from learning.modular.schedule import rates_in
from learning.modular.settings import settings_from

Q = np.array([0, 10, 20, 5, -30, 25, 0, 12], np.float32)


def test_the_best_action_is_the_first_highest():
    assert best_action(tuple(Q)) == 5
    assert best_action(tuple(np.minimum(Q, 20))) == 2


def test_the_best_value_is_found_wherever_it_lies():
    assert [best_value(tuple(np.roll(Q, places))) for places in range(8)] == [25] * 8


def test_boltzmann_probabilities_on_paper():
    q = np.array([20 * np.log(3), 0, 0, 0, 0, 0, 0, 0], np.float32)
    assert boltzmann_probabilities(q, 20) == pytest.approx([0.3] + [0.1] * 7)


def test_draws_follow_the_boltzmann_probabilities():
    rng, q, tau = stream("test"), tuple(Q), np.float32(10)
    draw = numba.njit(boltzmann_action)
    draws = [draw(q, tau, rng) for _ in range(100_000)]
    shares = np.bincount(draws, minlength=8) / len(draws)
    assert shares == pytest.approx(boltzmann_probabilities(Q, 10), abs=0.005)


def test_a_margin_compares_an_action_with_one_button_flipped():
    assert [button_margin(Q, np.uint64(5), button) for button in range(3)] == [55, 13, 15]


def test_agreement_is_the_inner_product_of_buttons_coded_plus_and_minus_one():
    coded = [[1 if action >> button & 1 else -1 for button in range(3)] for action in range(8)]
    assert [[agreement(a, b) for b in range(8)] for a in range(8)] == np.inner(
        coded, coded
    ).tolist()


def test_contribution_is_the_papers_sum():
    k = np.float32(0)
    for c in (3, -1, 1):  # oldest first
        k = np.float32(contribution(k, c, np.float32(0.5)))
    assert k == 1 + -1 * 0.5 + 3 * 0.25


def test_temporal_difference_on_paper():
    assert temporal_difference(*np.array([10, 0.9, 50, 20], np.float32)) == pytest.approx(35)


def test_the_papers_rates_never_change_and_the_tuned_ones_settle():
    paper, tuned = settings_from({"preset": "paper"}), settings_from({})
    assert rates_in(paper, 1) == rates_in(paper, 100) == (0.3, 20, 0.3, 1)
    assert rates_in(tuned, 3) == pytest.approx(
        (0.3 * 0.96**2, 20 * 0.85**2, 0.3 * 0.98**2, 1.12**2)
    )
    assert rates_in(tuned, 100_000) == (0.02, 1, 0.04, 150)
