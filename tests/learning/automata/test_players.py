import numpy as np
import pytest

from game.chance import stream
from learning.automata import stga
from learning.automata.automaton import penalise, reward
from learning.automata.player import record
from learning.automata.registry import PLAYERS
from learning.automata.settings import MatchSettings
from learning.studies.yardstick import update


def make(name, n, **values):
    rng = stream("test", name, n)
    return PLAYERS[name](n, MatchSettings(**values), rng), rng


def train(player, rng, rounds, succeeds):
    for _ in range(rounds):
        strategy = player.choose(player.state, rng)
        player.learn(player.state, strategy, bool(succeeds(strategy)), rng)
        yield strategy


def dense(beliefs, n):
    values = np.full(n, beliefs.rest)
    values[beliefs.strategies] = beliefs.values
    return values


@pytest.mark.parametrize("n", [1, 2, 3, 21, 1000, 2**20])
@pytest.mark.parametrize("name", PLAYERS)
def test_every_player_stays_in_the_game(name, n):
    assert all(0 <= k < n for k in train(*make(name, n), 300, lambda k: k % 3 == 0))


@pytest.mark.parametrize("name", [name for name in PLAYERS if name != "uniform"])
def test_every_learner_finds_what_succeeds(name):
    played = np.array(list(train(*make(name, 100), 3000, lambda k: 40 <= k < 50)))[-500:]
    assert ((played >= 40) & (played < 50)).mean() > 0.8


def test_reward_and_penalty_worked_on_paper():
    p = np.array([0.5, 0.3, 0.2])
    reward(p, 1, 0.1)
    assert p == pytest.approx([0.45, 0.37, 0.18])
    penalise(p, 0, 0.2)
    assert p == pytest.approx([0.36, 0.396, 0.244])


@pytest.mark.parametrize(
    ("a", "b", "rounds"), [(0.15, 0.08, 3), (0.15, 0.08, 99), (0.01, 0.01, 5000)]
)
def test_sla_samples_the_dense_equations(a, b, rounds):
    n, draws = 12, 40_000
    player, rng = make("sla", n, sla_reward=a, sla_penalty=b)
    p, luck = np.full(n, 1 / n), np.random.default_rng(0)
    for strategy, success in zip(
        luck.integers(4, size=rounds), luck.random(rounds) < 0.4, strict=True
    ):
        player.learn(player.state, strategy, bool(success), rng)
        update(p, strategy, success, a, b)
    assert dense(player.beliefs(player.state), n) == pytest.approx(p, abs=1e-12)
    counts = np.bincount([player.choose(player.state, rng) for _ in range(draws)], minlength=n)
    assert ((counts - draws * p) ** 2 / (draws * p)).sum() < 31.3  # χ², 11 degrees, p = 0.001


@pytest.mark.parametrize("n", [5, 20, 21, 100, 1024])
@pytest.mark.parametrize("name", ["stga", "stga-gray", "stga-tuned"])
def test_a_population_stays_distinct_and_normalised(name, n):
    player, rng = make(name, n)
    state = player.state
    for _ in train(player, rng, 100, lambda k: k % 4 == 0):
        members = {stga.decode(code, state.gray) for code in state.codes[: state.members]}
        assert len(members) == min(n, 40 if name == "stga-tuned" else 20)
        assert max(members) < n
        assert state.p[: state.members].sum() == pytest.approx(1)


@pytest.mark.parametrize("kind", ["crossed", "mutated"])
def test_a_child_replaces_the_least_likely_and_inherits(kind):
    crossing = kind == "crossed"
    player, rng = make("stga", 1024, stga_crossover=1.0 * crossing, stga_mutation=1.0 - crossing)
    state = player.state
    for _ in range(50):
        strategy = player.choose(state, rng)
        codes, p = state.codes[:20].tolist(), state.p[:20].copy()
        penalise(p, state.chosen, 0.12)
        player.learn(state, strategy, False, rng)
        slot, high, low, cut, made, child = state[kind].tolist()
        if crossing:
            assert 1 <= cut <= 9
            assert (made >> cut, made % 2**cut) == (high >> cut, low % 2**cut)
        else:
            assert (made ^ high).bit_count() == 1
        assert child not in codes
        assert child == made or made in codes
        assert (slot, state.codes[slot]) == (p.argmin(), child)
        p[slot] = p[codes.index(high)]
        assert state.p[:20] == pytest.approx(p / p.sum())


def test_nothing_breeds_after_a_success():
    player, rng = make("stga", 1024, stga_crossover=1.0, stga_mutation=1.0)
    assert not any(stga.has_bred(player.state) for _ in train(player, rng, 20, lambda _: True))


def test_gray_code_puts_neighbours_one_bit_apart():
    for k in (0, 511, 2**20 - 2):
        assert [stga.decode(j ^ j >> 1, True) for j in (k, k + 1)] == [k, k + 1]


def test_ucb_index_worked_on_paper():
    player, rng = make("ucb", 3, ucb_discount=0.5, ucb_bonus=0.6)
    player.learn(player.state, 0, True, rng)
    player.learn(player.state, 1, False, rng)
    assert player.choose(player.state, rng) == 0
    indices = [0.5 / 1.5 + 0.6 / 1.5**0.5, 0.6 / 2**0.5, 0.6]
    assert dense(player.beliefs(player.state), 3) == pytest.approx(indices)


def test_thompson_matches_one_beta_draw_a_strategy():
    player, rng = make("thompson", 200, thompson_discount=0.2)
    player.learn(player.state, 7, True, rng)
    player.learn(player.state, 8, False, rng)
    wins, losses = np.ones(200), np.full(200, 30.0)
    wins[7], losses[8] = 1 + 30 * 0.2, 60
    draws = np.random.default_rng(0).beta(wins, losses, (5000, 200))
    ours = np.mean([player.choose(player.state, rng) == 7 for _ in range(10_000)])
    assert ours == pytest.approx((draws.argmax(axis=1) == 7).mean(), abs=0.03)


def test_q_is_greedy_on_its_table():
    player, rng = make("q", 37, q_exploration=0.0)
    q, luck = np.zeros(37), np.random.default_rng(0)
    for success in luck.random(500) < 0.3:
        strategy = player.choose(player.state, rng)
        assert q[strategy] == pytest.approx(q.max(), abs=1e-5)
        player.learn(player.state, strategy, bool(success), rng)
        q[strategy] += 0.1 * (2 * success - 1 - q[strategy])
    assert dense(player.beliefs(player.state), 37) == pytest.approx(q, abs=1e-5)


def test_a_field_cannot_hide_behind_an_attribute():
    with pytest.raises(ValueError, match="size"):
        record(np.dtype([("size", np.int64)]))
