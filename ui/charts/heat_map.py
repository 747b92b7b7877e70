"""The payoff matrix as a picture (the paper's Figures 2 and 6)."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from game.matrix.board import Board, picture, sample
from game.matrix.games import Game
from learning.automata.match import BANDS
from ui.charts.chart import Chart, Style
from ui.export import Table

NUMBERED = 6  # a game of at most this many strategies a side shows its payoffs as numbers
SIGNS = 8  # a larger one shows this many signs a side


@dataclass(frozen=True, eq=False)
class Payoffs:
    game: Game
    rows: NDArray[np.int64]  # the strategies pictured
    columns: NDArray[np.int64]
    values: NDArray[np.float64]  # [side, row, column]

    @classmethod
    def of(cls, game: Game, board: Board) -> Self:
        rows, columns = sample(board, 0, BANDS), sample(board, 1, BANDS)
        return cls(game, rows, columns, picture(board, rows, columns))

    def colours(self, style: Style) -> NDArray[np.uint8]:
        """The row player's gains in its colour and its losses in the other's, as [row, column]."""
        gain, loss, none = (np.array(to_rgb(c)) for c in (*style.series[:2], style.background))
        levels = np.linspace(-1, 1, 255)[:, None]
        shades = none + 0.6 * abs(levels) * (np.where(levels > 0, gain, loss) - none)
        palette = (255 * shades).astype(np.uint8)
        level = self.values[0] / (self.game.largest or 1) * 127 + 127.5
        return np.asarray(palette.take(level.astype(np.intp), axis=0, mode="clip"))

    def marks(self) -> list[tuple[float, float, str]]:
        """Texts that say what the colours do, at (x, y) as fractions from the top left."""
        height, width = self.values.shape[1:]
        across, down = (np.linspace(0, 1, 2 * min(n, SIGNS) + 1)[1::2] for n in (width, height))
        return [
            (x, y, self._mark(*self.values[:, int(y * height), int(x * width)].tolist()))
            for y in down.tolist()
            for x in across.tolist()
        ]

    def _mark(self, row: float, column: float) -> str:
        if max(self.game.shape) > NUMBERED:
            return "+" if row > 0 else "−" if row < 0 else ""
        shown = (row,) if self.game.zero_sum else (row, column)
        return ", ".join(map(amount, shown))


def amount(payoff: float) -> str:
    """A payoff or a total: whole if it is large, else to three figures."""
    text = f"{payoff:,.0f}" if abs(payoff) >= 100 else f"{payoff + 0:.3g}"
    return text.replace("-", "−")


def short(strategy: int) -> str:
    """A strategy's number in four or five letters."""
    return str(strategy) if strategy < 10_000 else f"{strategy // 1000}k"


def ticks(game: Game, side: int) -> list[tuple[float, str]]:
    """Labels for an axis of strategies, each with the fraction of the way along it."""
    count = game.shape[side]
    if count <= SIGNS:
        return [((k + 0.5) / count, game.label(side, k)) for k in range(count)]
    return [((k + 0.5) / count, short(k)) for k in (0, count // 2, count - 1)]


class HeatMapChart(Chart[Payoffs]):
    title = "Payoff matrix"
    inches = (4.6, 4.6)

    def build(self, data: Payoffs) -> None:
        axes, style, (rows, columns) = self.axes, self.style, data.game.shape
        extent = (-0.5, columns - 0.5, rows - 0.5, -0.5)
        axes.imshow(data.colours(style), extent=extent, aspect="auto", interpolation="none")
        for x, y, text in data.marks():
            axes.text(x * columns - 0.5, y * rows - 0.5, text, ha="center", va="center", size=8)
        axes.set(xlabel="column player's strategy", ylabel="row player's strategy")
        for axis, labels in zip((axes.yaxis, axes.xaxis), data.game.labels, strict=True):
            axis.set_major_locator(MaxNLocator(6, integer=True))
            if 0 < len(labels) <= SIGNS:
                axis.set_ticks(range(len(labels)), [label[:16] for label in labels])
        key = [
            Patch(color=colour, alpha=0.6, label=meaning)
            for colour, meaning in zip(style.series, ("+ row gains", "− row loses"), strict=False)
        ]
        self.legend(handles=key, ncols=2, loc="lower center", bbox_to_anchor=(0.5, 1))

    @staticmethod
    def table(data: Payoffs) -> Table:
        return {
            "row": np.repeat(data.rows, len(data.columns)).tolist(),
            "column": np.tile(data.columns, len(data.rows)).tolist(),
            "row payoff": data.values[0].ravel().tolist(),
            "column payoff": data.values[1].ravel().tolist(),
        }
