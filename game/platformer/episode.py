"""An episode as Python sees it: a picture of each frame, and a game stepped by buttons."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.compiled import kernel
from game.platformer.physics import RUNNING, Enemies, begin, new_episodes, tick
from game.platformer.stage import TILE, Stage
from game.platformer.terrain import Record
from game.platformer.world import World, pack


class EnemyView(NamedTuple):
    spawn: int  # the same from frame to frame
    x: float
    y: float
    vx: float  # 0 while it sleeps
    spiked: bool


@dataclass(frozen=True, slots=True)
class Frame:
    """The state after one frame."""

    number: int
    status: int
    x: float
    y: float
    vx: float
    vy: float
    on_ground: bool
    stomps: int
    enemies: tuple[EnemyView, ...]  # those awake, then the nearest that sleep


SLEEPERS_SHOWN = 64  # on each side


def frame_of(world: World, episode: Record, enemies: Enemies) -> Frame:
    awake = enemies[: episode["awake"]][list(EnemyView._fields)].tolist()
    left, right = episode["woken_from"], episode["woken_to"]
    sleeping = [
        (spawn, TILE * column + 8.0, TILE * row + 15.0, 0.0, spiked)
        for first, end in (
            (max(left - SLEEPERS_SHOWN, episode["spawns_from"]), left),
            (right, min(right + SLEEPERS_SHOWN, episode["spawns_to"])),
        )
        for spawn, (column, row, spiked) in enumerate(world.spawns[first:end].tolist(), first)
    ]
    hero = episode[["frame", "status", "x", "y", "vx", "vy", "on_ground", "stomps"]].item()
    return Frame(*hero, enemies=tuple(map(EnemyView._make, awake + sleeping)))  # type: ignore[misc]


POSE = np.dtype(
    [
        *[(name, np.float32) for name in ("x", "y", "vx", "vy")],
        *[("on_ground", np.bool_), ("status", np.uint8)],
    ],
    align=True,
)


def replay(world: World, buttons: NDArray[np.uint8]) -> NDArray[np.void]:
    """The hero's POSE in a world's first stage: at the start, and after each frame's buttons."""
    episodes, enemies = new_episodes(world, 1)
    poses = np.zeros(len(buttons) + 1, POSE)
    _begin(world, episodes)
    _replay(world, episodes, enemies, buttons, poses)
    return poses


class Game:
    """One attempt at a stage."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.world = pack([stage])
        self.episodes, self.enemies = new_episodes(self.world, 1)
        _begin(self.world, self.episodes)

    @property
    def frame(self) -> Frame:
        return frame_of(self.world, self.episodes[0], self.enemies[0])

    def press(self, buttons: int) -> Frame:
        """Play one frame, unless the attempt is over."""
        press(self.world, self.episodes, self.enemies, buttons)
        return self.frame


@kernel
def press(world: World, episodes: NDArray[np.void], enemies: Enemies, buttons: int) -> None:
    """Play one frame of the first episode, if it is running."""
    if episodes[0]["status"] == RUNNING:
        tick(world, episodes[0], enemies[0], buttons)


@kernel
def _begin(world: World, episodes: NDArray[np.void]) -> None:
    begin(world, 0, episodes[0])


@kernel
def _replay(
    world: World,
    episodes: NDArray[np.void],
    enemies: Enemies,
    buttons: NDArray[np.uint8],
    poses: NDArray[np.void],
) -> None:
    hero = episodes[0]
    for frame, pose in enumerate(poses):
        if frame:
            press(world, episodes, enemies, np.int64(buttons[frame - 1]).item())
        pose["x"], pose["y"], pose["vx"], pose["vy"] = hero["x"], hero["y"], hero["vx"], hero["vy"]
        pose["on_ground"], pose["status"] = hero["on_ground"], hero["status"]
