"""How a generation's training ranks its teams and their modules."""

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from statistics import fmean

from game.platformer.physics import DRAG, WALK
from learning.modular.equations import ACTIONS
from learning.modular.settings import RunSettings
from learning.modular.tables import states_of
from learning.modular.team import Team
from learning.modular.trials import Lesson

TOP_SPEED = 2 * WALK / (1 - DRAG)
PACE_WEIGHT = 0.04  # of speed, beside safety

type Fitness = Sequence[Sequence[float]]  # by [team][module]


def success(lesson: Lesson) -> float:
    """Half for the share of each stage covered and half for clearing it, with a little for pace."""
    score = lesson.score
    safety = (score.progress + score.cleared) / 2 / max(score.episodes, 1)
    return safety + PACE_WEIGHT * lesson.distance / lesson.frames / TOP_SPEED


def table_cost(settings: RunSettings, team: Team) -> float:
    """What a team pays for the cells that its tables could have, if its modules evolve."""
    cells = (ACTIONS * states_of(gene.mask, settings.senses) for gene in team.genes)
    return settings.table_cost / 100 * sum(map(math.log10, cells)) if settings.evolve_modules else 0


def merits(settings: RunSettings, teams: Sequence[Team], lessons: Sequence[Lesson]) -> list[float]:
    """Each team's success less its cost."""
    values = [
        success(lesson) - table_cost(settings, team)
        for team, lesson in zip(teams, lessons, strict=True)
    ]
    return _shared(settings, [team.kind for team in teams], values)


def fitness_of(settings: RunSettings, teams: Sequence[Team], lessons: Sequence[Lesson]) -> Fitness:
    """Each module's fitness: its team's merit, Σ reward × K, or Σ K over its rewards."""
    if settings.fitness == "team":
        pairs = zip(teams, merits(settings, teams, lessons), strict=True)
        return [[merit] * len(team.modules) for team, merit in pairs]
    field = {"reward-k": "sum_reward_k", "k": "sum_k"}[settings.fitness]
    by_slot = [
        _shared(
            settings,
            [team.genes[slot].kind for team in teams],
            [float(lesson.modules[field][slot]) for lesson in lessons],
        )
        for slot in range(settings.modules)
    ]
    return [list(team) for team in zip(*by_slot, strict=True)]


def _shared(settings: RunSettings, kinds: Sequence[Hashable], values: list[float]) -> list[float]:
    """Individuals that consolidate their tables are one, so each gets the mean of their trials."""
    if not settings.consolidate:
        return values
    trials = defaultdict(list)
    for kind, value in zip(kinds, values, strict=True):
        trials[kind].append(value)
    means = {kind: fmean(each) for kind, each in trials.items()}
    return [means[kind] for kind in kinds]
