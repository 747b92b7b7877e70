"""What the runs of one set-up gave, and the figures that sum them up."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import fmean, median_high
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from learning.modular.settings import RunSettings
from learning.modular.trials import Score
from learning.studies.intervals import Interval, interval

GOAL = 0.9  # the clear rate whose cost in frames is reported


class Point(NamedTuple):
    """A run after one generation."""

    frames: int
    unseen: Score  # of the champion
    population: float  # its clear rate while training


@dataclass(frozen=True, eq=False)
class Record:
    """One seed's run so far."""

    seed: int
    points: tuple[Point, ...]
    cells: int  # visited in the champion's tables
    masks: list[list[str]]  # the champion's
    usage: NDArray[np.float64]  # the share of the population using a sensor, by [module, sensor]

    @property
    def clear_rate(self) -> float:
        return self.points[-1].unseen.clear_rate

    @cached_property
    def frames_to_goal(self) -> float:
        """Infinite if no champion has reached it."""
        return next((p.frames for p in self.points if p.unseen.clear_rate >= GOAL), math.inf)

    @cached_property
    def curve(self) -> NDArray[np.float64]:
        """Frames and the champion's clear rate, by generation."""
        return np.array([(point.frames, point.unseen.clear_rate) for point in self.points])


class Curve(NamedTuple):
    """By generation, over the seeds that have reached it."""

    seeds: NDArray[np.float64]
    frames: NDArray[np.float64]
    mean: NDArray[np.float64]
    low: NDArray[np.float64]  # the interval is cut off at 0 and 1, and is NaN for one seed
    high: NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Outcome:
    name: str
    settings: RunSettings
    seeds: int  # planned
    records: tuple[Record, ...] = ()

    @property
    def progress(self) -> float:
        done = sum(len(record.points) for record in self.records)
        return done / (self.seeds * self.settings.generations)

    @cached_property
    def curve(self) -> Curve:
        parts = [np.zeros((len(Curve._fields), 0))]
        for first, last in pairwise(sorted({0, *(len(each.points) for each in self.records)})):
            runs = np.array([r.curve[first:last] for r in self.records if len(r.points) >= last])
            frames, rate = runs[:, :, 0].mean(axis=0), interval(runs[:, :, 1])
            seeds = np.full(last - first, len(runs))
            parts.append(
                np.array([seeds, frames, rate.mean, *np.clip([rate.low, rate.high], 0, 1)])
            )
        return Curve(*np.hstack(parts))

    # The figures below need a record, and rest on the runs that have got furthest.

    @cached_property
    def furthest(self) -> list[Record]:
        return [each for each in self.records if len(each.points) == len(self.records[0].points)]

    @property
    def frames(self) -> float:
        return fmean(each.points[-1].frames for each in self.furthest)

    @property
    def clear_rate(self) -> Interval:
        return interval([each.clear_rate for each in self.furthest])

    @property
    def reached(self) -> int:
        """How many seeds reached the goal."""
        return sum(each.frames_to_goal < math.inf for each in self.furthest)

    @property
    def frames_to_goal(self) -> float:
        """The median over all seeds, so infinite unless most reached it."""
        return median_high(each.frames_to_goal for each in self.furthest)

    @property
    def cells(self) -> float:
        return fmean(each.cells for each in self.furthest)

    @property
    def modules(self) -> list[int]:
        """In each seed's champion."""
        return [len(each.masks) for each in self.furthest]

    def lead_over(self, other: Self) -> Interval | None:
        """The difference in clear rate, seed by seed, once both have finished a run."""
        pairs = zip(self._finished, other._finished, strict=False)
        leads = [ours.clear_rate - theirs.clear_rate for ours, theirs in pairs]
        return interval(leads) if leads and other is not self else None

    @property
    def _finished(self) -> list[Record]:
        return [each for each in self.records if len(each.points) == self.settings.generations]
