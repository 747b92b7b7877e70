"""Learning curves of several set-ups, with their 95% intervals."""

from collections.abc import Hashable
from typing import Any

import numpy as np
from matplotlib.patches import Polygon
from matplotlib.ticker import MaxNLocator, PercentFormatter

from learning.studies.comparison import Comparison
from learning.studies.outcomes import GOAL
from ui import theme
from ui.charts.chart import Chart, Style
from ui.export import Table
from ui.names import shortened
from ui.tables import columns_of

DASHES = ("-", "--", ":", "-.")  # one for each time round the colours
LIVE_POINTS = 200
MOST_BANDS = 6  # more would hide the curves, so then only the first set-up has one


def pen(index: int, style: Style) -> dict[str, Any]:
    """The colour, marker and dash of a set-up's curve."""
    lap, place = divmod(index, len(style.series))
    return {"color": style.series[place], "marker": theme.MARKERS[place], "ls": DASHES[lap]}


class Curves(Chart[Comparison]):
    title = "Unseen clear rate; a band is a 95% interval"
    margins = (46, 8, 18, 38)
    inches = (7.5, 4.0)
    floor = 0.0

    def build(self, data: Comparison) -> None:
        axes, style, count = self.axes, self.style, len(data.outcomes)
        margin = 0.02 * (1 - self.floor)
        axes.set(xlim=(0, data.settings.budget), ylim=(self.floor - margin, 1 + margin))
        axes.set_xlabel("Training frames, millions")
        axes.xaxis.set_major_locator(MaxNLocator(6))
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.grid(axis="y", color=style.grid)
        axes.axhline(GOAL, color=style.muted, lw=0.8, ls=":")
        self.lines, self.bands = [], []
        for index, outcome in enumerate(data.outcomes):
            look, label = pen(index, style), f" {shortened(outcome.name)}"  # "_x" would be hidden
            self.lines += axes.plot([], [], **look, label=label, lw=1.8, ms=5, animated=True)
            band = Polygon([(0, 0)], fc=look["color"], alpha=0.16, animated=True)
            band.set_visible(count <= MOST_BANDS or not index)
            self.bands.append(band)
            axes.add_patch(band)
        if not style.live:  # the window's table is its legend
            axes.set_ylabel("Champion's clear rate, mean over seeds")
            self.legend(loc="upper left", bbox_to_anchor=(1, 1), ncols=1 + count // 19)

    def show(self, data: Comparison) -> None:
        for index, outcome in enumerate(data.outcomes):
            curve = outcome.curve
            stride = len(curve.frames) // LIVE_POINTS + 1 if self.style.live else 1
            seeds, frames, mean, low, high = (part[::-stride][::-1] for part in curve)
            x, known = frames / 10**6, seeds > 1
            every = outcome.settings.generations // stride // 8 + 1
            self.lines[index].set(data=(x, mean), markevery=(index % every, every))
            low, high = np.where(mean < self.floor, mean, (low, high))  # no band without its curve
            edge = np.array([[*x[known], *x[known][::-1], 0], [*low[known], *high[known][::-1], 0]])
            self.bands[index].set_xy(edge.T[: max(1, 2 * known.sum())])

    @staticmethod
    def layout(data: Comparison) -> Hashable:
        return data.settings

    @staticmethod
    def table(data: Comparison) -> Table:
        return columns_of(
            {
                "setup": outcome.name,
                "generation": generation,
                "seeds": int(seeds),
                "frames": round(frames),
                "clear_rate": mean,
                "low": low if seeds > 1 else None,
                "high": high if seeds > 1 else None,
            }
            for outcome in data.outcomes
            for generation, (seeds, frames, mean, low, high) in enumerate(
                np.transpose(outcome.curve).tolist(), 1
            )
        )


class CloseUp(Curves):
    title = "Unseen clear rate above 90%; a band is a 95% interval"
    floor = GOAL
