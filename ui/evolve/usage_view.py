"""How much of the population uses each sensor, generation by generation, beside the masks."""

import numpy as np
import pygame
from pygame import Rect

from learning.modular.run import State
from ui import theme
from ui.charts.chart import SCREEN
from ui.charts.evolution import usage, usage_picture
from ui.evolve.mask_view import HEAD
from ui.shell.canvas import Canvas

MOST_COLUMNS = 200


class UsageView:
    def __init__(self) -> None:
        self._drawn: tuple[State, tuple[int, int]] | None = None
        self._image = pygame.Surface((0, 0))

    def draw(self, canvas: Canvas, rect: Rect, state: State, marked: int, lit: int | None) -> None:
        title = "Use by generation" if rect.width > 96 else "Use"
        at = rect.left, rect.top - HEAD / 2
        canvas.text(title, at, theme.MUTED, theme.SMALL, width=rect.width + 8)
        if not state.history:
            return
        sensors, count = state.settings.senses.sensors, state.generation
        size = canvas.pixels(rect).size
        if self._drawn != (state, size):
            sample = np.linspace(0, count - 1, min(count, MOST_COLUMNS)).round().astype(int)
            shares = usage([state.history[index] for index in sample], len(sensors))
            picture = pygame.surfarray.make_surface(usage_picture(shares, SCREEN))
            picture.set_colorkey(SCREEN.background)
            self._drawn, self._image = (state, size), pygame.transform.scale(picture, size)
        gap = rect.height / len(sensors) / 8  # centres the stripes, which end in a gap
        canvas.image(self._image, (rect.left, rect.top + gap))
        if marked:
            x = rect.left + rect.width * (marked - 0.5) / count
            canvas.box(Rect(x, rect.top, 1, rect.height), theme.TEXT)
            canvas.polygon(
                [(x - 3, rect.top - 5), (x + 4, rect.top - 5), (x, rect.top)], theme.TEXT
            )
        if lit is not None and canvas.hovering(rect):
            row = state.history[int((canvas.pointer.position[0] - rect.left) / rect.width * count)]
            used = usage([row], len(sensors))[0, :, lit]
            parts = ", ".join(f"{theme.LETTERS[slot]} {part:.0%}" for slot, part in enumerate(used))
            canvas.tip(rect, f"{sensors[lit].label} in generation {row.number}, by module: {parts}")
