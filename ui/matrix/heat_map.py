"""The payoff matrix as it stands, with the latest pair of choices marked."""

from collections.abc import Hashable

import pygame
from pygame import Rect

from game.matrix.games import SIDES, Game
from learning.automata.match import Match
from ui import theme
from ui.charts.chart import SCREEN
from ui.charts.heat_map import SIGNS, Payoffs, ticks
from ui.shell import widgets
from ui.shell.canvas import Canvas

TRAIL = 24  # earlier pairs that stay marked


class HeatMap:
    def __init__(self) -> None:
        self._key: Hashable = None
        self._cells = pygame.Surface((0, 0))
        self._image: pygame.Surface | None = None
        self._marks: list[tuple[float, float, str]] = []

    def look_at(self, match: Match) -> None:
        board = match.first.board
        if (key := (match, *board.offset, board.toll and match.played)) != self._key:
            payoffs = Payoffs.of(match.game, board)
            colours = payoffs.colours(SCREEN)
            self._cells = pygame.image.frombuffer(colours, colours.shape[1::-1], "RGB")
            self._key, self._marks, self._image = key, payoffs.marks(), None

    def draw(self, canvas: Canvas, rect: Rect, match: Match) -> None:
        game = match.game
        note = f"for {match.names[0]}:  + gain  − loss" if game.zero_sum else "row's, column's"
        inside = widgets.panel(canvas, rect, "Payoffs", note)
        left = 64 if game.labels[0] and game.shape[0] <= SIGNS else 34
        plot = Rect(inside.left + left, inside.top, inside.width - left, inside.height - 18)
        size = canvas.pixels(plot).size
        if self._image is None or self._image.size != size:
            self._image = pygame.transform.scale(self._cells.convert(canvas.surface), size)
        canvas.image(self._image, plot.topleft)
        canvas.frame(plot, theme.LINE, width=1)
        room = plot.width / min(game.shape[1], SIGNS)
        for x, y, text in self._marks:
            at = plot.left + x * plot.width, plot.top + y * plot.height
            canvas.text(text, at, anchor="center", width=room)
        _label_beside(canvas, plot, game, left + 2)
        label_below(canvas, plot, game, 1, gap=10)
        if match.played:
            _choices(canvas, plot, match)
        shape = zip(match.names, game.shape, SIDES, strict=True)
        canvas.tip(plot, " ".join(f"{who} picks one of {n:,} {side}s." for who, n, side in shape))


def label_below(canvas: Canvas, plot: Rect, game: Game, side: int, gap: int) -> None:
    labels = ticks(game, side)
    for share, text in labels:
        x = min(plot.left + share * plot.width, plot.right - 10)
        at, room = (x, plot.bottom + gap), plot.width / len(labels)
        canvas.text(text, at, theme.MUTED, theme.SMALL, anchor="center", width=room)


def _label_beside(canvas: Canvas, plot: Rect, game: Game, room: int) -> None:
    for share, text in ticks(game, 0):
        y = min(max(plot.top + share * plot.height, plot.top + 5), plot.bottom - 5)
        canvas.text(
            text, (plot.left - 5, y), theme.MUTED, theme.SMALL, anchor="midright", width=room
        )


def _choices(canvas: Canvas, plot: Rect, match: Match) -> None:
    rows, columns = match.game.shape

    def place(i: int, j: int) -> tuple[float, float]:
        return plot.left + (j + 0.5) / columns * plot.w, plot.top + (i + 0.5) / rows * plot.h

    x, y = place(*match.first.latest["strategies"])
    if max(rows, columns) <= SIGNS:
        cell = Rect(0, 0, plot.width / columns, plot.height / rows).move_to(center=(x, y))
        canvas.frame(cell, theme.TEXT, 4, 3)
        return
    if len(match.first.history) == match.played:  # no round has been thinned out
        for pair in match.first.history["strategies"][-TRAIL:].tolist():
            canvas.circle(place(*pair), 2, theme.TEXT)
    canvas.box(Rect(plot.left, y, plot.width, 1), theme.SERIES[0])
    canvas.box(Rect(x, plot.top, 1, plot.height), theme.SERIES[1])
    canvas.circle((x, y), 7, theme.TEXT, 2)
