"""A duel round by round: the strategies played, and the payoff that has added up."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Self

import numpy as np
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.ticker import EngFormatter, MaxNLocator
from matplotlib.transforms import Affine2D
from numpy.typing import NDArray

from game.matrix.games import Game
from learning.automata.match import Match
from ui.charts.chart import Chart
from ui.charts.heat_map import SIGNS, short
from ui.export import Table

FIRST_SPAN = 10_000  # rounds that a live axis starts with
NAMED = 4  # strategies whose names fit in a chart
PERIODS = 256  # of time, in the picture of the best region
_BRIEF = EngFormatter(sep="")


@dataclass(frozen=True, eq=False)
class Choices:
    """One player's strategies in the first run."""

    game: Game
    side: int
    name: str
    planned: int
    rounds: NDArray[np.int64]
    strategies: NDArray[np.int64]
    offsets: NDArray[np.int64]
    best: NDArray[np.bool]  # by band of strategies, before any shift

    @classmethod
    def of(cls, match: Match, side: int) -> Self:
        history = match.first.history
        columns = history["number"], history["strategies"][:, side], history["offset"][:, side]
        rounds, strategies, offsets = (column.copy() for column in columns)
        name, planned, best = match.names[side], match.settings.rounds, match.best[side]
        return cls(match.game, side, name, planned, rounds, strategies, offsets, best)

    def best_region(self) -> Path:
        """Rectangles over the strategies that were best at any time in each short period."""
        count, bands = self.game.shape[self.side], len(self.best)
        length = len(self.rounds) // PERIODS + 1
        shifted = np.zeros((bands, PERIODS), bool)
        shifted[self.offsets * bands // count, np.arange(len(self.rounds)) // length] = True
        wrapped, covered = np.vstack([shifted, shifted]), np.zeros((bands + 2, PERIODS), bool)
        for band in np.flatnonzero(self.best).tolist():
            covered[1:-1] |= wrapped[bands - band : 2 * bands - band]
        starts = np.flatnonzero([True, *np.diff(covered).any(axis=0)])  # like periods are joined
        times = np.append(0, self.rounds).take(np.append(starts, PERIODS) * length, mode="clip")
        spans, edges = np.nonzero(np.diff(covered[:, starts], axis=0).T)
        left, right = times[spans[::2]], times[spans[::2] + 1]
        low, high = (edges[end::2] * count / bands - 0.5 for end in (0, 1))
        corners = np.array([[left, low], [right, low], [right, high], [left, high]])
        return Path.make_compound_path_from_polys(corners.transpose(2, 0, 1))


@dataclass(frozen=True, eq=False)
class Totals:
    """Cumulative payoffs, from round 0."""

    names: tuple[str, str]
    zero_sum: bool
    scale: float  # of one payoff
    planned: int
    rounds: NDArray[np.int64]
    totals: NDArray[np.float64]  # [run, round, side]

    @classmethod
    def of(cls, match: Match, points: int | None = None) -> Self:
        """All the rounds that the match has kept, or about `points` of them."""
        step = len(match.first.history) // points + 1 if points else 1
        rounds = np.concatenate([[0], match.first.history["number"][step - 1 :: step]])
        totals = [np.vstack([(0, 0), d.history["totals"][step - 1 :: step]]) for d in match.duels]
        if rounds[-1] < match.played:
            rounds = np.append(rounds, match.played)
            totals = [np.vstack([t, d.totals]) for t, d in zip(totals, match.duels, strict=True)]
        game, settings = match.game, match.settings
        zero_sum = game.zero_sum and not settings.motion.reactive
        scale = game.largest or 1
        return cls(match.names, zero_sum, scale, settings.rounds, rounds, np.array(totals))


class _ByRound[D](Chart[D]):
    """Live, the x axis stays 0 to 1, since redrawing axes costs a whole frame.

    Artists are drawn through `by_round`, which squeezes them to fit, and two labels change.
    """

    margins = (42, 6, 18, 34)

    def label(self, quantity: str) -> None:
        self.axes.set(xlabel="round", ylabel="" if self.style.live else quantity)
        self.axes.xaxis.labelpad = 2
        for axis in (self.axes.xaxis, self.axes.yaxis):
            axis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 2.5, 5, 10]))
            if self.style.live:
                axis.set_major_formatter(EngFormatter(sep=""))
        self._squeeze = Affine2D()
        self.by_round = self._squeeze + self.axes.transData
        if self.style.live:
            self.axes.set(xlim=(0, 1), xticks=np.linspace(0, 1, 5), xticklabels=["0", *[""] * 4])
            under = self.axes.get_xaxis_text1_transform(6.5)[0]
            self._marks = {x: self.axes.text(x, 0, "", transform=under) for x in (0.5, 1)}
            for mark in self._marks.values():
                mark.set(color=self.style.muted, size=self.style.size, animated=True)
                mark.set(horizontalalignment="center", verticalalignment="top")

    def span(self, rounds: NDArray[np.int64], planned: int) -> None:
        end = min(planned, self.headroom(int(rounds.max(initial=0)), FIRST_SPAN))
        if not self.style.live:
            self.axes.set_xlim(0, end)
            return
        self._squeeze.clear().scale(1 / end, 1)
        for x, mark in self._marks.items():
            mark.set_text(_BRIEF(float(f"{x * end:.3g}")))


