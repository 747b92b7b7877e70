"""A published claim beside what we measure."""

from typing import NamedTuple


class Claim(NamedTuple):
    source: str  # where in the paper, such as "Figure 3"
    published: str
    measured: str
    criterion: str  # what counts as agreement
    holds: bool  # computed from the data

    @property
    def verdict(self) -> str:
        return "agrees" if self.holds else "differs"
