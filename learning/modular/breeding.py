"""From one generation's teams and their fitness to the next generation's."""

from collections.abc import Sequence
from random import Random

from game.chance import derive
from learning.modular.fitness import Fitness
from learning.modular.masks import crossover, draw_by_rank, mutate, random_mask
from learning.modular.schedule import rates_in
from learning.modular.settings import RunSettings
from learning.modular.structure import Plan, restructure, share_signals
from learning.modular.tables import EMPTY, Table, combine, inherit
from learning.modular.team import Gene, Kind, Module, Team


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


class Breeder:
    """Makes the teams that begin training in one generation."""

    def __init__(self, settings: RunSettings, generation: int) -> None:
        self.settings, self.generation = settings, generation
        self.rng = Random(derive(settings.seed, "breeding", generation))
        self.mutation = rates_in(settings, generation).mutation
        self.length = len(settings.senses.sensors)

    def breed(self, teams: Sequence[Team], fitness: Fitness) -> tuple[Team, ...]:
        if not self.settings.evolving:
            plans = [[_survivor(module) for module in team.modules] for team in teams]
        elif self.settings.fitness == "team":
            plans = self._breed_teams(teams, [each[0] for each in fitness])
        else:
            populations = [
                self._breed_modules([team.modules[slot] for team in teams], scores)
                for slot, scores in enumerate(zip(*fitness, strict=True))
            ]
            plans = [list(team) for team in zip(*populations, strict=True)]

        known = {module.kind: module.table for team in teams for module in team.modules}
        return tuple(
            Team(
                tuple(Module(plan.gene, self._table(plan, known)) for plan in team),
                derive(self.settings.seed, "ties", self.generation, index),
            )
            for index, team in enumerate(plans)
        )

    def _breed_modules(self, modules: Sequence[Module], scores: Sequence[float]) -> list[Plan]:
        """The paper's way: each module of the team has a population of its own."""
        best = self._best(modules, scores)
        plans = [_survivor(module) for module in best]
        while len(plans) < len(modules):
            plans.append(self._child(draw_by_rank(best, self.rng), draw_by_rank(best, self.rng)))
        return plans

    def _breed_teams(self, teams: Sequence[Team], scores: Sequence[float]) -> list[list[Plan]]:
        """Teams breed whole. A module crosses with the other parent's that has the same rewards."""
        best = self._best(teams, scores)
        plans = [[_survivor(module) for module in team.modules] for team in best]
        while len(plans) < len(teams):
            mother, father = draw_by_rank(best, self.rng), draw_by_rank(best, self.rng)
            mates = {module.gene.signals: module for module in father.modules}
            child = [self._child(own, mates.get(own.gene.signals, own)) for own in mother.modules]
            if self.settings.evolve_modules and self.rng.random() < 2 * self.mutation:
                child = restructure(child, self.length, self.rng)
            plans.append(child)
        return plans

    def _best[T: (Team, Module)](
        self, individuals: Sequence[T], scores: Sequence[float]
    ) -> list[T]:
        """The survivors, best first. Those that consolidate their tables count as one."""
        ranked = [individuals[i] for i in sorted(range(len(scores)), key=lambda i: -scores[i])]
        if self.settings.consolidate:
            ranked = list({individual.kind: individual for individual in ranked}.values())
        return ranked[: self.settings.survivors]

    def _child(self, mother: Module, father: Module) -> Plan:
        parents = mother.gene.mask, father.gene.mask
        mask = drawn = crossover(*parents, self.rng)
        if self.rng.random() < self.mutation:
            mask = mutate(drawn, self.length, self.rng)
        return Plan(Gene(mask, mother.gene.signals, "child", parents, drawn), (mother,))

    def _table(self, plan: Plan, known: dict[Kind, Table]) -> Table:
        """When consolidating, modules of a kind share a table: their kind's last, if it has one."""
        settings, gene = self.settings, plan.gene
        if not settings.inherit:
            return EMPTY
        if settings.consolidate and gene.kind in known:
            return known[gene.kind]
        parts = [
            inherit(each.table, each.gene.mask, gene.mask, settings.senses) for each in plan.sources
        ]
        known[gene.kind] = combine(parts, plan.share)
        return known[gene.kind]


def _survivor(module: Module) -> Plan:
    gene = module.gene
    return Plan(Gene(gene.mask, gene.signals, "survivor", (gene.mask,), gene.mask), (module,))
