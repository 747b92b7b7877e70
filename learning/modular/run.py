"""A run: breed, train, consolidate and choose a champion, one generation a step."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from game.errors import InputError
from game.platformer.stage import Stage
from game.platformer.stage_file import read_stages
from learning.modular.arena import Arena
from learning.modular.breeding import Breeder, first_teams
from learning.modular.fitness import Fitness, fitness_of, merits
from learning.modular.settings import RunSettings
from learning.modular.store import TOO_MANY_STATES
from learning.modular.tables import LARGEST_VALUE, ROW_BYTES, Table, consolidate
from learning.modular.team import Gene, Module, Team
from learning.modular.trials import ENDLESS, Lesson, Score, play, train

MOST_BYTES = 2**30  # a run stops when it has grown to this
MOST_LESSON_BYTES = 2**30  # of the states that all teams meet in one generation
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
        lessons = _gathered(
            pool.map(lambda i: train(settings, pupils[i], world, number, i), range(len(pupils)))
        )
        teams = _graduates(settings, pupils, lessons, pool)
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


def _gathered(lessons: Iterable[Lesson]) -> list[Lesson]:
    """Give up as soon as they are too large, while there is still memory to save the run."""
    gathered, size = [], 0
    for lesson in lessons:
        gathered.append(lesson)
        size += ROW_BYTES * sum(map(len, lesson.tables))
        if size > MOST_LESSON_BYTES:
            raise InputError(TOO_MANY_STATES)
    return gathered


def _graduates(
    settings: RunSettings, pupils: Sequence[Team], lessons: Sequence[Lesson], pool: Executor
) -> tuple[Team, ...]:
    """The teams with what they learned. When consolidating, modules of a kind pool it."""
    classes: dict[object, list[tuple[int, int]]] = defaultdict(list)
    for index, team in enumerate(pupils):
        for slot, gene in enumerate(team.genes):
            classes[gene.kind if settings.consolidate else (index, slot)].append((index, slot))

    def pooled(members: list[tuple[int, int]]) -> Table:
        index, slot = members[0]
        learned = [lessons[index].tables[slot] for index, slot in members]
        table = consolidate(pupils[index].modules[slot].table, learned)
        if not abs(table.q).max(initial=0) < LARGEST_VALUE:
            raise InputError("The Q-values have grown without bound. Lower alpha or traces.")
        return table

    tables = {
        member: table
        for members, table in zip(classes.values(), pool.map(pooled, classes.values()), strict=True)
        for member in members
    }
    return tuple(
        Team(
            tuple(Module(gene, tables[index, slot]) for slot, gene in enumerate(team.genes)),
            team.tie_seed,
        )
        for index, team in enumerate(pupils)
    )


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
