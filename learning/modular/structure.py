"""The paper's future work: modules that split and merge, sharing out the reward signals."""

from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from game.platformer.rewards import PAPER_SHARES, SIGNALS
from learning.modular.masks import crossover, mutate, resize
from learning.modular.settings import MAX_SENSORS
from learning.modular.team import Gene, Module


class Plan(NamedTuple):
    """A module to be. Its table will be `share` of the sum of its sources' tables."""

    gene: Gene
    sources: tuple[Module, ...]
    share: float = 1.0


def share_signals(modules: int) -> list[tuple[int, ...]]:
    """The paper's three shares, joined for fewer modules or cut up for more."""
    shares: list[tuple[int, ...]] = list(PAPER_SHARES)
    while len(shares) > modules:
        shares[-2:] = [shares[-2] + shares[-1]]
    while len(shares) < min(modules, len(SIGNALS)):
        largest = shares.index(max(shares, key=len))
        shares[largest : largest + 1] = shares[largest][:1], shares[largest][1:]
    return shares + [()] * (modules - len(shares))


def restructure(team: list[Plan], length: int, rng: Random) -> list[Plan]:
    """One change at random: a split, a merger, or a mask with one sensor more or fewer."""
    first, *rest = rng.sample(team, len(team))
    match rng.choice(["split", "merge", "resize"]):
        case "split" if len(first.gene.signals) > 1 and len(team) < len(SIGNALS):
            changed = [*split(first, length, rng), *rest]
        case "merge" if rest:
            changed = [merge(first, rest[0], rng), *rest[1:]]
        case _:
            mask = resize(first.gene.mask, length, MAX_SENSORS, rng)
            changed = [first._replace(gene=replace(first.gene, mask=mask)), *rest]
    return sorted(changed, key=lambda plan: plan.gene.signals)


def split(plan: Plan, length: int, rng: Random) -> tuple[Plan, Plan]:
    """Two modules share out the signals. Each takes half of the values, so their sum stands."""
    signals, mask = rng.sample(plan.gene.signals, len(plan.gene.signals)), plan.gene.mask
    cut = rng.randrange(1, len(signals))
    kept = Gene(mask, tuple(sorted(signals[:cut])), "split", (mask,), mask)
    new = Gene(mutate(mask, length, rng), tuple(sorted(signals[cut:])), "split", (mask,), mask)
    return Plan(kept, plan.sources, 0.5), Plan(new, plan.sources, 0.5)


def merge(first: Plan, second: Plan, rng: Random) -> Plan:
    """One module takes both shares, a crossing of the masks, and the sum of the values."""
    parents = first.gene.mask, second.gene.mask
    mask, signals = (
        crossover(*parents, rng),
        tuple(sorted(first.gene.signals + second.gene.signals)),
    )
    return Plan(Gene(mask, signals, "merged", parents, mask), first.sources + second.sources)
