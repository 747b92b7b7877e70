import numpy as np
import pytest

from game.matrix.games import load_game
from game.matrix.settings import PAPER_SCENARIOS
from learning.automata.settings import DuelSettings, TournamentSettings
from learning.studies.duels import final_payoffs
from learning.studies.intervals import interval
from learning.studies.matrix_paper import payoff_claims, reproduce_matrix
from learning.studies.tournament import tournament
from learning.studies.yardstick import plain_duel
from ui.charts.matrix_paper import matrix_figures


def finals(threads=None, **values):
    settings = DuelSettings(**values)
    return final_payoffs([settings], load_game(settings), threads)[0, :, 0]


@pytest.fixture(scope="module")
def results():
    return reproduce_matrix(runs=200)


def test_the_papers_results(results):
    ahead = {scenario: (totals > 0).mean() for scenario, totals in results.finals.items()}
    assert ahead["fixed"] >= 0.75
    assert ahead["I"] >= 0.8
    assert ahead["II-3"] >= 0.7
    assert results.finals["II-2"].mean() < 0
    assert abs(results.finals["II-1"].mean()) <= 250


def test_the_runs_shown_are_the_first_of_those_counted(results):
    for scenario, match in results.matches.items():
        assert [duel.totals[0] for duel in match.duels] == results.finals[scenario][:10].tolist()


def test_verdicts_follow_the_data():
    noise = np.tile([-10.0, 10.0], 50)
    means = {"fixed": 900, "I": 900, "II-1": 0, "II-2": -300, "II-3": 400}
    as_published = {scenario: mean + noise for scenario, mean in means.items()}
    assert {claim.verdict for claim in payoff_claims(as_published, noise)} == {"agrees"}
    otherwise = dict.fromkeys(means, noise - 900) | {"II-2": noise + 900}
    assert {claim.verdict for claim in payoff_claims(otherwise, noise)} == {"differs"}


def test_figures_2_to_11(results, tmp_path):
    figures = matrix_figures(results)
    assert [figure.name[-2:] for figure in figures] == [f"{n:02}" for n in range(2, 12)]
    figures[1].write(tmp_path / "3.csv")
    last = np.loadtxt(tmp_path / "3.csv", delimiter=",", skiprows=1)[-1]
    assert last.tolist() == [10_000, *results.finals["fixed"][:10]]


def test_the_compiled_duel_plays_like_the_plain_one():
    plain = interval([plain_duel(600, seed, n=128) for seed in range(30)])
    compiled = interval(finals(strategies=128, rounds=600, runs=300))
    assert abs(plain.mean - compiled.mean) < plain.margin + compiled.margin


def test_threads_change_nothing_and_seeds_do():
    assert np.array_equal(finals(1, rounds=500), finals(3, rounds=500))
    assert not np.array_equal(finals(rounds=500), finals(rounds=500, seed=1))


@pytest.mark.parametrize("game", ["bid", "margin"])
@pytest.mark.parametrize("rival", ["sla", "stga"])
def test_tuned_beats_the_papers_players(game, rival):
    for scenario in PAPER_SCENARIOS:
        assert finals(game=game, row="stga-tuned", column=rival, scenario=scenario).mean() > 0


def test_tournament():
    settings = TournamentSettings(players=("uniform", "ucb", "sla"), rounds=2000, runs=4)
    standings = tournament(settings, load_game(settings))
    assert [standing.player for standing in standings] == ["ucb", "sla", "uniform"]
    assert sum(standing.overall.mean for standing in standings) == pytest.approx(0, abs=1e-9)
    first = standings[0]
    assert first.overall.mean == pytest.approx(np.mean([v.mean for v in first.scenarios.values()]))
