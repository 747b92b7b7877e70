"""A run: breed, train, consolidate and choose a champion, one generation a step."""

from collections.abc import Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from game.platformer.stage import Stage
from game.platformer.stage_file import read_stages
from learning.modular.arena import Arena
from learning.modular.breeding import Breeder, first_teams
from learning.modular.fitness import Fitness, fitness_of, merits
from learning.modular.school import teach
from learning.modular.settings import RunSettings
from learning.modular.tables import ROW_BYTES
from learning.modular.team import Gene, Team
from learning.modular.trials import ENDLESS, Score, play, train

MOST_BYTES = 2**30  # a run stops when it has grown to this
GENE_BYTES = 400


@dataclass(frozen=True, eq=False)
class Champion:
    team: Team
    generation: int
    score: Score  # on the validation stages


@dataclass(frozen=True, eq=False)
class Summary:
    """What is kept of every generation."""

    number: int  # from 1
    frames: int  # simulated in training, up to and including this generation
    training: Score  # of the whole population, while exploring
    genes: tuple[tuple[Gene, ...], ...]  # by [team][module]
    best_index: int
    best: Team  # the team that did best in training
    champion: Champion  # the best on the validation stages so far

    @property
    def size(self) -> int:
        """Roughly, in bytes."""
        states = sum(len(module.table) for module in self.best.modules)
        return ROW_BYTES * states + GENE_BYTES * sum(map(len, self.genes))

    def usage(self, sensors: int) -> NDArray[np.float64]:
        """The share of teams in which a module uses a sensor, by [module, sensor]."""
        used = np.zeros((max(map(len, self.genes)), sensors))
        for team in self.genes:
            for slot, gene in enumerate(team):
                used[slot, gene.mask] += 1
        return used / len(self.genes)


@dataclass(frozen=True, eq=False)
class State:
    """A run after some generations. It never changes, so any thread may show or save it."""

    settings: RunSettings
    arena: Arena
    pupils: tuple[Team, ...]  # the latest generation before its training
    teams: tuple[Team, ...]  # and after it
    fitness: Fitness = ()
    history: tuple[Summary, ...] = ()
    size: int = 0  # of the history

    @property
    def generation(self) -> int:
        """0 before any training."""
        return len(self.history)

    @property
    def finished(self) -> bool:
        return self.generation >= self.settings.generations or self.full

    @cached_property
    def full(self) -> bool:
        """Whether it has reached the limit on a run's size."""
        tables = {module.table for team in self.pupils + self.teams for module in team.modules}
        return self.size + ROW_BYTES * sum(map(len, tables)) >= MOST_BYTES

    @property
    def champion(self) -> Champion | None:
        return self.history[-1].champion if self.history else None

    @property
    def frames(self) -> int:
        return self.history[-1].frames if self.history else 0


def start(settings: RunSettings, stages: Sequence[Stage] = ()) -> State:
    """Generation 0. Given `stages` stand in for the files that the settings name."""
    if settings.stage and not stages:
        stages = read_stages([Path(name) for name in settings.stage])
    teams = first_teams(settings)
    return State(settings, Arena(settings, stages), teams, teams)


def advance(state: State, threads: int = 1) -> State:
    """The state one generation later."""
    settings, number = state.settings, state.generation + 1
    pool = ThreadPoolExecutor(threads)
    try:
        stages = pool.submit(state.arena.training, number)
        pupils = state.teams
        if state.history:
            pupils = pool.submit(Breeder(settings, number).breed, pupils, state.fitness).result()
        world = stages.result()
        lessons, teams = teach(
            settings, pupils, lambda i: train(settings, pupils[i], world, number, i), pool, threads
        )
        best = int(np.argmax(merits(settings, teams, lessons)))
        champion = _challenge(state, teams[best], pool)
    finally:
        pool.shutdown(cancel_futures=True)
    summary = Summary(
        number=number,
        frames=state.frames + sum(lesson.frames for lesson in lessons),
        training=sum((lesson.score for lesson in lessons), Score()),
        genes=tuple(team.genes for team in teams),
        best_index=best,
        best=teams[best],
        champion=champion,
    )
    fitness = fitness_of(settings, teams, lessons)
    history, size = (*state.history, summary), state.size + summary.size
    return State(settings, state.arena, pupils, teams, fitness, history, size)


def complete(state: State, threads: int = 1) -> State:
    """The state after the run's last generation."""
    while not state.finished:
        state = advance(state, threads)
    return state


def warm_up() -> None:
    """Compile or load the kernels, so that the time of what follows is training's alone."""
    complete(start(RunSettings(generations=2, population=2, updates=100, validation=1)))


def _challenge(state: State, team: Team, pool: Executor) -> Champion:
    """The better of this team and the champion, on the validation stages."""
    holder, worlds = state.champion, state.arena.validation
    losses = holder.score.episodes - holder.score.cleared if holder else ENDLESS
    score = Score()
    for part in pool.map(lambda world: play(state.settings, team, world, losses), worlds):
        score += part
        if holder and score.episodes - score.cleared > losses:
            return holder
    if holder and (score.cleared, score.progress) < (holder.score.cleared, holder.score.progress):
        return holder
    return Champion(team, state.generation + 1, score)
