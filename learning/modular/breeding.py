"""From one generation's teams and their fitness to the next generation's."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from random import Random

from game.chance import derive
from learning.modular.masks import crossover, draw_by_rank, mutate, random_mask
from learning.modular.settings import RunSettings
from learning.modular.structure import share_signals
from learning.modular.tables import EMPTY, inherit
from learning.modular.team import Gene, Module, Team

type Fitness = Sequence[Sequence[float]]  # by [team][module]
type Plan = tuple[Gene, Module]  # a new module's gene, and the parent whose table it inherits


def first_teams(settings: RunSettings) -> tuple[Team, ...]:
    """Generation 0: random masks, unless the user fixed them, and empty tables."""
    rng = Random(derive(settings.seed, "first masks"))
    shares, length = share_signals(settings.modules), len(settings.senses.sensors)
    teams, masks = [], settings.fixed_masks
    for index in range(settings.population):
        if not masks or settings.evolving:
            masks = [random_mask(settings.sensors, length, rng) for _ in shares]
        modules = tuple(Module(Gene(*kind), EMPTY) for kind in zip(masks, shares, strict=True))
        teams.append(Team(modules, derive(settings.seed, "ties", 0, index)))
    return tuple(teams)


def next_teams(
    settings: RunSettings, teams: Sequence[Team], fitness: Fitness, generation: int
) -> tuple[Team, ...]:
    """The teams that begin training in `generation`."""
    rng = Random(derive(settings.seed, "breeding", generation))
    if not settings.evolving:
        plans = [[_survivor(module) for module in team.modules] for team in teams]
    elif settings.fitness == "team":
        plans = _breed_teams(settings, teams, [each[0] for each in fitness], rng)
    else:
        populations = [
            _breed_modules(settings, [team.modules[slot] for team in teams], scores, rng)
            for slot, scores in enumerate(zip(*fitness, strict=True))
        ]
        plans = [list(team) for team in zip(*populations, strict=True)]

    known = {module.gene.kind: module.table for team in teams for module in team.modules}

    def born(gene: Gene, parent: Module) -> Module:
        if not settings.inherit:
            return Module(gene, EMPTY)
        if not settings.consolidate or gene.kind not in known:
            known[gene.kind] = inherit(parent.table, parent.gene.mask, gene.mask, settings.senses)
        return Module(gene, known[gene.kind])

    return tuple(
        Team(tuple(born(*plan) for plan in team), derive(settings.seed, "ties", generation, index))
        for index, team in enumerate(plans)
    )


def _breed_modules(
    settings: RunSettings, modules: Sequence[Module], scores: Sequence[float], rng: Random
) -> list[Plan]:
    """The paper's way: each module of the team has a population of its own."""
    best = _best(settings, modules, scores, lambda module: module.gene.kind)
    children = [
        _child(settings, draw_by_rank(best, rng), draw_by_rank(best, rng), rng)
        for _ in range(len(modules) - len(best))
    ]
    return [*map(_survivor, best), *children]


def _breed_teams(
    settings: RunSettings, teams: Sequence[Team], scores: Sequence[float], rng: Random
) -> list[list[Plan]]:
    """Teams breed whole. A module crosses with the other parent's that has the same rewards."""
    best = _best(settings, teams, scores, lambda team: tuple(gene.kind for gene in team.genes))
    plans = [[_survivor(module) for module in team.modules] for team in best]
    while len(plans) < len(teams):
        mother, father = draw_by_rank(best, rng), draw_by_rank(best, rng)
        mates = {module.gene.signals: module for module in father.modules}
        plans.append(
            [
                _child(settings, each, mates.get(each.gene.signals, each), rng)
                for each in mother.modules
            ]
        )
    return plans


def _best[T](
    settings: RunSettings,
    individuals: Sequence[T],
    scores: Sequence[float],
    kind: Callable[[T], Hashable],
) -> list[T]:
    """The survivors, best first. Those that share a table are one individual, with their mean."""
    groups: dict[Hashable, list[int]] = defaultdict(list)
    for index, individual in enumerate(individuals):
        groups[kind(individual) if settings.consolidate else index].append(index)
    ranked = sorted(groups.values(), key=lambda group: -sum(scores[i] for i in group) / len(group))
    return [individuals[group[0]] for group in ranked[: settings.survivors]]


def _survivor(module: Module) -> Plan:
    gene = module.gene
    return Gene(gene.mask, gene.signals, "survivor", (gene.mask,), gene.mask), module


def _child(settings: RunSettings, mother: Module, father: Module, rng: Random) -> Plan:
    parents = mother.gene.mask, father.gene.mask
    mask = drawn = crossover(*parents, rng)
    if rng.random() < settings.mutation:
        mask = mutate(drawn, len(settings.senses.sensors), rng)
    return Gene(mask, mother.gene.signals, "child", parents, drawn), mother
