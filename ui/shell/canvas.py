"""Drawing and pointing in layout units, which `scale` turns into sharp pixels on any screen.

A view draws itself every frame and asks, as it goes, whether a place was clicked.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Rect, Surface

from ui import theme
from ui.shell import text as texts

type Point = tuple[float, float]

NOWHERE = (-1.0, -1.0)


@dataclass
class Pointer:
    """The mouse. `click` and `wheel` last one frame; `grip` is where a held button went down."""

    position: Point = NOWHERE
    click: Point | None = None
    grip: Point | None = None
    wheel: float = 0


class Canvas:
    def __init__(self, surface: Surface, scale: float = 1.0) -> None:
        self.surface = surface
        self.scale = scale
        self.pointer = Pointer()
        self.tooltip = ""
        self.unfinished = False  # a view wants another frame, though nothing moves
        self.patient = True  # a clip waits for its charts; the window does not

    @property
    def area(self) -> Rect:
        return Rect(0, 0, self.surface.width / self.scale, self.surface.height / self.scale)

    def pixels(self, rect: Rect) -> Rect:
        scale = self.scale
        left, top = round(rect.left * scale), round(rect.top * scale)
        return Rect(left, top, round(rect.right * scale) - left, round(rect.bottom * scale) - top)

    def region(self, rect: Rect) -> Surface:
        """The pixels under `rect`, for code that draws on a plain surface."""
        return self.surface.subsurface(self.pixels(rect).clip(self.surface.get_rect()))

    def from_region(self, rect: Rect, pixel: Point) -> Point:
        """Where a pixel of `region(rect)` is on the canvas."""
        return rect.left + pixel[0] / self.scale, rect.top + pixel[1] / self.scale

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        """Confine drawing and pointing to `rect`."""
        before = self.surface.get_clip()
        self.surface.set_clip(self.pixels(rect).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    # Shapes

    def box(self, rect: Rect, colour: str, radius: float = 0, border: str | None = None) -> None:
        """A filled rectangle with smooth corners."""
        place, corner = self.pixels(rect), round(radius * self.scale)
        if border:
            edge = round(self.scale)
            self._rounded(place, border, corner)
            place, corner = place.inflate(-2 * edge, -2 * edge), corner - edge
        self._rounded(place, colour, corner)

    def frame(self, rect: Rect, colour: str, radius: float = 0, width: float = 2) -> None:
        """The outline of a rectangle."""
        edge, corner = round(width * self.scale), round(radius * self.scale)
        pygame.draw.rect(self.surface, colour, self.pixels(rect), edge, corner)

    def veil(self, rect: Rect, opacity: float, colour: str = theme.BACKGROUND) -> None:
        """Let what is under `rect` show through a colour."""
        place = self.pixels(rect)
        self.surface.blit(_veil(place.size, colour, round(255 * opacity)), place)

    def lines(self, points: Sequence[Point], colour: str, width: float = 1) -> None:
        scaled = [(x * self.scale, y * self.scale) for x, y in points]
        thickness = max(1, round(width * self.scale))
        for start, end in pairwise(scaled):
            pygame.draw.aaline(self.surface, colour, start, end, thickness)

    def circle(self, centre: Point, radius: float, colour: str, width: float = 0) -> None:
        """A disc, or a ring if it has a `width`."""
        image = _disc(round(radius * self.scale), colour, round(width * self.scale))
        self.image(image, centre, "center")

    def polygon(self, points: Sequence[Point], colour: str) -> None:
        scaled = [(x * self.scale, y * self.scale) for x, y in points]
        pygame.draw.polygon(self.surface, colour, scaled)
        pygame.draw.aalines(self.surface, colour, True, scaled)

    def image(self, image: Surface, at: Point, anchor: str = "topleft") -> Rect:
        """Place pixels as they are. `anchor` names a point of a Rect. Returns the room taken."""
        scale = self.scale
        place = image.get_rect(**{anchor: (round(at[0] * scale), round(at[1] * scale))})
        self.surface.blit(image, place)
        return Rect(place.x / scale, place.y / scale, place.w / scale, place.h / scale)

    def _rounded(self, place: Rect, colour: str, corner: int) -> None:
        corner = max(0, min(corner, place.w // 2, place.h // 2))
        surface, clip = self.surface, self.surface.get_clip()
        surface.fill(colour, place.inflate(0, -2 * corner).clip(clip))
        if corner:
            disc = _disc(corner, colour, 0)
            for y, row in ((place.top, 0), (place.bottom - corner, corner)):
                surface.fill(colour, clip.clip(place.x + corner, y, place.w - 2 * corner, corner))
                surface.blit(disc, (place.left, y), (0, row, corner, corner))
                surface.blit(disc, (place.right - corner, y), (corner, row, corner, corner))

    # Text

    def text(
        self,
        text: str,
        at: Point,
        colour: str = theme.TEXT,
        size: int = theme.BODY,
        *,
        anchor: str = "midleft",
        face: texts.Face = "Sans",
        width: float | None = None,
    ) -> Rect:
        """One line, cut short at `width`. Returns the room taken."""
        limit = None if width is None else round(width * self.scale)
        image = texts.line(text, round(size * self.scale), face, colour, limit)
        return self.image(image, at, anchor)

    def text_width(self, text: str, size: int = theme.BODY, face: texts.Face = "Sans") -> int:
        image = texts.line(text, round(size * self.scale), face, theme.TEXT, None)
        return round(image.width / self.scale)

    def paragraph(
        self, text: str, rect: Rect, colour: str = theme.TEXT, size: int = theme.BODY
    ) -> Rect:
        """Text wrapped to the width of `rect`, from its top. Returns the room taken."""
        return self.image(self._wrapped(text, rect.width, colour, size), rect.topleft)

    def paragraph_size(self, text: str, width: int, size: int = theme.BODY) -> tuple[int, int]:
        image = self._wrapped(text, width, theme.TEXT, size)
        return round(image.width / self.scale), round(image.height / self.scale)

    def _wrapped(self, text: str, width: int, colour: str, size: int) -> Surface:
        return texts.paragraph(text, round(size * self.scale), colour, round(width * self.scale))

    # Pointing

    def hovering(self, rect: Rect) -> bool:
        return self._within(rect, self.pointer.position)

    def clicked(self, rect: Rect) -> bool:
        """Whether the button went down in `rect` just now. The first to ask takes the click."""
        if not self._within(rect, self.pointer.click):
            return False
        self.pointer.click = None
        self.unfinished = True
        return True

    def dragged(self, rect: Rect) -> Point | None:
        """Where the mouse is, while a button that went down in `rect` is held."""
        return self.pointer.position if self._within(rect, self.pointer.grip) else None

    def scrolled(self, rect: Rect) -> float:
        """Turns of the wheel over `rect`; up is positive."""
        return self.pointer.wheel if self.hovering(rect) else 0

    def tip(self, rect: Rect, text: str) -> None:
        """Explain `rect` while the mouse rests on it."""
        if self.hovering(rect):
            self.tooltip = text

    @contextmanager
    def untouchable(self, covered: bool = True) -> Iterator[None]:
        """Draw what lies under something else, so that the mouse does not reach it."""
        pointer = self.pointer
        if covered:
            self.pointer = Pointer()
        try:
            yield
        finally:
            self.pointer = pointer

    def _within(self, rect: Rect, point: Point | None) -> bool:
        if point is None or not rect.collidepoint(point):
            return False
        return self.surface.get_clip().collidepoint(point[0] * self.scale, point[1] * self.scale)


@lru_cache(maxsize=1024)
def blend(colour: str, other: str, amount: float) -> str:
    """The colour that lies `amount` of the way to `other`."""
    return pygame.Color(colour).lerp(other, amount).hex[:7]


@lru_cache(maxsize=512)
def _disc(radius: int, colour: str, width: int) -> Surface:
    large = Surface((8 * radius, 8 * radius), pygame.SRCALPHA)
    large.fill((*pygame.Color(colour)[:3], 0))
    pygame.draw.circle(large, colour, (4 * radius, 4 * radius), 4 * radius, 4 * width)
    return pygame.transform.smoothscale(large, (2 * radius, 2 * radius))


@lru_cache(maxsize=3)
def _veil(size: tuple[int, int], colour: str, alpha: int) -> Surface:
    veil = Surface(size, pygame.SRCALPHA)
    veil.fill((*pygame.Color(colour)[:3], alpha))
    return veil
