"""The Evolve tab."""

from pygame import Rect

from ui.shell import widgets
from ui.shell.canvas import Canvas
from ui.shell.tab import Tab


class EvolveTab(Tab):
    def draw(self, canvas: Canvas, area: Rect) -> None:
        widgets.panel(canvas, area, "Evolve")
