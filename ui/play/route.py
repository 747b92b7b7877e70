"""The solver in the editor: its verdict on a stage, and its route drawn over it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pygame import Rect

from game.platformer.drawing.camera import Camera
from game.platformer.episode import replay
from game.platformer.solver.verdict import Verdict, solve
from game.platformer.stage import TILE, Stage
from game.platformer.world import pack
from ui import theme
from ui.shell import widgets
from ui.shell.canvas import Canvas

MARKS = {True: ("✓", theme.GOOD), False: ("✕", theme.BAD), None: ("?", theme.TEXT)}


class Solved(NamedTuple):
    stage: Stage
    verdict: Verdict
    trail: NDArray[np.void]  # the route's poses


def solved_for(stage: Stage) -> Solved:
    verdict = solve(stage)
    return Solved(stage, verdict, replay(pack([stage]), np.array(verdict.route.buttons, np.uint8)))


def draw_route(canvas: Canvas, view: Rect, camera: Camera, solved: Solved) -> None:
    trail, route = solved.trail, solved.verdict.route
    shown = trail[(camera.view.left < trail["x"]) & (trail["x"] < camera.view.right)]
    with canvas.clipped(view):
        for x, y in shown[["x", "y"]].tolist():
            place = canvas.from_region(view, camera.to_screen(x, y - 6))
            canvas.circle(place, 3, theme.PANEL)
            canvas.circle(place, 2, theme.TEXT)
        if not route.cleared:
            above = canvas.from_region(view, camera.to_screen(route.x, route.y - TILE))
            widgets.pill(canvas, "✕ furthest", above, theme.BAD, anchor="midbottom")


def draw_verdict(canvas: Canvas, rect: Rect, solved: Solved | None) -> None:
    canvas.box(rect, theme.PANEL, theme.RADIUS)
    text, colour = "The solver is searching…", theme.MUTED
    if solved:
        mark, colour = MARKS[solved.verdict.clearable]
        text = f"{mark} {solved.verdict}"
        canvas.tip(rect, "The dots show the solver's route. Click to see where it ends.")
    canvas.text(text, rect.center, colour, anchor="center", width=rect.width - 16)
