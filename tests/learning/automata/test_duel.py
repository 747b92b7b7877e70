from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.errors import InputError
from game.matrix.board import picture
from game.matrix.games import load_game
from game.matrix.settings import SCENARIOS
from game.settings import build
from learning.automata import uniform
from learning.automata.duel import Duel
from learning.automata.match import Match
from learning.automata.registry import PLAYERS
from learning.automata.settings import DuelSettings


def duel_of(rounds=0, kept=2**14, **values):
    settings = DuelSettings(**values)
    duel = Duel(settings, load_game(settings), kept=kept)
    duel.advance(rounds)
    return duel


@pytest.fixture
def oblong(tmp_path):
    """Files of a 3 × 5 game, in which the row is paid 10·i + j and the column minus twice that."""
    payoffs = 10 * np.arange(3)[:, None] + np.arange(5)
    for name, factor in (("a", 1), ("b", -2)):
        np.savetxt(tmp_path / f"{name}.csv", factor * payoffs, delimiter=",")
    return {"game": str(tmp_path / "a.csv"), "column_game": str(tmp_path / "b.csv")}


def test_any_player_meets_any_on_either_side(oblong):
    for row, column in product(PLAYERS, repeat=2):
        duel = duel_of(50, row=row, column=column, threshold=11, **oblong)
        total = (duel.history["strategies"] @ [10, 1]).sum()
        assert duel.totals == [total, -2 * total]


@pytest.mark.parametrize(
    ("values", "period", "step"),
    [
        ({"scenario": "fixed"}, 1, 0),
        ({"scenario": "I"}, 10, 1),
        ({"scenario": "II-1"}, 10, 50),
        ({"scenario": "II-2"}, 100, 50),
        ({"scenario": "II-3"}, 1000, 50),
        ({"shift": -3, "period": 7}, 7, -3),
        ({"shift": 5}, 100, 5),
    ],
)
def test_the_matrix_moves_along_its_diagonal(values, period, step):
    still = picture(duel_of(strategies=100).board, np.arange(100), np.arange(100))[0]
    history = duel_of(2500, strategies=100, row="uniform", **values).history
    i, j = (history["strategies"].T - np.arange(2500) // period * step) % 100
    assert np.array_equal(history["payoffs"][:, 0], still[i, j])


def test_an_oblong_game_shifts_by_half_of_each_side(oblong):
    assert duel_of(10, scenario="II-1", **oblong).board.offset.tolist() == [1, 2]


def test_a_strategy_wears_with_recent_use():
    history = duel_of(300, game="stag-hunt", scenario="reactive", wear_rounds=10, wear=0.5).history
    rows, columns = history["strategies"].T
    for now in range(300):
        uses = (rows[max(now - 10, 0) : now] == rows[now]).sum()
        fresh = [[3, -1], [1, 1]][rows[now]][columns[now]]
        assert history["payoffs"][now, 0] == pytest.approx(
            fresh - 0.5 * 3 * max(uses / 10 - 0.5, 0)
        )


def test_success_is_a_payoff_strictly_above_the_threshold():
    for threshold in (0, 1):
        duel = duel_of(200, game="rock-paper-scissors", threshold=threshold)
        paid = duel.history["payoffs"][:, 1]
        assert np.array_equal(duel.players[1].state.succeeded[:200], paid > threshold)


@given(st.lists(st.integers(0, 300), max_size=8), st.sampled_from(list(SCENARIOS)))
def test_stepping_changes_nothing_and_history_stays_bounded(steps, scenario):
    values = {"scenario": scenario, "extra_shifts": ("0", "50", "50", "120")}
    whole, stepped = duel_of(sum(steps), **values), duel_of(kept=16, **values)
    for rounds in steps:
        stepped.advance(rounds)
    assert stepped.totals == whole.totals
    assert min(sum(steps), 8) <= len(stepped.history) <= 16
    assert np.array_equal(stepped.history, whole.history[stepped.history["number"] - 1])


def test_settings_replay_shifts_made_by_hand():
    match = Match(DuelSettings(rounds=900, runs=2))
    match.advance(400)
    match.shift()
    assert match.first.board.offset.tolist() == [512, 512]
    replay = Match(match.settings).finish()
    assert [duel.totals for duel in replay.duels] == [duel.totals for duel in match.finish().duels]


def test_a_player_cannot_reach_outside_the_matrix(monkeypatch):
    monkeypatch.setitem(PLAYERS, "wild", lambda n, *rest: uniform.player(100 * n, *rest))
    with pytest.raises(IndexError, match="does not have"):
        duel_of(10, game="chicken", row="wild")


def test_extra_shifts_are_rounds():
    with pytest.raises(InputError, match="numbers of rounds"):
        DuelSettings(extra_shifts=("-3",))


def test_extra_shifts_may_be_written_as_numbers_and_are_owned_up_to():
    settings = build(DuelSettings, {"extra_shifts": [500, "700"]})
    assert settings.extra_shifts == ("500", "700")
    assert settings.motion_in_words == "fixed, with 2 extra shifts of n/2"
