"""Text, rendered once and kept. Sizes here are in pixels."""

from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

import pygame

type Face = Literal["Sans", "Sans-Bold", "SansMono"]


@cache
def font(size: int, face: Face = "Sans") -> pygame.Font:
    """DejaVu, which matplotlib ships. Importing matplotlib to find it would delay the start."""
    pygame.font.init()
    package = find_spec("matplotlib")
    assert package is not None
    folder = Path(str(package.origin)).parent / "mpl-data" / "fonts" / "ttf"
    return pygame.Font(folder / f"DejaVu{face}.ttf", size)


@lru_cache(maxsize=2048)
def line(text: str, size: int, face: Face, colour: str, width: int | None) -> pygame.Surface:
    """One line, cut short with an ellipsis where it is wider than `width`."""
    type_face, text = font(size, face), printable(text[:400])
    if width is not None and type_face.size(text)[0] > width:
        while text and type_face.size(text + "…")[0] > width:
            text = text[:-1]
        text = text.rstrip() + "…"
    return type_face.render(text, True, colour)


@lru_cache(maxsize=64)
def paragraph(text: str, size: int, colour: str, width: int) -> pygame.Surface:
    """Text wrapped to `width`."""
    type_face = font(size)
    usual = type_face.get_linesize()
    type_face.set_linesize(round(size * 1.4))
    lines = "\n".join(map(printable, text[:2000].split("\n")))
    image = type_face.render(lines, True, colour, wraplength=max(width, 4 * size))
    type_face.set_linesize(usual)
    return image


def printable(text: str) -> str:
    """File names may hold characters that no font can draw."""
    return "".join(letter if letter.isprintable() else "�" for letter in text)
