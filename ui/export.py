"""What can be taken away as a file. Nothing here needs a window."""

import csv
import io
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

lazy import pygame
lazy from PIL import Image

from game.files import writing
from game.settings import Settings, to_toml

type Table = Mapping[str, Iterable[object]]


@dataclass(frozen=True)
class Export:
    """Something to export. `write` goes by the path's suffix, and may run on any thread."""

    label: str
    name: str
    suffixes: Sequence[str]
    write: Callable[[Path], object]


def settings_export(settings: Settings, name: str) -> Export:
    def write(path: Path) -> None:
        with writing(path) as file:
            file.write(to_toml(settings).encode())

    return Export("Settings, as --config reads them", name, (".toml",), write)


def write_csv(path: Path, table: Table) -> None:
    """Columns under their names. Short columns end in empty cells."""
    text = io.StringIO()
    rows = [table.keys(), *zip_longest(*table.values())]
    csv.writer(text).writerows([_cell(value) for value in row] for row in rows)
    with writing(path) as file:
        file.write(text.getvalue().encode())


def _cell(value: object) -> object:
    """A spreadsheet would run text that begins as a formula does."""
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{value}"
    return value


def write_gif(path: Path, frames: Iterable[pygame.Surface], milliseconds: int = 40) -> None:
    """A looping clip. GIF counts time in tens of milliseconds. `frames` may reuse one surface."""
    packed = [(each.size, zlib.compress(pygame.image.tobytes(each, "RGB"), 1)) for each in frames]

    def image(index: int) -> Image.Image:
        size, pixels = packed[index]
        return Image.frombytes("RGB", size, zlib.decompress(pixels))

    # One palette, drawn from the whole clip and not dithered, leaves still areas unchanged.
    samples = range(0, len(packed), max(1, len(packed) // 8))
    width, height = packed[0][0]
    sheet = Image.new("RGB", (width, height * len(samples)))
    for row, index in enumerate(samples):
        sheet.paste(image(index), (0, row * height))
    palette = sheet.quantize(255, Image.Quantize.FASTOCTREE)
    images = (
        image(n).quantize(palette=palette, dither=Image.Dither.NONE) for n in range(len(packed))
    )
    with writing(path) as file:
        next(images).save(
            file, "GIF", save_all=True, append_images=images, duration=milliseconds, loop=0
        )
