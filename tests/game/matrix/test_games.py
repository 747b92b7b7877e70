import numpy as np
import pytest

from game.errors import InputError
from game.matrix.board import best_regions, new_board, picture
from game.matrix.classics import CLASSICS
from game.matrix.games import load_game
from game.matrix.settings import GameSettings, Scenario


def game_of(name, **values):
    return load_game(GameSettings(game=str(name), **values))


def matrix(game):
    board = new_board(game, Scenario(), GameSettings())
    return picture(board, *map(np.arange, game.shape))


@pytest.mark.parametrize("n", [2, 7, 64, 100, 1024])
@pytest.mark.parametrize("name", ["bid", "margin"])
def test_formulas(name, n):
    i, j = np.indices((n, n))
    band = ((i - j) % n > 0) & ((i - j) % n <= n / 64)
    rest = {
        "bid": (j < i) & (i + j < n - n / 64),
        "margin": abs(j - n / 2) - abs(i - n / 2) > n / 4,
    }
    beats = (band | rest[name]).astype(int)
    row, column = matrix(game_of(name, strategies=n))
    assert np.array_equal(row, beats - beats.T)
    assert np.array_equal(column, -row)


def test_bid_is_as_the_paper_describes_it():
    wins = (matrix(game_of("bid"))[0] > 0).mean(axis=1)
    assert abs(wins.argmax() - 512) <= 16
    assert wins.max() == pytest.approx(0.5, abs=0.02)
    assert (matrix(game_of("bid"))[0].min(axis=1) == -1).all()  # every strategy can be beaten


def test_prisoners_dilemma_pays_each_side_its_own():
    row, column = matrix(game_of("prisoners-dilemma"))
    assert (row[1, 0], column[1, 0]) == (2, -2)  # the row defects on a cooperator
    assert (row[1] > row[0]).all()


@pytest.mark.parametrize("name", CLASSICS)
def test_something_can_be_learned_in_every_classic(name):
    assert game_of(name).degeneracies(0) == []


def test_best_regions():
    for region in best_regions(game_of("bid"), 64):
        assert region[32]
        assert region.sum() < 16
    assert not np.any(best_regions(game_of("rock-paper-scissors"), 64))


def test_no_strategy_of_a_large_table_is_left_out_of_the_best_region(tmp_path):
    payoffs = np.full((30, 30), -1)
    payoffs[3], payoffs[20, :15] = 1, 1
    np.savetxt(tmp_path / "a.csv", payoffs, "%d", ",")
    assert best_regions(game_of(tmp_path / "a.csv"), 10)[0].nonzero()[0].tolist() == [1]


def test_one_file_is_zero_sum_and_two_are_general(tmp_path):
    (tmp_path / "a.csv").write_text("1,-2,3\n-4,5,6\n")
    (tmp_path / "b.csv").write_text("1,1,0\n0,2,2\n")
    assert matrix(game_of(tmp_path / "a.csv"))[1].tolist() == [[-1, 2, -3], [4, -5, -6]]
    general = game_of(tmp_path / "a.csv", column_game=str(tmp_path / "b.csv"))
    assert matrix(general)[1].tolist() == [[1, 1, 0], [0, 2, 2]]
    assert not general.zero_sum


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ("1,2,3\n4,5,6", "2 × 2 payoffs, but"),
        (",x,y\nb,1,2\na,3,4", "label their rows differently"),
    ],
)
def test_two_files_must_match(tmp_path, second, message):
    (tmp_path / "a.csv").write_text(",x,y\na,1,2\nb,3,4")
    (tmp_path / "b.csv").write_text(second)
    with pytest.raises(InputError, match=message):
        game_of(tmp_path / "a.csv", column_game=str(tmp_path / "b.csv"))


def test_degenerate_games_are_named(tmp_path):
    (tmp_path / "a.csv").write_text("3,1\n5,2\n")
    row, column = game_of(tmp_path / "a.csv").degeneracies(0)
    assert row.startswith("Every payoff of the row player is above 0")
    assert row.endswith("between 1 and 5.")
    assert column.startswith("No payoff of the column player")
    general = game_of(tmp_path / "a.csv", column_game=str(tmp_path / "a.csv"))
    assert general.degeneracies(2.5) == []


def test_wrong_names():
    with pytest.raises(InputError, match="Did you mean 'margin'"):
        game_of("margn")
    with pytest.raises(InputError, match="Cannot read"):
        game_of("nowhere.csv")
    with pytest.raises(InputError, match="goes with a game from a CSV"):
        game_of("bid", column_game="b.csv")