class ChoicesChart(_ByRound[Choices]):
    """The paper's Figures 4, 5, 7 and 8."""

    title = "Strategies played"

    def build(self, data: Choices) -> None:
        style, count = self.style, data.game.shape[data.side]
        self.label(f"strategy of {data.name}")
        self.axes.set_ylim(-0.5, count - 0.5)
        self.axes.set_yticks(range(count) if count <= SIGNS else [0, count // 2, count - 1])
        self.axes.yaxis.set_major_formatter(lambda strategy, _: short(int(strategy)))
        if count <= NAMED:
            for strategy, label in enumerate(data.game.labels[data.side]):
                place = self.axes.get_yaxis_transform()
                text = self.axes.text(0.01, strategy + 0.3, label[:30], transform=place)
                text.set(color=style.text, size=style.size, verticalalignment="center")
        (self.dots,) = self.axes.plot([], [], "s", color=style.series[data.side], animated=True)
        self.dots.set(markersize=1, markeredgewidth=0, rasterized=True, transform=self.by_round)
        self.region = PathPatch(Path(np.zeros((0, 2))), label="best against a random player")
        self.region.set(
            color=style.text,
            alpha=0.2 if style.live else 0.12,
            linewidth=0,
            zorder=3,
            animated=True,
        )
        self.region.set(snap=False, antialiased=False, transform=self.by_round)
        self.axes.add_artist(self.region)
        if not style.live and data.best.any():
            self.legend(loc="lower right", bbox_to_anchor=(1, 1), borderaxespad=0)

    def show(self, data: Choices) -> None:
        # Dots spread a little within their strategy's row, so that its shade shows how often.
        scatter = np.random.default_rng(0).random(len(data.rounds)) - 0.5
        self.dots.set_data(data.rounds, data.strategies + 0.3 * scatter)
        self.region.set_path(data.best_region())
        self.span(data.rounds, data.planned)

    @staticmethod
    def layout(data: Choices) -> Hashable:
        return data.game, data.side

    @staticmethod
    def table(data: Choices) -> Table:
        return {
            "round": data.rounds.tolist(),
            f"strategy of {data.name}": data.strategies.tolist(),
            "shift of the matrix": data.offsets.tolist(),
        }


class TotalsChart(_ByRound[Totals]):
    """The paper's Figures 3 and 9 to 11. In a zero-sum game the column's curve is the mirror."""

    title = "Cumulative payoff"

    def build(self, data: Totals) -> None:
        axes, (row, column) = self.axes, self.style.series[:2]
        self.label(f"cumulative payoff of {data.names[0]}" if data.zero_sum else self.title.lower())
        axes.grid(axis="y", color=self.style.grid)
        axes.axhline(0, color=self.style.muted, linewidth=0.8)
        (self.others,) = axes.plot([], [], color=row, alpha=0.4, linewidth=0.8)
        (self.row,) = axes.plot([], [], color=row, linewidth=2.2, label=f"row: {data.names[0]}")
        (self.column,) = axes.plot([], [], "s-", color=column, markersize=5, markevery=0.15)
        for line in (self.others, self.row, self.column):
            line.set(animated=True, transform=self.by_round)
        if len(data.totals) > 1:
            self.others.set_label(f"{len(data.totals) - 1} more runs")
        if not data.zero_sum:
            self.column.set_label(f"column: {data.names[1]}")
        if not self.style.live:
            self.legend()

    def show(self, data: Totals) -> None:
        shown = data.totals[:, :, 0] if data.zero_sum else data.totals
        broken = np.pad(data.totals[1:, :, 0], ((0, 0), (0, 1)), constant_values=np.nan)
        self.others.set_data(np.tile(np.append(data.rounds, 0), len(broken)), broken.ravel())
        self.row.set_data(data.rounds, data.totals[0, :, 0])
        if not data.zero_sum:
            self.column.set_data(data.rounds, data.totals[0, :, 1])
        least = data.scale * (min(data.planned, FIRST_SPAN) / 20 if self.style.live else 1)
        growth = 2 if data.rounds[-1] <= FIRST_SPAN else 4  # long matches are played fast
        ends = -shown.min(), shown.max()
        below, above = (self._reach(1.05 * end, least, growth) for end in ends)
        self.axes.set_ylim(-below, above)
        self.span(data.rounds, data.planned)

    def _reach(self, value: float, least: float, growth: int) -> float:
        """As `headroom`, in steps of another size."""
        while self.style.live and least < value:
            least *= growth
        return self.headroom(value, least)

    @staticmethod
    def layout(data: Totals) -> Hashable:
        return data.zero_sum

    @staticmethod
    def table(data: Totals) -> Table:
        sides = [f"row {data.names[0]}", f"column {data.names[1]}"][: 1 if data.zero_sum else 2]
        return {"round": data.rounds.tolist()} | {
            f"{side}, run {run}": totals[:, index].tolist()
            for run, totals in enumerate(data.totals, 1)
            for index, side in enumerate(sides)
        }
