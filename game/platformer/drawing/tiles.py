"""The ground. Each cell's picture is chosen from its character and its neighbours'."""

from collections.abc import Iterator
from functools import lru_cache

import pygame

from game.chance import derive
from game.platformer.drawing.art import Picture, sprite
from game.platformer.drawing.camera import Camera
from game.platformer.stage import PLATFORMS, SOLIDS, TILE, Stage

BLOCKS = {
    character: part
    for part, characters in {
        "stone": b"#D",
        "crate": b"SCUL",
        "gem": b"?@Q!",
        "iron": b"Bb*",
    }.items()
    for character in characters
}
SOIL, CLIFF, COLUMNS, COIN, AIR = b"X", b"|", b"tT<>[]", b"o", ord("-")
FLOORS = SOLIDS + PLATFORMS
CHUNK = 4  # tiles a side
SHADED_ROWS = 5  # the ground darkens towards the bottom

type Chunk = list[tuple[pygame.Surface, int, int]]  # images, and where they lie in the stage


def draw_tiles(surface: pygame.Surface, camera: Camera) -> None:
    view, span = camera.view, CHUNK * TILE
    x, y = camera.to_screen(0, 0)
    for across in range(int(view.left // span), int((view.right + TILE) // span) + 1):
        for down in range(int(view.top // span), int((view.bottom + TILE) // span) + 1):
            chunk = _chunk(camera.stage, across, down, camera.tile)
            surface.fblits([(image, (x + left, y + top)) for image, left, top in chunk])


@lru_cache(maxsize=1024)
def _chunk(stage: Stage, across: int, down: int, tile: int) -> Chunk:
    chunk = []
    for column in range(CHUNK * across, CHUNK * (across + 1)):
        for row in range(max(CHUNK * down, 0), min(CHUNK * (down + 1), stage.rows)):
            if parts := tuple(parts_of(stage, column, row)):
                image, left, top = sprite(Picture("tiles", parts), tile)
                chunk.append((image, tile * column + left, tile * row + top))
    return chunk


def parts_of(stage: Stage, column: int, row: int) -> Iterator[str]:
    """The parts of tiles.svg that make up a cell."""
    if (here := look(stage, column, row)) == AIR:
        return
    above, below = look(stage, column, row - 1), look(stage, column, row + 1)
    left, right = look(stage, column - 1, row), look(stage, column + 1, row)
    luck = derive(column, row)

    def ends(part: str, kin: bytes) -> Iterator[str]:
        sides = {"left": left, "right": right}
        return (f"{part}-{side}" for side, beside in sides.items() if beside not in kin)

    if has_cliff := _has_cliff(stage, column, row):
        yield from ("cliff", "cliff-shadow" if here in PLATFORMS else f"cliff-{luck % 3}")
        for side, beside in (("left", column - 1), ("right", column + 1)):
            if not _has_cliff(stage, beside, row):
                yield f"cliff-{side}"
    if here in SOIL:
        yield from ("soil", _grain(luck, buried=above in SOIL), *ends("soil", SOIL))
        if below not in SOIL:
            yield "soil-under"
        if above not in SOIL:
            yield from ("soil-shadow", "grass", *ends("grass", SOIL))
    elif here in PLATFORMS:
        yield from ("grass", *ends("grass", PLATFORMS))
        if not has_cliff:
            yield "plank"
    elif here in COLUMNS:
        yield from ("column", *ends("column", COLUMNS))
        if above not in COLUMNS:
            yield from ("capital", *ends("capital", COLUMNS))
    elif here in BLOCKS:
        yield BLOCKS[here]
    elif here in COIN:
        yield "firefly"
    if here in SOIL + PLATFORMS and above == AIR and luck % 11 < 4:
        yield f"plant-{luck % 11}"
    if (here in SOIL or has_cliff) and row >= stage.rows - SHADED_ROWS:
        yield f"deep-{stage.rows - 1 - row}"


def _grain(luck: int, buried: bool) -> str:
    """Pebbles, and now and then a shell, a crystal or a rock."""
    return f"find-{luck % 47}" if buried and luck % 47 < 3 else f"soil-{luck % 3}"


@lru_cache(maxsize=512)
def look(stage: Stage, column: int, row: int) -> int:
    """The character that a cell is drawn as. A stage's sides and bottom go on for ever."""
    if row < 0:
        return AIR
    column, row = min(max(column, 0), stage.columns - 1), min(row, stage.rows - 1)
    # Some files sink their goal marker into the ground, where it would look like a hole.
    marked = ord("F") in (stage.cells.item(column, row), stage.cells.item(column, max(row - 1, 0)))
    sunk = marked and all(cell in FLOORS + CLIFF for cell in stage.cells[column - 1 :: 2, row][:2])
    character: int = stage.cells.item(column - sunk, row)
    return character


def _has_cliff(stage: Stage, column: int, row: int) -> bool:
    """The backdrop also lies behind what stands in front of it, and under the platform on it."""
    here, above = look(stage, column, row), look(stage, column, row - 1)
    if here in CLIFF + SOIL or here == AIR:
        return here in CLIFF
    if here in PLATFORMS:
        return look(stage, column, row + 1) in CLIFF + PLATFORMS
    return above in CLIFF
