"""Which part of a stage is shown, and where a point of the world lies on the surface."""

import math

import pygame

from game.platformer.stage import TILE, Stage

ROWS_SHOWN, LEAST_COLUMNS = 14, 20
HERO_AT = 0.42  # of the width
HEADROOM = 2.5 * TILE
SCROLL = 6 * TILE  # a camera that must rise further than this centres the hero instead
EASE = 0.35  # the rate, a frame, at which the camera closes on its target


class Camera:
    def __init__(self, stage: Stage, rows: int = ROWS_SHOWN) -> None:
        self.stage, self.rows = stage, rows
        self.size = (1, 1)  # of the surface
        self.tile = TILE  # pixels of the surface a tile; whole, so that tiles meet without seams
        self.left = self.top = 0.0  # in the world

    @property
    def scale(self) -> float:
        """Pixels of the surface to one of the world."""
        return self.tile / TILE

    @property
    def view(self) -> pygame.FRect:
        """What is shown of the world."""
        width, height = self.size
        return pygame.FRect(self.left, self.top, width / self.scale, height / self.scale)

    @property
    def lowest_top(self) -> float:
        """`top` when the stage's last row lies on the surface's lower edge."""
        return TILE * self.stage.rows - self.size[1] / self.scale

    def fit(self, size: tuple[int, int]) -> None:
        if size != self.size:
            raised = self.lowest_top - self.top
            self.size = size
            self.tile = max(min(size[1] // self.rows, size[0] // LEAST_COLUMNS), 2)
            self.move_to(self.left, self.lowest_top - raised)

    def move_to(self, left: float, top: float) -> None:
        """As near as the stage allows. There is a little room beyond each end."""
        self.left = max(min(left, TILE * (self.stage.columns + 3) - self.view.width), -TILE)
        self.top = min(max(top, -5 * TILE), self.lowest_top)

    def follow(self, x: float, y: float, frames: float = math.inf) -> None:
        """Glide for some frames towards a view of this point, with the ground in it if it fits."""
        view = self.view
        left = x - HERO_AT * view.width
        ground_fits = y - HEADROOM > self.lowest_top - SCROLL
        top = min(y - HEADROOM, self.lowest_top) if ground_fits else y - view.height / 2
        lag = math.exp(-EASE * frames)
        self.move_to(left + (self.left - left) * lag, top + (self.top - top) * lag)

    def to_screen(self, x: float, y: float) -> tuple[int, int]:
        scale = self.scale
        return (
            round(x * scale) - round(self.left * scale),
            round(y * scale) - round(self.top * scale),
        )

    def to_world(self, x: float, y: float) -> tuple[float, float]:
        return self.left + x / self.scale, self.top + y / self.scale

    def cell_rect(self, column: int, row: int) -> pygame.Rect:
        return pygame.Rect(self.to_screen(TILE * column, TILE * row), (self.tile, self.tile))
