"""The distance: a sky, and layers that slide by more slowly the further off they are."""

from functools import lru_cache

import pygame

from game.platformer.drawing.art import Picture, Sprite, packed, render
from game.platformer.drawing.camera import Camera
from game.platformer.stage import TILE

ZENITH, HORIZON = pygame.Color("#58aef0"), pygame.Color("#eaf7f4")
LAYERS = {"clouds": 0.06, "mountains": 0.1, "hills": 0.22, "woods": 0.42}  # share of the motion
PERIOD, HEIGHT = 40, 14  # of a layer, in tiles
WIND = 0.08  # pixels a frame


def draw_sky(surface: pygame.Surface, camera: Camera, time: float) -> None:
    width, height = camera.size
    tile = 4 * max(round(height / (4 * HEIGHT)), 1)  # in steps, so that resizing seldom repaints
    sky, layers = _painted(width, height, tile)
    surface.blit(sky)
    risen = min(camera.lowest_top - camera.top, 10 * TILE)
    for (name, share), layer in zip(LAYERS.items(), layers, strict=True):
        travelled = share * camera.left + (WIND * time if name == "clouds" else 0)
        first = -(round(travelled * camera.scale) % (PERIOD * tile))
        for x in range(first, width, PERIOD * tile):
            layer.draw(surface, x, height + round(share * risen * camera.scale))


@lru_cache(maxsize=3)
def _painted(width: int, height: int, tile: int) -> tuple[pygame.Surface, list[Sprite]]:
    shades = pygame.Surface((1, height))
    for y in range(height):
        shades.set_at((0, y), ZENITH.lerp(HORIZON, min(1.45 * y / height, 1)))
    sky = pygame.transform.scale(shades, (width, height))
    sun, *layers = _layers(tile)
    sun.draw(sky, width // 2, height)
    return sky, layers


@lru_cache(maxsize=3)
def _layers(tile: int) -> list[Sprite]:
    return [packed(render(Picture("sky", (name,)), tile)) for name in ("sun", *LAYERS)]
