"""Inside the other players: bars for what they think of each strategy."""

import math
from itertools import groupby

import numpy as np
from numpy.typing import NDArray
from pygame import Rect

from learning.automata.match import Match
from learning.automata.player import Beliefs
from ui import theme
from ui.matrix.heat_map import label_below
from ui.shell import widgets
from ui.shell.canvas import Canvas, blend

BARS = 128
LINEAR = 32  # probabilities of more strategies than this are too small for a linear scale


def draw_beliefs(canvas: Canvas, rect: Rect, match: Match, side: int, beliefs: Beliefs) -> None:
    count = match.game.shape[side]
    lows, highs = extremes(beliefs, count, min(count, BARS))
    logarithmic = beliefs.meaning == "probability" and count > LINEAR
    note = f"{beliefs.meaning} by strategy{', log scale' * logarithmic}"
    inside = widgets.panel(canvas, rect, f"Inside {match.names[side]}", note)
    plot = Rect(inside.left + 36, inside.top + 6, inside.width - 36, inside.height - 32)
    rest, ticks = beliefs.rest, [-1, 0, 1] if lows.min() < -1e-9 else [0, 0.5, 1]
    if logarithmic:
        floor = -math.ceil(math.log10(3 * count))
        rest, highs = math.log10(max(rest, 10**floor)), np.log10(np.maximum(highs, 10.0**floor))
        ticks, base = list(range(floor, 1)), floor
        lows = highs
    else:
        base = 0
    bottom, top = ticks[0], max(ticks[-1], highs.max())

    def level(value: float) -> int:
        return round(plot.bottom - (value - bottom) / (top - bottom) * plot.height)

    for tick in ticks:
        text = (f"1e{tick}" if tick < -2 else f"{10**tick}") if logarithmic else f"{tick}"
        canvas.box(Rect(plot.left, level(tick), plot.width, 1), theme.RAISED)
        at = plot.left - 5, level(tick)
        canvas.text(text.replace("-", "−"), at, theme.MUTED, theme.SMALL, anchor="midright")
    width, bright = plot.width / len(highs), theme.SERIES[side]
    dim = blend(bright, theme.PANEL, 0.55)  # for what is no better than an untried strategy
    ends = zip(np.maximum(highs, base).tolist(), np.minimum(lows, base).tolist(), strict=True)
    spans, few = [(level(high), level(low)) for high, low in ends], count <= LINEAR
    # Neighbours of one height are drawn as one bar, unless there is room to set them apart.
    for _, (first, *alike) in groupby(range(len(spans)), None if few else spans.__getitem__):
        left, right = (int(plot.left + k * width) for k in (first, first + len(alike) + 1))
        upper, lower = spans[first]
        bar = Rect(left, upper, right - left, lower - upper + 1).inflate(-width / 4 * few, 0)
        canvas.box(bar, bright if few or upper < level(rest) else dim)
    label_below(canvas, plot, match.game, side, gap=20)
    if match.played:
        share = (match.first.latest["strategies"][side] + 0.5) / count
        at = plot.left + share * plot.width, plot.bottom + 8
        canvas.text("▲", at, theme.TEXT, theme.SMALL, anchor="center")


def extremes(
    beliefs: Beliefs, count: int, bands: int
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The lowest and the highest value in each of `bands` equal bands of the strategies."""
    band = beliefs.strategies.astype(np.int64) * bands // count
    sizes = np.diff(np.ceil(np.arange(bands + 1) * count / bands))
    has_rest = np.bincount(band, minlength=bands) < sizes
    lows, highs = (np.where(has_rest, beliefs.rest, start) for start in (np.inf, -np.inf))
    values = beliefs.values.astype(np.float64)
    np.minimum.at(lows, band, values)
    np.maximum.at(highs, band, values)
    return lows, highs
