"""The editor's screen: tools, the stage to paint on, and the solver's verdict."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pygame
from pygame import Rect

from game.platformer.drawing.camera import ROWS_SHOWN
from game.platformer.drawing.effects import Placed
from game.platformer.drawing.minimap import minimap, on_minimap
from game.platformer.drawing.scene import Scene
from game.platformer.physics import cell
from game.platformer.stage import SPIKED, TILE, WALKERS, Stage
from game.platformer.stage_file import AIR
from ui.names import shortened
from ui.play.draft import Cell, Draft
from ui.play.route import Solved, draw_route, draw_verdict, solved_for
from ui.play.tools import PRICKLY, STANDING, WALKING, Toolbox
from ui.shell import widgets
from ui.shell.actions import Action
from ui.shell.canvas import Canvas, Point
from ui.shell.latest import Latest
from ui.shell.window import Window

MOST_ROWS_SHOWN = 20
SCROLL_SPEED = 40 * TILE  # pixels a second
SCROLL_KEYS = {
    pygame.KSCAN_LEFT: (-1, 0), pygame.KSCAN_RIGHT: (1, 0),
    pygame.KSCAN_UP: (0, -1), pygame.KSCAN_DOWN: (0, 1),
}  # fmt: skip
HELP = (("← → ↑ ↓ Wheel", "Scroll"), ("Right button", "Erase"))


class Editor:
    def __init__(self, window: Window, draft: Draft, changed: Callable[[], object]) -> None:
        self.window, self.draft, self._changed = window, draft, changed
        self.name = draft.stage.name
        self.toolbox = Toolbox()
        self.scene = Scene(draft.stage)
        self.view = Rect()  # where the stage is on the canvas
        self._settled = draft.stage  # the last that `changed` was called for
        self._solved: Solved | None = None
        self._solving = Latest(window, partial(setattr, self, "_solved"))
        self._brush: int | None = None  # the character that a held button paints
        self._last_cell: Cell | None = None  # of the stroke that is under way
        self._focus: Point | None = TILE * draft.stage.start[0], TILE * draft.stage.start[1]
        self.actions = [
            Action("Undo", "ctrl+z", partial(draft.travel, -1), button=True, repeats=True),
            Action(
                "Redo", "ctrl+y ctrl+shift+z", partial(draft.travel, 1), button=True, repeats=True
            ),
            Action("Shorter", "[", partial(self._resize, -10, 0), "Cut 10 columns", button=True),
            Action("Longer", "]", partial(self._resize, 10, 0), "Add 10 columns", button=True),
            Action("Lower", "pagedown", partial(self._resize, 0, -2), "Cut 2 rows", button=True),
            Action("Taller", "pageup", partial(self._resize, 0, 2), "Add 2 rows", button=True),
        ]

    @property
    def stage(self) -> Stage:
        return self.draft.stage

    @property
    def solved(self) -> Solved | None:
        """The solver's work on the stage as it now is."""
        return self._solved if self._solved and self._solved.stage is self.stage else None

    @property
    def moving(self) -> bool:
        return not self.window.held.isdisjoint(SCROLL_KEYS)

    def look_at(self, x: float, y: float) -> None:
        self._focus = x, y

    def _resize(self, columns: int, rows: int) -> None:
        self.draft.resize(columns, rows)
        self.draft.commit()
        self.window.say(f"{self.stage.columns:,} by {self.stage.rows} tiles")

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self._brush = AIR
            self._paint(self.window.display.point(event.pos))
        elif event.type == pygame.MOUSEMOTION:
            self._paint(self.window.display.point(event.pos))
        elif event.type in (pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            self.lift()

    def lift(self) -> None:
        """End the stroke."""
        self._brush = self._last_cell = None
        self.draft.commit()

    def update(self, seconds: float) -> None:
        for key in self.window.held.intersection(SCROLL_KEYS):
            self._scroll(*(SCROLL_SPEED * seconds * way for way in SCROLL_KEYS[key]))
        if self.window.dialogs:
            self.lift()
        if self._brush:
            return
        if self._settled is not self.stage:
            self._settled = self.stage
            self._changed()
        if not (self.solved or self._solving.busy or self._solving.failed):
            self._solving.request(partial(solved_for, self.stage))

    def _scroll(self, right: float, down: float) -> None:
        camera = self.scene.camera
        camera.move_to(camera.left + right, camera.top + down)

    def _cell_at(self, point: Point) -> Cell | None:
        stage, scale = self.stage, self.window.canvas.scale
        x, y = self.scene.camera.to_world(
            (point[0] - self.view.x) * scale, (point[1] - self.view.y) * scale
        )
        column, row = cell(x), cell(y)
        inside = 0 <= column < stage.columns and 0 <= row < stage.rows
        return (column, row) if inside and self.view.collidepoint(point) else None

    def _paint(self, point: Point) -> None:
        if self._brush and (place := self._cell_at(point)) and place != self._last_cell:
            start, self._last_cell = self._last_cell or place, place
            with self.window.reporting():
                self.draft.paint(self._brush, start, place)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        tools, self.view, foot = widgets.rows(area, 40, 1, 44)
        self.toolbox.draw(canvas, tools)
        if canvas.clicked(self.view):
            self._brush = self.toolbox.tool.character
        self._paint(canvas.pointer.position)  # the stage may have scrolled under the mouse
        self._draw_stage(canvas)
        overview, verdict = widgets.columns(foot, 1, 380)
        self._draw_overview(canvas, overview)
        draw_verdict(canvas, verdict, self.solved)
        if self.solved and canvas.clicked(verdict):
            self.look_at(self.solved.verdict.route.x, self.solved.verdict.route.y)

    def _draw_stage(self, canvas: Canvas) -> None:
        scene, stage, surface = self.scene, self.stage, canvas.region(self.view)
        camera = scene.camera
        camera.top += TILE * (stage.rows - camera.stage.rows)  # rows come and go at the top
        camera.stage, camera.rows = stage, min(max(stage.rows, ROWS_SHOWN), MOST_ROWS_SHOWN)
        camera.fit(surface.size)
        if self._focus:
            camera.follow(*self._focus)
            self._focus = None
        self._scroll(-3 * TILE * canvas.scrolled(self.view), 0)

        scene.draw_stage(surface, 0)
        self._draw_grid(surface)
        scene.place(surface, self._figures())
        if self.solved:
            draw_route(canvas, self.view, camera, self.solved)
        if place := self._cell_at(canvas.pointer.position):
            pygame.draw.rect(surface, "white", camera.cell_rect(*place), round(2 * canvas.scale), 3)
            where = f"column {place[0] + 1}, row {place[1] + 1}"
            widgets.pill(canvas, where, (self.view.right - 8, self.view.top + 8), anchor="topright")
        name = shortened(self.name, 60) + " • unsaved" * self.draft.unsaved
        widgets.pill(canvas, name, (self.view.left + 8, self.view.top + 8))

    def _draw_grid(self, surface: pygame.Surface) -> None:
        """Lines between the cells, and shade where there are none."""
        camera, stage = self.scene.camera, self.stage
        x, y = camera.to_screen(0, 0)
        right = x + camera.tile * stage.columns
        lines = [
            (at, 0, 1, surface.height) for at in range(x % camera.tile, surface.width, camera.tile)
        ]
        lines += [
            (0, at, surface.width, 1) for at in range(y % camera.tile, surface.height, camera.tile)
        ]
        for line in lines:
            surface.fill((240, 240, 240), line, pygame.BLEND_RGB_MULT)
        outside = (
            (0, 0, max(x, 0), surface.height),
            (x, 0, right - x, max(y, 0)),
            (right, 0, surface.width, surface.height),
        )
        for rect in outside:
            surface.fill((120, 120, 140), surface.get_rect().clip(rect), pygame.BLEND_RGB_MULT)

    def _figures(self) -> list[Placed]:
        stage, view = self.stage, self.scene.camera.view
        first = max(cell(view.left) - 1, 0)
        shown = stage.cells[first : cell(view.right) + 2]
        places = [(STANDING, *stage.start)]
        for enemy, characters in ((WALKING, WALKERS), (PRICKLY, SPIKED)):
            found = np.argwhere(np.isin(shown, list(characters))).tolist()
            places += [(enemy, first + column, row) for column, row in found]
        return [
            Placed(picture, TILE * column + 8, TILE * row + 15) for picture, column, row in places
        ]

    def _draw_overview(self, canvas: Canvas, rect: Rect) -> None:
        stage, camera = self.stage, self.scene.camera
        canvas.image(minimap(stage, canvas.pixels(rect).size), rect.topleft)
        view = camera.view
        corner = on_minimap(stage, rect, *view.topleft)
        right, bottom = on_minimap(stage, rect, *view.bottomright)
        canvas.frame(Rect(corner, (right - corner[0] + 1, bottom - corner[1] + 1)), "#3d3a73", 2)
        canvas.tip(rect, "Drag to move along the stage")
        if held := canvas.dragged(rect):
            x = TILE * stage.columns * (held[0] - rect.left) / rect.width
            y = TILE * stage.rows * (held[1] - rect.top) / rect.height
            camera.move_to(x - view.width / 2, y - view.height / 2)
            canvas.unfinished = True
