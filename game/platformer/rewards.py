"""One decision's worth of play, and the paper's rewards for it (its Table 1)."""

import numpy as np
from numpy.typing import NDArray

from game.compiled import inline
from game.platformer.physics import CAUGHT, FELL, RUNNING, Enemies, cell, tick
from game.platformer.sensors import outlook_under
from game.platformer.terrain import FAR, Record
from game.platformer.world import World

SIGNALS = ("distance", "wall", "pit jumped", "fall", "stomp", "contact", "enemy jumped")
DISTANCE, WALL, PIT_JUMPED, FALL, STOMP, CONTACT, ENEMY_JUMPED = range(len(SIGNALS))
PAYMENTS = (1, -20, 100, -100, 100, -100, 10)  # for a pixel of distance, and for each event
PAPER_SHARES = ((DISTANCE, WALL), (PIT_JUMPED, FALL), (STOMP, CONTACT, ENEMY_JUMPED))

type Signals = NDArray[np.float32]  # how much of each happened


@inline
def hold(
    world: World, hero: Record, enemies: Enemies, buttons: int, frames: int, signals: Signals
) -> None:
    """Hold buttons for some frames or until the episode ends, and fill `signals`.

    A pit or an enemy pays once and a wall costs once a decision, so that none can be farmed.
    """
    x, bumps, stomps, leaps = hero["x"], hero["bumps"], hero["stomps"], hero["leaps"]
    for _ in range(frames):
        tick(world, hero, enemies, buttons)
        if hero["status"] != RUNNING:
            break
    signals[DISTANCE] = hero["x"] - x
    signals[WALL] = hero["bumps"] > bumps
    signals[PIT_JUMPED] = hero["on_ground"] and _crossed_pit(world, hero)
    signals[FALL] = hero["status"] == FELL
    signals[STOMP] = hero["stomps"] - stomps
    signals[CONTACT] = hero["status"] == CAUGHT
    signals[ENEMY_JUMPED] = hero["leaps"] - leaps


@inline
def _crossed_pit(world: World, hero: Record) -> bool:
    """Whether the hero stands beyond the rim that lay ahead when it last stood."""
    column = cell(hero["x"])
    crossed: bool = hero["last_rim"] < hero["next_rim"] <= column
    if crossed:
        hero["last_rim"] = hero["next_rim"]
    to_rim = outlook_under(world, hero)["pit_out"]
    hero["next_rim"] = column + to_rim if to_rim < FAR else 0
    return crossed
