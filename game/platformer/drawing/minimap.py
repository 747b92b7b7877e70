"""A whole stage in a small picture."""

from functools import lru_cache

import numpy as np
import pygame

from game.platformer.drawing.scene import flag_foot
from game.platformer.drawing.tiles import CLIFF, SOIL
from game.platformer.stage import PLATFORMS, SOLIDS, SPIKED, TILE, WALKERS, Stage

SKY, GRASS, FLAG = "#bfe0f5", "#4fb548", "#ef476f"
COLOURS = {
    SOLIDS: "#7d86a8",
    SOIL: "#9a6240",
    CLIFF: "#cdb096",
    PLATFORMS: GRASS,
    WALKERS: "#8e5fe0",
    SPIKED: "#dc3550",
}


@lru_cache(maxsize=4)
def minimap(stage: Stage, size: tuple[int, int]) -> pygame.Surface:
    """The stage stretched to `size`. The picture is shared: draw marks over it, not on it."""
    palette = np.full((256, 3), pygame.Color(SKY)[:3], np.uint8)
    for characters, colour in COLOURS.items():
        palette[list(characters)] = pygame.Color(colour)[:3]
    pixels, soil = palette[stage.cells], stage.cells == ord(SOIL)
    pixels[:, 1:][soil[:, 1:] & ~soil[:, :-1]] = pygame.Color(GRASS)[:3]
    cells = pygame.Surface(stage.cells.shape, depth=32)
    pygame.surfarray.blit_array(cells, pixels)
    shrinks = stage.columns > size[0]
    picture = (pygame.transform.smoothscale if shrinks else pygame.transform.scale)(cells, size)

    x, foot = on_minimap(stage, picture.get_rect(), *flag_foot(stage))
    cloth = max(size[1] // 5, 3)
    top = max(foot - 2 * cloth, 0)
    picture.fill("#4a2331", (x, top, 1, foot - top))
    pygame.draw.polygon(picture, FLAG, [(x, top), (x - cloth, top + cloth // 2), (x, top + cloth)])
    return picture


def on_minimap(stage: Stage, area: pygame.Rect, x: float, y: float) -> tuple[int, int]:
    """Where a point of the world lies on a minimap that fills `area`; never outside it."""
    across = min(max(x / (TILE * stage.columns), 0), 1)
    down = min(max(y / (TILE * stage.rows), 0), 1)
    return area.x + round(across * (area.width - 1)), area.y + round(down * (area.height - 1))
