"""Sprites, rendered from the drawings in assets/art at the size at which they are shown."""

from copy import deepcopy
from functools import cache, lru_cache
from io import BytesIO
from typing import NamedTuple
from xml.etree import ElementTree

import pygame

from assets import FOLDER
from game.platformer.stage import TILE

type Colour = tuple[int, int, int]

OPACITIES = 16  # steps of a fade, so that few sprites serve it


class Picture(NamedTuple):
    """Some top-level parts of a drawing, told by their ids."""

    drawing: str
    parts: tuple[str, ...]
    pose: tuple[tuple[str, str], ...] = ()  # an SVG transform for each group that moves
    transform: str = ""  # of the whole


class Sprite(NamedTuple):
    image: pygame.Surface
    left: int  # of the image, from the drawing's origin
    top: int

    def draw(self, surface: pygame.Surface, x: int, y: int) -> None:
        surface.blit(self.image, (x + self.left, y + self.top))


def sprite(picture: Picture, tile: int, tint: Colour | None = None, opacity: float = 1) -> Sprite:
    """A picture at `tile` pixels a tile. With a tint it is all in shades of that colour."""
    alpha = 255 * round(OPACITIES * min(max(opacity, 0), 1)) // OPACITIES
    return _finished(picture, tile, tint, alpha)


@lru_cache(maxsize=1024)
def _finished(picture: Picture, tile: int, tint: Colour | None, alpha: int) -> Sprite:
    image, left, top = _rendered(picture, tile)
    image = pygame.transform.grayscale(image) if tint else image.copy()
    if tint:
        image.fill((75, 75, 75), special_flags=pygame.BLEND_RGB_ADD)
    image.fill((*(tint or (255, 255, 255)), alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return packed(Sprite(image, left, top))


def packed(loose: Sprite) -> Sprite:
    """Run-length coding lets SDL skip clear pixels and copy opaque ones, and blend only edges."""
    loose.image.set_alpha(255, pygame.RLEACCEL)
    return loose


def render(picture: Picture, tile: int) -> Sprite:
    """A new sprite, cropped to what it shows."""
    source = _drawing(picture.drawing)
    svg = ElementTree.Element("svg", source.attrib)
    whole = ElementTree.SubElement(svg, "g", transform=picture.transform)
    whole.extend(deepcopy(part) for part in source if part.get("id") in (None, *picture.parts))
    for name, transform in picture.pose:
        for group in whole.iterfind(f".//*[@id='{name}']"):
            group.set("transform", transform)
    left, top, width, height = (int(n) * tile // TILE for n in source.attrib["viewBox"].split())
    canvas = pygame.image.load_sized_svg(BytesIO(ElementTree.tostring(svg)), (width, height))
    box = canvas.get_bounding_rect()
    image = canvas.subsurface(box).convert(pygame.Surface((1, 1), pygame.SRCALPHA))
    return Sprite(image, left + box.left, top + box.top)


_rendered = lru_cache(maxsize=512)(render)


@cache
def _drawing(name: str) -> ElementTree.Element:
    root = ElementTree.parse(FOLDER / "art" / f"{name}.svg").getroot()
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]  # SDL's reader knows no namespaces
    return root
