"""A chart in the window. Drawing one can cost ten frames, so a thread of its own does it."""

from collections.abc import Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple

import pygame
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from pygame import Rect

from ui.charts.chart import SCREEN, Chart
from ui.shell.canvas import Canvas, Point

_STUDIO = ThreadPoolExecutor(1, "charts")


class Picture(NamedTuple):
    image: pygame.Surface
    limits: tuple[float, ...]  # left, right, bottom, top


class LiveChart[D]:
    """Redrawn when it is given another data object, so pass the same one while nothing changes.

    The last picture stays until the next is ready.
    """

    def __init__(self, kind: type[Chart[D]]) -> None:
        self.kind = kind
        self.plot = Rect()  # the part inside the axes
        self._painter = Painter(kind)
        self._picture = Picture(pygame.Surface((0, 0)), (0, 1, 0, 1))
        self._next: Future[Picture] | None = None
        self._data: D | None = None
        self._size: Hashable = None

    def draw(self, canvas: Canvas, rect: Rect, data: D) -> None:
        left, top, right, bottom = self.kind.margins
        self.plot = Rect(rect.x + left, rect.y + top, rect.w - left - right, rect.h - top - bottom)
        if min(self.plot.size) < 4:
            return
        self._collect(canvas)
        size = canvas.pixels(rect).size, canvas.scale
        if not self._next and (data is not self._data or size != self._size):
            self._data, self._size = data, size
            self._next = _STUDIO.submit(self._painter.paint, data, *size)
            self._collect(canvas)
        canvas.unfinished |= self._next is not None
        with canvas.clipped(rect):
            canvas.image(self._picture.image, rect.topleft)

    def _collect(self, canvas: Canvas) -> None:
        if (future := self._next) and (future.done() or canvas.patient):
            self._next = None
            image, limits = future.result()
            self._picture = Picture(image.convert(canvas.surface), limits)

    def place(self, x: float, y: float) -> Point:
        """Where a point of the data is on the canvas, for linear axes."""
        left, right, bottom, top = self._picture.limits
        across, up = (x - left) / (right - left), (y - bottom) / (top - bottom)
        return self.plot.left + across * self.plot.w, self.plot.bottom - up * self.plot.h

    def value(self, point: Point) -> Point:
        """The inverse of `place`."""
        left, right, bottom, top = self._picture.limits
        across = (point[0] - self.plot.left) / self.plot.w
        up = (self.plot.bottom - point[1]) / self.plot.h
        return left + across * (right - left), bottom + up * (top - bottom)


class Painter[D]:
    """Keeps a chart's axes as a backdrop, and draws over it only the artists that move."""

    def __init__(self, kind: type[Chart[D]]) -> None:
        self.kind = kind
        self._agg: Any = None
        self._built: Hashable = None
        self._drawn: Hashable = None

    def paint(self, data: D, size: tuple[int, int], scale: float) -> Picture:
        layout = (self.kind.layout(data),)
        if layout != self._built:
            self._agg = FigureCanvasAgg(Figure())
            self._chart = self.kind(self._agg.figure, SCREEN, data)
            self._built, self._drawn = layout, None
        self._chart.show(data)
        axes = self._chart.axes
        limits = (*axes.get_xlim(), *axes.get_ylim())
        if (size, scale, limits) != self._drawn:
            self._draw_backdrop(size, scale)
            self._drawn = size, scale, limits
        self._agg.restore_region(self._backdrop)
        for artist in sorted(filter(Artist.get_animated, axes.get_children()), key=_depth):
            axes.draw_artist(artist)
        pixels = self._agg.buffer_rgba()
        return Picture(pygame.image.frombuffer(pixels, pixels.shape[1::-1], "RGBX"), limits)

    def _draw_backdrop(self, size: tuple[int, int], scale: float) -> None:
        figure = self._agg.figure
        figure.set_dpi(72 * scale)  # a point is then one unit of the canvas
        figure.set_size_inches(*((n + 0.01) / figure.dpi for n in size))
        left, top, right, bottom = self.kind.margins
        width, height = size[0] / scale, size[1] / scale
        across, up = 1 - (left + right) / width, 1 - (top + bottom) / height
        self._chart.axes.set_position((left / width, bottom / height, across, up))
        self._agg.draw()
        self._backdrop = self._agg.copy_from_bbox(figure.bbox)


def _depth(artist: Artist) -> float:
    return artist.zorder
