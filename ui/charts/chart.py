"""The base of every chart, and charts as files."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from game.errors import unknown
from game.files import writing
from ui import theme
from ui.export import Export, Table, write_csv

SUFFIXES = (".png", ".svg", ".pdf", ".csv")

# Users' labels stay text, and journals ask for TrueType fonts.
matplotlib.rcParams.update({"text.parse_math": False, "pdf.fonttype": 42})


@dataclass(frozen=True)
class Style:
    background: str
    text: str
    muted: str
    grid: str
    series: tuple[str, ...]
    size: float
    live: bool


SCREEN = Style(theme.PANEL, theme.TEXT, theme.MUTED, theme.RAISED, theme.SERIES, 11, live=True)
PAPER = Style("#ffffff", "#111111", "#333333", "#e4e4e4", theme.PRINT_SERIES, 9, live=False)


class Chart[D]:
    """A picture of immutable data D.

    `build` labels the axes and makes the artists, with `animated=True` on those that `show`
    changes. The window redraws only those, unless the limits or the `layout` have changed.
    """

    title: ClassVar[str]
    margins: ClassVar[tuple[int, int, int, int]] = (48, 6, 10, 36)  # live: left, top, right, bottom
    inches: ClassVar[tuple[float, float]] = (6.0, 3.6)  # in a file

    def __init__(self, figure: Figure, style: Style, data: D) -> None:
        self.style = style
        self.axes: Axes = figure.add_subplot(facecolor=style.background)
        figure.set_facecolor(style.background)
        self.axes.spines[["top", "right"]].set_visible(False)
        self.axes.spines[:].set_color(style.grid if style.live else style.muted)
        self.axes.tick_params(colors=style.muted, labelsize=style.size, length=3)
        self.axes.set_axisbelow(True)
        for axis in (self.axes.xaxis, self.axes.yaxis):
            axis.label.set(color=style.muted, size=style.size)
            axis.get_offset_text().set(color=style.muted, size=style.size)
        self.build(data)

    def build(self, data: D) -> None:
        raise NotImplementedError

    def show(self, data: D) -> None:
        """Put the data into the animated artists and set the limits; see `headroom`."""

    @staticmethod
    def layout(data: D) -> Hashable:
        """All that `build` takes from the data. The chart is built again when it changes."""
        return None

    @staticmethod
    def table(data: D) -> Table:
        """The data as named columns."""
        raise NotImplementedError

    def legend(self, **options: Any) -> None:
        style = self.style
        self.axes.legend(frameon=False, labelcolor=style.text, fontsize=style.size, **options)

    def headroom(self, value: float, least: float = 10) -> float:
        """A limit that holds `value`. Live it grows in doublings, so that axes seldom redraw."""
        if not self.style.live:
            return value or least
        while least < value:
            least *= 2
        return least


def save_chart[D](kind: type[Chart[D]], data: D, path: Path, title: str | None = None) -> None:
    """Write a chart as PNG, SVG or PDF, or its data as CSV, by the suffix of `path`."""
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise unknown("kind of file", suffix, SUFFIXES)
    if suffix == ".csv":
        write_csv(path, kind.table(data))
        return
    figure = Figure(kind.inches, layout="constrained")
    chart = kind(figure, PAPER, data)
    chart.show(data)
    figure.suptitle(kind.title if title is None else title, size=PAPER.size + 1)
    for artist in figure.findobj():
        artist.set_animated(False)
    with writing(path) as file:
        figure.savefig(file, format=suffix[1:], dpi=300)


def chart_export[D](kind: type[Chart[D]], data: D, name: str) -> Export:
    return Export(kind.title, name, SUFFIXES, partial(save_chart, kind, data))
