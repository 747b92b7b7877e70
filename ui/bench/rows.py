"""What every measurement is given, and what it gives."""

from pathlib import Path
from typing import NamedTuple

SEED = 20_270


class NotMeasuredError(Exception):
    """A window could not be timed, most likely because there is no display."""


class Row(NamedTuple):
    what: str
    value: float
    unit: str


class Scope(NamedTuple):
    share: float  # of the full sizes and durations
    stages: tuple[Path, ...]  # for the preset `wide`, in place of generated ones
    folder: Path  # for scratch files

    def of(self, size: int) -> int:
        return max(1, round(size * self.share))
