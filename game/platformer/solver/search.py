"""A best-first search over button presses, on the game's own physics."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.compiled import inline, kernel
from game.platformer.physics import (
    CLEARED,
    DASH,
    ENEMY,
    EPISODE,
    JUMP,
    LEFT,
    RIGHT,
    RUNNING,
    Enemies,
    begin,
    cell,
    new_episodes,
    tick,
)
from game.platformer.stage import TILE
from game.platformer.terrain import Record
from game.platformer.world import World

MOVES = tuple(run | jump for run in (LEFT | DASH, 0, RIGHT | DASH) for jump in (0, JUMP))
NEAR = 3 * TILE  # states differ if the enemies this near the hero do
SEEN_SLOTS, CROWD_SLOTS = 2**23, 2**16
RANKS = 2**20  # room for the widest stage, at a rank a pixel, above the penalties
ENEMIES_A_NODE, STEPS_A_NODE = 4, 200  # the average that the budget allows

NODE = np.dtype([(name, np.int32) for name in ("parent", "buttons", "first_enemy", "next")])


class Grain(NamedTuple):
    """How finely to search."""

    frames: int  # for which each move is held
    pixels: float  # positions nearer than this count as the same
    nodes: int  # the budget
    pull: float = 1.0  # ranks gained by a pixel to the right; with little, it explores every way


class Route(NamedTuple):
    buttons: tuple[int, ...]  # one for each frame
    x: float  # where they lead
    y: float
    cleared: bool

    @property
    def column(self) -> int:
        return int(self.x // TILE)


class Tree(NamedTuple):
    """Node 0 stands for none, and node 1 is the start."""

    nodes: NDArray[np.void]  # NODE
    episodes: NDArray[np.void]  # each node's state
    enemies: Enemies  # each node's awake enemies, one node after another
    seen: NDArray[np.bool_]  # by the hash of a rounded state
    crowds: NDArray[np.int32]  # nodes so far, by the hash of a tile
    waiting: NDArray[np.int32]  # by rank, the first unexpanded node; `next` links the rest


def search(world: World, grain: Grain) -> Route:
    """A way to the goal of the world's first stage, or the way that got furthest."""
    _, (enemies,) = new_episodes(world, 1)
    tree = Tree(
        np.zeros(grain.nodes, NODE),
        np.zeros(grain.nodes, EPISODE),
        np.zeros(ENEMIES_A_NODE * grain.nodes, ENEMY),
        np.zeros(SEEN_SLOTS, np.bool_),
        np.zeros(CROWD_SLOTS, np.int32),
        np.zeros(RANKS, np.int32),
    )
    node = _grow(world, tree, enemies, grain)
    x, y, frame, status = tree.episodes[node][["x", "y", "frame", "status"]].item()
    buttons: list[int] = []
    while node > 1:
        node, pressed = tree.nodes[node][["parent", "buttons"]].item()
        buttons += [pressed] * grain.frames
    return Route(tuple(buttons[::-1][:frame]), x, y, status == CLEARED)


@kernel
def _grow(world: World, tree: Tree, enemies: Enemies, grain: Grain) -> int:
    """Expand the best-ranked node until one clears the stage. Returns it, or the furthest."""
    begin(world, 0, tree.episodes[1])
    tree.waiting[1] = top = furthest = 1
    count, stored, steps = 2, 0, 0
    while top > 0 and steps < STEPS_A_NODE * grain.nodes:
        parent = tree.waiting[top]
        if parent == 0:
            top -= 1
            continue
        tree.waiting[top] = tree.nodes[parent]["next"]
        for buttons in MOVES:
            hero = _play(world, tree, enemies, parent, count, buttons, grain.frames)
            steps += grain.frames * (1 + hero["awake"])
            node = tree.nodes[count]
            node["parent"], node["buttons"], node["first_enemy"] = parent, buttons, stored
            if hero["status"] == CLEARED:
                return count
            if hero["status"] != RUNNING or not _is_new(tree, hero, enemies, grain.pixels):
                continue
            if count + 1 == grain.nodes or stored + hero["awake"] > len(tree.enemies):
                return furthest
            for index in range(hero["awake"]):
                tree.enemies[stored + index] = enemies[index]
            rank = _rank(tree, hero, grain.pull)
            node["next"], tree.waiting[rank] = tree.waiting[rank], count
            if hero["on_ground"] and hero["x"] > tree.episodes[furthest]["x"]:
                furthest = count
            top, count, stored = max(top, rank), count + 1, stored + hero["awake"]
    return furthest


@inline
def _play(
    world: World, tree: Tree, enemies: Enemies, parent: int, child: int, buttons: int, frames: int
) -> Record:
    """Hold some buttons from the parent's state, which gives the child's."""
    tree.episodes[child] = tree.episodes[parent]
    hero = tree.episodes[child]
    for index in range(hero["awake"]):
        enemies[index] = tree.enemies[tree.nodes[parent]["first_enemy"] + index]
    for _ in range(frames):
        if hero["status"] == RUNNING:
            tick(world, hero, enemies, buttons)
    return hero


@inline
def _is_new(tree: Tree, hero: Record, enemies: Enemies, pixels: float) -> bool:
    """Whether no state that rounds to the same as this one has been met. Notes it."""
    key = _mix(int(hero["x"] / pixels), int(hero["y"] / pixels))
    key = _mix(_mix(key, int(4 * hero["vx"] / pixels)), int(hero["vy"] / 4))
    key = _mix(key, 4 * hero["lift"] + 2 * hero["may_jump"] + hero["on_ground"])
    for index in range(hero["awake"]):
        if abs(enemies[index]["x"] - hero["x"]) < NEAR:
            key = _mix(key, int(enemies[index]["x"] / (2 * pixels)))
    slot = key % SEEN_SLOTS
    is_new = not tree.seen[slot]
    tree.seen[slot] = True
    return is_new


@inline
def _rank(tree: Tree, hero: Record, pull: float) -> int:
    """Further right is better, but each node in a tile lowers the next, so dead ends are left."""
    tile = _mix(cell(hero["x"]), cell(hero["y"])) % CROWD_SLOTS
    tree.crowds[tile] += 1
    return max(RANKS // 2 + int(pull * hero["x"]) - int(tree.crowds[tile]), 1)


@inline
def _mix(key: int, value: int) -> int:
    mixed = (key * 1_000_003 + value) * 0x2545F4914F6CDD1D
    return mixed ^ (mixed >> 32)
