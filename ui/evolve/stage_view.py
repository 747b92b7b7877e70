"""A race on its stage, the minimap under it, and what the followed team senses."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect

from game.platformer.drawing.camera import Camera
from game.platformer.drawing.minimap import minimap, on_minimap
from game.platformer.episode import Frame
from game.platformer.physics import CLEARED, ENDINGS, STALLED
from game.platformer.senses import Sensor
from learning.modular.watching import Decision, sighted
from ui import theme
from ui.evolve.race import Film, Race
from ui.shell import widgets
from ui.shell.canvas import Canvas, Point

MINIMAP = 36
INK = "#1b2033"
DIMMED = (10, 13, 26, 130)


def draw_race(
    canvas: Canvas, rect: Rect, race: Race, senses: bool = False, lit: int | None = None
) -> int | None:
    """`lit` is a sensor to point out. Returns the team that was clicked, if one was."""
    view, strip = widgets.rows(rect, 1, MINIMAP, gap=2)
    ghosts, camera = dict(race.ghosts()), race.scene.camera
    now = race.scene.draw(canvas.region(view), Film(race.attempt), race.time, ghosts.values())
    if senses or lit is not None:
        sensed = race.attempt.frame(int(race.time))
        things = sighted(race.settings, race.attempt.world, 0, sensed)
        overlay = Senses(canvas, view, camera, now, things)
        overlay.draw(race.settings.senses.sensors, race.decision, senses, lit)
    _captions(canvas, view, race)
    clicked = _minimap(canvas, strip, race)
    if ghosts and canvas.hovering(view):
        places = {i: _place(canvas, view, camera, g.x, g.y - 8) for i, g in ghosts.items()}
        nearest = min(places, key=lambda index: math.dist(places[index], canvas.pointer.position))
        if math.dist(places[nearest], canvas.pointer.position) < 40:
            canvas.circle(places[nearest], 20, theme.TEXT, 2)
            canvas.tip(view, f"Team {nearest + 1}. Click to follow it.")
            return nearest if canvas.clicked(view) else None
    return clicked


def _captions(canvas: Canvas, view: Rect, race: Race) -> None:
    inside, teams = view.inflate(-16, -16), len(race.attempts)
    widgets.pill(canvas, race.lineup.title, inside.topleft)
    done = ~race.running
    if teams > 2:
        cleared = int((done & (race.endings == CLEARED)).sum())
        tally = f"{teams - done.sum()} running   ⚑ {cleared}   ✕ {done.sum() - cleared}"
        place = widgets.pill(
            canvas, tally + "   ▸▸" * race.hurried, inside.topright, anchor="topright"
        )
        canvas.tip(place, "Teams running, cleared and out. ▸▸ hurries the stragglers along.")
    elif done[race.followed]:
        ending = ENDINGS[race.attempt.status].capitalize()
        widgets.pill(canvas, ending, inside.topright, anchor="topright")


def _minimap(canvas: Canvas, strip: Rect, race: Race) -> int | None:
    """Dots run, crosses mark deaths and rings mark stalls."""
    stage, poses, running = race.stage, race.poses(), race.running
    canvas.image(minimap(stage, canvas.pixels(strip).size), strip.topleft)
    room = strip.inflate(0, -10)
    places = [on_minimap(stage, room, x, y - 8) for x, y in poses[["x", "y"]].tolist()]
    with canvas.clipped(strip):
        for place, status in set(
            zip(places, np.where(running, 0, race.endings).tolist(), strict=True)
        ):
            if status in (0, CLEARED):
                canvas.circle(place, 2, INK)
            elif status == STALLED:
                canvas.circle(place, 4, INK, 1)
            else:
                canvas.text("✖", place, "#b3122e", anchor="center")
        canvas.circle(places[race.followed], 6, INK)
        canvas.circle(places[race.followed], 4, theme.TEXT)
    canvas.tip(strip, "The whole stage: ● running, ✖ died, ○ stalled. Click to follow a team.")
    if not canvas.clicked(strip):
        return None
    return min(range(len(places)), key=lambda i: math.dist(places[i], canvas.pointer.position))


def _place(canvas: Canvas, view: Rect, camera: Camera, x: float, y: float) -> Point:
    return canvas.from_region(view, camera.to_screen(x, y))


class Senses:
    """Lines from the hero to the `things` that its masks let it see. The rest is dimmed."""

    def __init__(
        self, canvas: Canvas, view: Rect, camera: Camera, hero: Frame, things: Mapping[str, Point]
    ) -> None:
        self.canvas, self.view = canvas, view
        self.radius = 1.1 * camera.tile / canvas.scale
        self.hero = _place(canvas, view, camera, hero.x, hero.y - 7)
        self.places = {
            name: _place(canvas, view, camera, x, y - 4) for name, (x, y) in things.items()
        } | {"hero": self.hero}

    def draw(
        self, sensors: Sequence[Sensor], decision: Decision, masks: bool, lit: int | None
    ) -> None:
        watchers: dict[str, list[int]] = {}
        for slot, module in enumerate(decision.modules if masks else ()):
            for thing in {sensors[index].about for index in module.gene.mask} & set(self.places):
                watchers.setdefault(thing, []).append(slot)
        pointed = {sensors[lit].about} & set(self.places) if lit is not None else set()
        with self.canvas.clipped(self.view):
            self._dim([self.places[thing] for thing in {"hero", *watchers, *pointed}])
            for thing, slots in watchers.items():
                self._watch(self.places[thing], slots)
            if lit is not None:
                self._point_out(sensors[lit], decision.readings[lit])

    def _dim(self, spots: Sequence[Point]) -> None:
        canvas, view = self.canvas, self.view
        veil, hole = _veil(canvas.pixels(view).size), _hole(round(2 * self.radius * canvas.scale))
        veil.fill(DIMMED)
        for x, y in spots:
            centre = (x - view.left) * canvas.scale, (y - view.top) * canvas.scale
            veil.blit(hole, hole.get_rect(center=centre), special_flags=pygame.BLEND_RGBA_MIN)
        canvas.image(veil, view.topleft)

    def _watch(self, place: Point, slots: Sequence[int]) -> None:
        (x, y), (hero_x, hero_y) = place, self.hero
        for order, slot in enumerate(slots):
            offset = order - (len(slots) - 1) / 2
            if place is not self.hero:
                ends = [(hero_x, hero_y + 5 * offset), (x, y + 5 * offset)]
                self.canvas.lines(ends, theme.SERIES[slot], 2.5)
                self.canvas.circle(ends[1], 4, theme.SERIES[slot])
            widgets.badge(self.canvas, (x + 18 * offset, y - self.radius), slot)

    def _point_out(self, sensor: Sensor, reading: int) -> None:
        x, y = place = self.places.get(sensor.about, self.hero)
        if sensor.about in self.places:
            self.canvas.lines([self.hero, place], theme.TEXT, 1.5)
            self.canvas.circle(place, self.radius * 0.7, theme.TEXT, 3)
        room = self.view.inflate(-240, -80)
        at = (
            min(max(x, room.left), room.right),
            min(max(y - self.radius - 26, room.top), room.bottom),
        )
        widgets.pill(
            self.canvas, f"{sensor.label}: {sensor.readings[reading]}", at, anchor="center"
        )


@lru_cache(maxsize=1)
def _veil(size: tuple[int, int]) -> pygame.Surface:
    return pygame.Surface(size, pygame.SRCALPHA)


@lru_cache(maxsize=2)
def _hole(radius: int) -> pygame.Surface:
    """Clear in the middle, fading to the veil at its rim."""
    hole = pygame.Surface((2 * radius, 2 * radius), pygame.SRCALPHA)
    hole.fill(DIMMED)
    for ring in range(radius, radius // 2, -1):
        alpha = DIMMED[3] * (2 * ring - radius - 1) // radius
        pygame.draw.circle(hole, (*DIMMED[:3], max(alpha, 0)), (radius, radius), ring)
    return hole
