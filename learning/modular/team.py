"""A team is a few modules. A module is a gene and the table that it has learned."""

from dataclasses import dataclass
from typing import Literal

import msgspec

from learning.modular.masks import Mask
from learning.modular.tables import Table

type Kind = tuple[Mask, tuple[int, ...]]  # a mask and a share of the rewards


class Gene(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """What a module senses and is paid for, and where that came from."""

    mask: Mask
    signals: tuple[int, ...]  # its share of the rewards, as indices of SIGNALS
    origin: Literal["first", "survivor", "child", "split", "merged"] = "first"
    parents: tuple[Mask, ...] = ()  # it inherits the table of the first
    drawn: Mask = ()  # a child's mask after crossover and before mutation

    @property
    def kind(self) -> Kind:
        """Modules of one kind learn the same thing, so they can share a table."""
        return self.mask, self.signals


@dataclass(frozen=True, eq=False)
class Module:
    gene: Gene
    table: Table

    @property
    def kind(self) -> Kind:
        return self.gene.kind


@dataclass(frozen=True, eq=False)
class Team:
    modules: tuple[Module, ...]
    tie_seed: int  # settles ties between actions, so that greedy play depends on the stage alone

    @property
    def genes(self) -> tuple[Gene, ...]:
        return tuple(module.gene for module in self.modules)

    @property
    def kind(self) -> tuple[Kind, ...]:
        return tuple(module.kind for module in self.modules)

    @property
    def cells(self) -> int:
        """How many cells of its tables have been visited."""
        return sum(int((module.table.visits > 0).sum()) for module in self.modules)
