"""What can be taken away as a file. Nothing here needs a window."""

import csv
import io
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
    images = [
        Image.frombytes("RGB", frame.size, pygame.image.tobytes(frame, "RGB")) for frame in frames
    ]
    # One palette, drawn from the whole clip and not dithered, leaves still areas unchanged.
    samples = images[:: max(1, len(images) // 8)]
    width, height = images[0].size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for index, sample in enumerate(samples):
        sheet.paste(sample, (0, index * height))
    palette = sheet.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    with writing(path) as file:
        first.save(file, "GIF", save_all=True, append_images=rest, duration=milliseconds, loop=0)
