"""The charts of a platformer run."""

from collections.abc import Hashable, Sequence
from weakref import WeakKeyDictionary

import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import NDArray

from learning.modular.run import State, Summary
from ui import theme
from ui.charts.chart import Chart, Style
from ui.export import Table

_USAGE: WeakKeyDictionary[Summary, NDArray[np.float64]] = WeakKeyDictionary()


class _ByGeneration(Chart[State]):
    """Each column of the table after the first is one of `lines`."""

    margins = (42, 6, 14, 22)

    def plot(self, *labels: str) -> None:
        style = self.style
        colours = (theme.ACCENT, theme.TEXT) if style.live else style.series
        self.lines = [
            self.axes.plot([], [], dash, color=colour, label=label, lw=1.8, animated=True)[0]
            for label, colour, dash in zip(labels, colours, ("--", "-"), strict=False)
        ]
        if not style.live:  # the window's panel has it in its title
            self.axes.set_xlabel("Generation")
        self.axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
        self.axes.grid(axis="y", color=style.grid)

    def show(self, data: State) -> None:
        generations, *columns = self.table(data).values()
        for line, column in zip(self.lines, columns, strict=True):
            line.set_data(np.array(generations), np.array(column))
            line.set_marker("o" if data.generation == 1 else "")
        end = max(data.settings.generations, data.generation)
        self.axes.set_xlim(0, min(self.headroom(data.generation, 20), end))


class ClearRate(_ByGeneration):
    """The paper's Figure 3."""

    title = "Clear rate by generation"

    def build(self, data: State) -> None:
        stages = "its stage files" if data.arena.files else "validation stages"
        self.plot("Population, while training", f"Champion, on {stages}")
        self.axes.set(ylim=(-0.02, 1.03), yticks=(0, 0.25, 0.5, 0.75, 1))
        self.axes.yaxis.set_major_formatter(PercentFormatter(1))
        if not self.style.live:
            self.axes.set_ylabel("Clear rate")
        self.legend(loc=_free_place(data), borderaxespad=1)

    @staticmethod
    def layout(data: State) -> Hashable:
        return bool(data.arena.files), _free_place(data)

    @staticmethod
    def table(data: State) -> Table:
        return {
            "generation": range(1, data.generation + 1),
            "population_clear_rate": [row.training.clear_rate for row in data.history],
            "champion_clear_rate": [row.champion.score.clear_rate for row in data.history],
        }


def _free_place(state: State) -> str:
    """The third of the chart's right half that the clear rates enter least."""
    late = state.history[min(state.settings.generations, max(state.generation, 20)) // 2 :]
    rates = [score.clear_rate for row in late for score in (row.training, row.champion.score)]
    counts = np.histogram(rates, 3, (0, 1))[0]
    return ("lower right", "center right", "upper right")[counts.argmin()]


class ModuleCount(_ByGeneration):
    title = "Modules in a team"
    margins = (22, 6, 14, 22)

    def build(self, data: State) -> None:
        self.plot("Population, on average", "Champion")
        self.axes.set(ylim=(0, len(theme.LETTERS) + 0.2))
        if not self.style.live:  # in the window it shares the legend of the chart beside it
            self.axes.set_ylabel("Modules")
            self.legend(loc="best")

    @staticmethod
    def table(data: State) -> Table:
        return {
            "generation": range(1, data.generation + 1),
            "mean_modules": [sum(map(len, row.genes)) / len(row.genes) for row in data.history],
            "champion_modules": [len(row.champion.team.modules) for row in data.history],
        }


class SensorUse(Chart[State]):
    title = "Share of the population that uses each sensor"
    inches = (6.0, 5.0)

    def build(self, data: State) -> None:
        labels = [sensor.label for sensor in data.settings.senses.sensors]
        shares = usage(data.history, len(labels))
        extent = (0.5, data.generation + 0.5, len(labels), 0)
        picture = usage_picture(shares, self.style).swapaxes(0, 1)
        self.axes.imshow(picture, aspect="auto", extent=extent, interpolation="nearest")
        self.axes.set_yticks(np.arange(len(labels)) + 0.4, labels)
        self.axes.set_xlabel("Generation (white: no team; full colour: every team)")
        self.axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        for letter, colour in zip(
            theme.LETTERS[: shares.shape[1]], self.style.series, strict=False
        ):
            self.axes.plot([], [], color=colour, lw=5, label=f"Module {letter}")
        self.legend(loc="upper left", bbox_to_anchor=(1, 1), title="From the top")

    @staticmethod
    def table(data: State) -> Table:
        names = data.settings.senses.names
        shares = usage(data.history, len(names))
        return {"generation": range(1, data.generation + 1)} | {
            f"{theme.LETTERS[slot]}_{name}": shares[:, slot, sensor].tolist()
            for slot in range(shares.shape[1])
            for sensor, name in enumerate(names)
        }


def usage(history: Sequence[Summary], sensors: int) -> NDArray[np.float64]:
    """The share of teams that use a sensor, by [generation, module, sensor]."""
    for row in history:
        if row not in _USAGE:
            _USAGE[row] = row.usage(sensors)
    rows = [_USAGE[row] for row in history]
    shares = np.zeros((len(rows), max(map(len, rows)), sensors))
    for generation, used in enumerate(rows):
        shares[generation, : len(used)] = used
    return shares


def usage_picture(shares: NDArray[np.float64], style: Style) -> NDArray[np.uint8]:
    """RGB by [generation, stripe]. Each sensor has a stripe for each module, then a gap."""
    generations, modules, _ = shares.shape
    paper = np.array(to_rgb(style.background))
    inks = np.array([*map(to_rgb, style.series[:modules]), paper])
    strength = np.pad(shares, ((0, 0), (0, 1), (0, 0))).swapaxes(1, 2)[..., None]
    picture = 255 * (paper + strength * (inks - paper))
    return np.asarray(picture.round().reshape(generations, -1, 3), np.uint8)
