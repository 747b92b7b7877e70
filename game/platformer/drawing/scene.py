"""A stage with all that moves on it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import pygame

from game.platformer.drawing import effects, figures
from game.platformer.drawing.art import Colour, sprite
from game.platformer.drawing.camera import ROWS_SHOWN, Camera
from game.platformer.drawing.effects import Placed, effect
from game.platformer.drawing.motion import frame_at
from game.platformer.drawing.sky import draw_sky
from game.platformer.drawing.tiles import FLOORS, draw_tiles, look
from game.platformer.episode import EnemyView, Frame
from game.platformer.physics import CAUGHT, CLEARED, FELL, FORGET, RUNNING, cell
from game.platformer.stage import TILE, Stage

FADE = 4 * TILE  # an enemy fades over this distance, before it leaves the game
LEAST_GLIDE = 0.4  # frames a drawing, so that the camera still moves while the game is paused


class Ghost(NamedTuple):
    """A see-through hero, at a position already interpolated."""

    x: float
    y: float
    vx: float
    vy: float
    on_ground: bool
    tint: Colour = (255, 255, 255)
    opacity: float = 0.6


class Scene:
    """Draws one stage. Its camera then maps the world to the surface, for overlays and clicks."""

    def __init__(self, stage: Stage, rows: int = ROWS_SHOWN) -> None:
        self.camera = Camera(stage, rows)
        self._time = math.inf  # of the last drawing
        self._faces_left = False

    @property
    def stage(self) -> Stage:
        return self.camera.stage

    def draw(
        self,
        surface: pygame.Surface,
        frames: Sequence[Frame],
        time: float,
        ghosts: Iterable[Ghost] = (),
        waited: float = 0,
    ) -> Frame:
        """Fill the surface, following the hero, and return the state that is shown.

        `time` is a fractional index into `frames`, which are consecutive; only the dozen around it
        are read. Past the last frame, the ending plays out. `waited` frames have passed for the
        scenery but not for the game.
        """
        now = frame_at(frames, time)
        clock = now.number + time - min(int(time), len(frames) - 1) + waited
        self.camera.fit(surface.size)
        passed = max(clock - self._time, LEAST_GLIDE) if clock >= self._time else math.inf
        self.camera.follow(now.x, now.y, passed)
        self._time = clock

        self.draw_stage(surface, clock)
        self.draw_enemies(surface, now.enemies, clock, now.x)
        self.place(surface, (_ghost(ghost, clock) for ghost in ghosts))
        self.place(surface, effects.traces(frames, time))
        self.place(surface, self._hero(now, clock, max(time - (len(frames) - 1), 0)))
        return now

    def draw_stage(self, surface: pygame.Surface, clock: float) -> None:
        """The sky, the ground and the flag, from where the camera is."""
        draw_sky(surface, self.camera, clock)
        draw_tiles(surface, self.camera)
        flag = figures.flag(int(clock / 2) % figures.STEPS)
        self.place(surface, [Placed(flag, *flag_foot(self.stage))])

    def draw_enemies(
        self, surface: pygame.Surface, enemies: Iterable[EnemyView], clock: float, hero_x: float
    ) -> None:
        view = self.camera.view.inflate(2 * TILE, 4 * TILE)
        for enemy in enemies:
            if view.collidepoint(enemy.x, enemy.y):
                self.place(surface, self._enemy(enemy, clock, hero_x))

    def place(self, surface: pygame.Surface, things: Iterable[Placed]) -> None:
        camera = self.camera
        for picture, x, y, opacity, tint in things:
            # A body at rest is one pixel above its floor.
            sprite(picture, camera.tile, tint, opacity).draw(surface, *camera.to_screen(x, y + 1))

    def _enemy(self, enemy: EnemyView, clock: float, hero_x: float) -> Iterator[Placed]:
        x, y, picture = enemy.x, enemy.y, figures.enemy(enemy)
        if enemy.vx:
            yield Placed(picture, x, y, (FORGET - TILE / 2 - abs(x - hero_x)) / FADE)
            return
        if look(self.stage, cell(x), cell(y) + 1) not in FLOORS:
            yield Placed(effect("pillow"), x, y)
        yield Placed(picture, x, y)
        risen = (clock / 36 + enemy.spawn / 3) % 1
        yield Placed(effect("snore"), x - 6 - 4 * risen, y - 16 - 8 * risen, 2 - 2 * risen)

    def _hero(self, now: Frame, clock: float, since_end: float) -> Iterator[Placed]:
        x, y = now.x, now.y
        if now.vx or now.number == 0:
            self._faces_left = now.vx < 0
        if now.status == RUNNING:
            grounded = now.on_ground or now.number < 2
            yield Placed(figures.hero(x, now.vx, now.vy, grounded, clock, self._faces_left), x, y)
        elif now.status == CAUGHT:
            tumble = figures.knocked_out(int(since_end) % 12)
            yield Placed(tumble, x - since_end, y + since_end * (0.4 * since_end - 7))
            yield from effects.stars(x, y - 8, since_end / effects.LIFE)
        elif now.status == FELL:
            yield from effects.stars(x, TILE * self.stage.rows, since_end / effects.LIFE)
        elif now.status == CLEARED:
            foot_x, foot_y = flag_foot(self.stage)
            hop = math.sin(since_end / 3.5)
            y = min(y + since_end**2 / 2, max(foot_y, y)) - 9 * max(hop, 0)
            yield Placed(figures.hero(x, 0, -5, hop <= 0, clock, False), x, y)
            yield from effects.confetti(foot_x, foot_y - 4 * TILE, since_end)
        else:
            yield Placed(figures.hero(x, 0, 0, True, clock, self._faces_left), x, y)


def flag_foot(stage: Stage) -> tuple[float, float]:
    """On the floor under the goal's marker, or else the lowest in its column, or the bottom."""
    floors = [look(stage, stage.goal, row) in FLOORS for row in range(stage.rows)]
    tops = [row for row in range(1, stage.rows) if floors[row] and not floors[row - 1]]
    marker = stage.cells[stage.goal].tobytes().rfind(b"F")
    row = next((top for top in tops if 0 <= marker <= top), max(tops, default=stage.rows))
    return TILE * stage.goal + 8, TILE * row - 1


def _ghost(ghost: Ghost, clock: float) -> Placed:
    x, y, vx, vy, on_ground, tint, opacity = ghost
    return Placed(figures.hero(x, vx, vy, on_ground, clock, vx < 0), x, y, opacity, tint)
