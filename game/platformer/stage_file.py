"""Stage files: text, a character a tile, top row first."""

import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from game.errors import InputError
from game.files import read_text, writing
from game.platformer.stage import (
    MAX_COLUMNS,
    MAX_ROWS,
    PASSABLE,
    PLATFORMS,
    SOLIDS,
    SPIKED,
    WALKERS,
    Cells,
    Stage,
)
from game.platformer.world import MAX_TILES

SUFFIX = ".txt"
FILE_LIMIT = 2**23  # bytes; the largest stage fits, even as UTF-16
MAX_FILES = 10_000
AIR, START, GOAL = b"-MF"

_UNKNOWN = re.compile(
    f"[^{re.escape((SOLIDS + PLATFORMS + WALKERS + SPIKED + PASSABLE).decode())}]"
)
_NOTES = ("readme", "license", "licence", "copying", "notice", "notes")
_SIMPLIFIED = {
    b"GKRY": "winged enemies walk",
    b"kKrR": "shelled enemies leave no shell",
    b"rR": "enemies don't turn at ledges",
    b"T": "pipes hold no plants",
    b"Bb*": "cannons don't fire",
    b"SCUL?@Q!": "blocks don't break or give anything",
    b"o": "coins are scenery",
    b"12": "hidden blocks are air",
}


def read_stage(path: Path) -> Stage:
    return parse_stage(read_text(path, FILE_LIMIT), path.name)


def read_stages(paths: Iterable[Path]) -> list[Stage]:
    """The stages of files and folders, in the order given, each file once."""
    stages, tiles = [], 0
    for path in stage_paths(paths):
        stages.append(read_stage(path))
        tiles += stages[-1].cells.size
        if tiles > MAX_TILES:
            raise InputError(f"These stages have more than the limit of {MAX_TILES:,} tiles.")
    return stages


def stage_paths(paths: Iterable[Path]) -> list[Path]:
    """Each file named, and the stage files of each folder named."""
    files: dict[Path, Path] = {}
    for path in paths:
        for file in _files_in(path) if path.is_dir() else [path]:
            files.setdefault(file.resolve(), file)
    if len(files) > MAX_FILES:
        raise InputError(f"These are {len(files):,} stage files; the limit is {MAX_FILES:,}.")
    return list(files.values())


def _files_in(folder: Path) -> list[Path]:
    """Its text files, with those of its subfolders, except notes and hidden files."""
    files = [
        file
        for file in folder.rglob(f"*{SUFFIX}", case_sensitive=False)
        if file.is_file() and not _is_note(file.relative_to(folder))
    ]
    if not files:
        raise InputError(f"{folder} holds no stage files (*{SUFFIX}).")
    return sorted(files, key=_natural)


def _is_note(file: Path) -> bool:
    return file.stem.lower() in _NOTES or any(part.startswith(".") for part in file.parts)


def _natural(path: Path) -> tuple[list[str | int], Path]:
    """Sorts lvl-2 before lvl-10."""
    pieces = re.split(r"(\d+)", path.as_posix().lower())
    return [int(piece) if piece.isdecimal() else piece for piece in pieces], path


def parse_stage(text: str, name: str) -> Stage:
    cells = _cells(text, name)
    standing = standing_room(cells)
    if not standing.any():
        raise InputError(f"{name} has no floor: no ground or platform with room above it.")
    first = int(standing.any(axis=1).argmax())
    start = _marker(cells, START, name) or (first, int(np.flatnonzero(standing[first])[-1]))
    goal, _ = _marker(cells, GOAL, name) or (len(cells) - 1, 0)
    return Stage(name, cells, start, goal)


def standing_room(cells: Cells) -> NDArray[np.bool_]:
    """Which cells are open and have a floor under them. The last row is left out."""
    return np.isin(cells[:, 1:], list(SOLIDS + PLATFORMS)) & ~np.isin(cells[:, :-1], list(SOLIDS))


def _cells(text: str, name: str) -> Cells:
    rows: list[str] = []
    for number, line in enumerate(text.splitlines(), 1):
        if not (row := line.rstrip()):
            continue
        if unknown := _UNKNOWN.search(row):
            raise InputError(
                f"{name}, line {number}, column {unknown.start() + 1}: "
                f"{unknown.group()!r} is not a tile. Air is '-' and ground is 'X'."
            )
        if len(row) > MAX_COLUMNS or len(rows) == MAX_ROWS:
            raise InputError(f"{name} is over the limit of {MAX_COLUMNS:,} by {MAX_ROWS} tiles.")
        rows.append(row)
    if not rows:
        raise InputError(f"{name} is empty.")
    width = max(map(len, rows))
    filled = "".join(row.ljust(width, chr(AIR)) for row in rows).encode()
    return np.frombuffer(filled, np.uint8).reshape(len(rows), width).T.copy()


def _marker(cells: Cells, character: int, name: str) -> tuple[int, int] | None:
    """Where the one start or goal is marked. A goal may be drawn as a pole, in one column."""
    places = [
        (column, row) for column, row in np.argwhere(cells == character)[: MAX_ROWS + 1].tolist()
    ]
    if len(places) > 1 and (character == START or places[0][0] != places[-1][0]):
        raise InputError(
            f"{name} has more than one {chr(character)!r}, in columns {places[0][0] + 1} "
            f"and {places[-1][0] + 1}. Keep one."
        )
    return places[0] if places else None


def stage_text(stage: Stage) -> str:
    """The file that reads back as this stage."""
    cells = stage.cells.copy()
    cells[cells == START] = AIR
    cells[stage.start] = START
    cells[(cells == GOAL) & (np.arange(stage.columns) != stage.goal)[:, None]] = AIR
    if stage.goal < stage.columns - 1 and GOAL not in cells[stage.goal]:
        free = np.flatnonzero(np.isin(cells[stage.goal], list(PASSABLE)))
        if not len(free):
            raise InputError(f"The goal's column in {stage.name} has no room for its marker.")
        cells[stage.goal, free[-1]] = GOAL
    return "".join(row.tobytes().decode() + "\n" for row in cells.T)


def write_stage(stage: Stage, path: Path) -> None:
    with writing(path) as file:
        file.write(stage_text(stage).encode())


def simplified(stages: Iterable[Stage]) -> str:
    """One sentence on what these stages hold that this game makes simpler, or nothing."""
    held = {character for stage in stages for character in np.unique(stage.cells).tolist()}
    notes = [note for characters, note in _SIMPLIFIED.items() if held.intersection(characters)]
    return f"Simplified here: {'; '.join(notes)}." if notes else ""
