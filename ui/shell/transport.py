"""Pause, step, restart, speed and the visualisation switch: the same on every tab that runs."""

import math
from collections.abc import Callable

from pygame import Rect

from ui import theme
from ui.shell import widgets
from ui.shell.actions import Action
from ui.shell.canvas import Canvas

SPEEDS = {"¼×": 0.25, "½×": 0.5, "1×": 1, "2×": 2, "4×": 4, "8×": 8, "16×": 16, "max": math.inf}
WIDTH = 400


class Transport:
    """A tab reads `paused`, `speed` and `visual` each frame. Stepping pauses first."""

    def __init__(self, step: Callable[[], object], restart: Callable[[], object]) -> None:
        self.paused = False
        self.visual = True
        self.notch = list(SPEEDS).index("1×")
        self._step = step
        self.actions = [
            Action("Pause or go on", "space", self.toggle_pause),
            Action("Single step", ".", self.step, repeats=True),
            Action("Restart", "r", restart),
            Action("Slower", "-", lambda: self.shift(-1)),
            Action("Faster", "+ =", lambda: self.shift(1)),
            Action(
                "Visualisation",
                "v",
                self.toggle_visual,
                "Switch the animation off to run at full speed. The figures keep updating.",
                on=lambda: self.visual,
            ),
        ]

    @property
    def speed(self) -> float:
        """Times real time; infinite when flat out, or with the visualisation off."""
        return list(SPEEDS.values())[self.notch] if self.visual else math.inf

    @property
    def flat_out(self) -> bool:
        return self.speed == math.inf

    def toggle_pause(self) -> None:
        self.paused = not self.paused

    def toggle_visual(self) -> None:
        self.visual = not self.visual

    def step(self) -> None:
        self.paused = True
        self._step()

    def shift(self, notches: int) -> None:
        self.notch = min(max(self.notch + notches, 0), len(SPEEDS) - 1)

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        pause, step, restart, _, _, visual = self.actions
        places = widgets.columns(rect, 40, 32, 32, 6, 1, 48, 104, gap=4)
        widgets.action_button(canvas, places[0], pause, "▶" if self.paused else "❚❚")
        widgets.action_button(canvas, places[1], step, "▸❙")
        widgets.action_button(canvas, places[2], restart, "↺")
        self.notch = widgets.slider(canvas, places[4].inflate(-8, 0), self.notch, len(SPEEDS))
        canvas.tip(places[4], "Speed, from a quarter of real time to flat out  [−] [+]")
        label = list(SPEEDS)[self.notch if self.visual else -1]
        canvas.text(label, places[5].center, theme.MUTED, anchor="center")
        widgets.action_button(canvas, places[6], visual)
