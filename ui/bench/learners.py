"""The speed of the learners and of Gymnasium, in this process. Compiling is left out."""

import time
import tracemalloc
from collections.abc import Callable, Iterator, Mapping
from functools import partial

import gymnasium

from game.matrix.games import load_game
from game.settings import build
from learning.automata.duel import Duel
from learning.automata.match import Match
from learning.automata.registry import PLAYERS
from learning.automata.settings import DuelSettings
from learning.modular import run_file
from learning.modular.run import State, advance, complete, start, warm_up
from learning.modular.settings import settings_from
from learning.studies.yardstick import plain_duel
from ui.bench.rows import SEED, Row, Scope

TRAINING = "frames/s"


def _timed[T](work: Callable[[], T]) -> tuple[T, float]:
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def _peak(work: Callable[[], object]) -> float:
    """In MB. Kernels cannot allocate, so Python's own tracing sees every table."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def _start(scope: Scope, values: Mapping[str, object]) -> State:
    sizes = {"updates": max(scope.of(20_000), 100), "validation": scope.of(2000)}
    return start(settings_from({"seed": SEED, **sizes, **values}))


def _run(scope: Scope, **values: object) -> State:
    return complete(_start(scope, values))


def _rate(scope: Scope, **values: object) -> float:
    state, seconds = _timed(partial(_run, scope, **values))
    return state.frames / seconds


def _on_one_and_two_threads(scope: Scope, **values: object) -> tuple[State, float, float]:
    """A run, and its seconds on each. They take turns, so that a busy host slows both alike."""
    states = {threads: _start(scope, values) for threads in (1, 2)}
    seconds = dict.fromkeys(states, 0.0)
    while not states[1].finished:
        for threads, state in states.items():
            states[threads], spent = _timed(partial(advance, state, threads))
            seconds[threads] += spent
    return states[1], seconds[1], seconds[2]


def training(scope: Scope) -> Iterator[Row]:
    """Whole runs: breeding, stage generation and validation are in the time, but not the frames."""
    warm_up()
    for preset in ("paper", "tuned"):
        rate = _rate(scope, preset=preset, generations=scope.of(5))
        yield Row(f"{preset}, 5 generations, one core", rate, TRAINING)
        state, one, two = _on_one_and_two_threads(scope, preset=preset, generations=scope.of(100))
        yield Row(f"{preset}, 100 generations, one core", state.frames / one, TRAINING)
        yield Row(f"{preset}, 100 generations, two cores", two, "s")
        yield Row(f"{preset}, two threads against one", one / two, "×")
    path = scope.folder / f"bench{run_file.SUFFIX}"
    yield Row("Save that run", _timed(partial(run_file.save, state, path))[1], "s")
    yield Row("Open it", _timed(partial(run_file.load, path))[1], "s")
    yield Row("Its file", path.stat().st_size / 1e6, "MB")
    stages = tuple(map(str, scope.stages))
    where = {"stage": stages} if stages else {"enemies": 30}
    rate = _rate(scope, preset="wide", generations=scope.of(10), **where)
    yield Row(f"wide, {'stage files' if stages else '30 enemies'}, one core", rate, TRAINING)


def scaling(scope: Scope) -> Iterator[Row]:
    """A rate that stays level means that time grows as the work does."""
    warm_up()
    few = scope.of(5)
    long = {"length": 1500, "steps": 90, "pits": 20, "validation": scope.of(200)}
    runs: dict[str, dict[str, object]] = {
        "tuned, 5 generations": {},
        "10 × the length": {**long, "enemies": 10},
        "10 × the enemies": {"enemies": 10},
        "10 × the population": {"population": 600},
        "10 × the generations": {"generations": 10 * few},
    }
    for what, changes in runs.items():
        values = {"generations": few} | changes
        yield Row(what, _rate(scope, **values), TRAINING)
        yield Row(f"{what}, memory", _peak(partial(_run, scope, **values)), "MB")

    def duel(rounds: int) -> Match:
        return Match(build(DuelSettings, {"seed": SEED, "runs": 1, "rounds": rounds})).finish()

    duel(1)  # compiles
    for what, size in {"A duel of 10⁷ rounds": 10**7, "10 × the rounds": 10**8}.items():
        play = partial(duel, scope.of(size))
        yield Row(what, scope.of(size) / _timed(play)[1], "rounds/s")
        yield Row(f"{what}, memory", _peak(play), "MB")


def matrix(scope: Scope) -> Iterator[Row]:
    def rate(row: str, rounds: int, strategies: int = 1024) -> float:
        settings = build(DuelSettings, {"seed": SEED, "row": row, "strategies": strategies})
        duel = Duel(settings, load_game(settings), kept=0)
        return scope.of(rounds) / _timed(partial(duel.advance, scope.of(rounds)))[1]

    plain = scope.of(30_000) / _timed(partial(plain_duel, scope.of(30_000), SEED))[1]
    ours = rate("stga", 10**7)
    yield Row("stga against sla, 10⁴ rounds", rate("stga", 10**4), "rounds/s")
    yield Row("stga against sla, 10⁷ rounds", ours, "rounds/s")
    yield Row("The same against a plain NumPy loop", ours / plain, "×")
    yield Row("stga against sla, n = 2²⁰", rate("stga", 10**7, 2**20), "rounds/s")
    for player in PLAYERS:
        if player != "stga":
            yield Row(f"{player} against sla", rate(player, 10**6), "rounds/s")


def environments(scope: Scope) -> Iterator[Row]:
    """With random actions, and the resets included."""
    name = "game.env:EvoArcade-v0"
    for observation in ("sensors", "grid"):
        env = gymnasium.make(name, observation=observation)
        envs = gymnasium.make_vec(name, 256, observation=observation)
        env.reset(seed=SEED)
        envs.reset(seed=SEED)
        actions = env.np_random.integers(8, size=(scope.of(2000), 256))

        began = time.perf_counter()
        for action in actions[:, :50].ravel().tolist():
            if any(env.step(action)[2:4]):
                env.reset()
        rate = actions[:, :50].size / (time.perf_counter() - began)
        yield Row(f"Gymnasium, {observation}, one environment", rate, "steps/s")

        began = time.perf_counter()
        for batch in actions:
            envs.step(batch)
        rate = actions.size / (time.perf_counter() - began)
        yield Row(f"Gymnasium, {observation}, 256 together", rate, "steps/s")
