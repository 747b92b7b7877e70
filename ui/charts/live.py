"""A chart in the window. A full redraw costs more than a frame, so most frames only blit."""

from collections.abc import Hashable
from typing import Any

import pygame
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from pygame import Rect

from ui.charts.chart import SCREEN, Chart
from ui.shell.canvas import Canvas, Point


class LiveChart[D]:
    """Redrawn when it is given another data object, so pass the same one while nothing changes."""

    def __init__(self, kind: type[Chart[D]]) -> None:
        self.kind = kind
        self.plot = Rect()  # the part inside the axes
        self._agg: Any = FigureCanvasAgg(Figure())
        self._chart: Chart[D] | None = None
        self._image: pygame.Surface | None = None
        self._data: D | None = None
        self._layout: Hashable = None
        self._size: Hashable = None
        self._limits = (0.0, 1.0, 0.0, 1.0)
        self._backdrop: object = None
        self._moving: list[Artist] = []

    def draw(self, canvas: Canvas, rect: Rect, data: D) -> None:
        left, top, right, bottom = self.kind.margins
        self.plot = Rect(rect.x + left, rect.y + top, rect.w - left - right, rect.h - top - bottom)
        if min(self.plot.size) < 4:
            return
        size = canvas.pixels(rect).size, canvas.scale
        if (data is not self._data or size != self._size) and self._has_turn(canvas):
            self._render(canvas, rect, data, resized=size != self._size)
            self._data, self._size = data, size
        if self._image:
            with canvas.clipped(rect):
                canvas.image(self._image, rect.topleft)

    def place(self, x: float, y: float) -> Point:
        """Where a point of the data is on the canvas, for linear axes."""
        left, right, bottom, top = self._limits
        across, up = (x - left) / (right - left), (y - bottom) / (top - bottom)
        return self.plot.left + across * self.plot.w, self.plot.bottom - up * self.plot.h

    def value(self, point: Point) -> Point:
        """The inverse of `place`."""
        left, right, bottom, top = self._limits
        across = (point[0] - self.plot.left) / self.plot.w
        up = (self.plot.bottom - point[1]) / self.plot.h
        return left + across * (right - left), bottom + up * (top - bottom)

    def _has_turn(self, canvas: Canvas) -> bool:
        """One chart is rendered a frame, the one that has waited longest."""
        waiting = canvas.charts_waiting
        if self not in waiting:
            waiting.append(self)
        if canvas.chart_drawn or waiting[0] is not self:
            canvas.unfinished = True
            return False
        waiting.pop(0)
        canvas.chart_drawn = True
        return True

    def _render(self, canvas: Canvas, rect: Rect, data: D, resized: bool) -> None:
        figure, layout = self._agg.figure, self.kind.layout(data)
        if self._chart is None or layout != self._layout:
            figure.clear()
            self._chart, self._layout, resized = self.kind(figure, SCREEN, data), layout, True
        axes = self._chart.axes
        if resized:
            figure.set_dpi(72 * canvas.scale)  # a point is then one unit of the canvas
            figure.set_size_inches(*((n + 0.01) / figure.dpi for n in canvas.pixels(rect).size))
            left, bottom = self.plot.left - rect.left, rect.bottom - self.plot.bottom
            axes.set_position(
                (left / rect.w, bottom / rect.h, self.plot.w / rect.w, self.plot.h / rect.h)
            )
        self._chart.show(data)
        limits = (*axes.get_xlim(), *axes.get_ylim())
        if resized or limits != self._limits:
            self._agg.draw()
            self._backdrop, self._limits = self._agg.copy_from_bbox(figure.bbox), limits
            self._moving = sorted(filter(Artist.get_animated, axes.get_children()), key=_depth)
        self._agg.restore_region(self._backdrop)
        for artist in self._moving:
            axes.draw_artist(artist)
        pixels = self._agg.buffer_rgba()
        image = pygame.image.frombuffer(pixels, pixels.shape[1::-1], "RGBX")
        self._image = image.convert(canvas.surface)


def _depth(artist: Artist) -> float:
    return artist.zorder
