"""One frame of the world. Play, training, races, the solver and Gymnasium all call `tick`.

Lengths are pixels and times are frames. A body's position is the middle of its feet.
"""

import math

import numpy as np
from numpy.typing import NDArray

from game.compiled import inline
from game.platformer.stage import TILE
from game.platformer.terrain import AIR, SOLID, Record
from game.platformer.world import World, tile_at

FRAME_RATE = 24
JUMP, DASH, RIGHT, LEFT = 1, 2, 4, 8  # buttons, as bits

RUNNING, CLEARED, FELL, CAUGHT, TIMED_OUT, STALLED = range(6)  # only learners stall
ENDINGS = ("running", "cleared", "fell", "caught", "out of time", "stalled")

HALF_WIDTH, HEIGHT = 4, 12
WALK, DEAD_ZONE, DRAG = 0.6, 0.5, 0.89
LIFT, JUMP_FRAMES, STOMP_FRAMES = 1.9, 7, 8
GRAVITY, AIR_DRAG = 3.0, 0.85
ENEMY_SPEED, ENEMY_GRAVITY = 1.75, 2.0
REACH = 12  # bodies nearer than this on both axes touch
HALF_VIEW = 128
WAKE = HALF_VIEW + 1.5 * TILE  # from the view's centre to an enemy a tile outside it
FORGET = 16 * TILE  # an enemy this far from the hero leaves the game
DEPTH = 32  # below the stage, where a fall ends
FRAMES_PER_TILE, SHORTEST_LIMIT = 20, 3000

ENEMY = np.dtype(
    [
        *[(name, np.float64) for name in ("x", "y", "vx", "vy")],
        ("spawn", np.int32),  # which of the world's spawns this is
        ("spiked", np.bool_),
        ("passed", np.bool_),  # the hero has been beyond it
    ],
    align=True,
)
EPISODE = np.dtype(
    [
        *[(name, np.float64) for name in ("x", "y", "vx", "vy")],
        ("lift", np.int64),  # frames for which holding jump still lifts
        ("status", np.int64),
        ("frame", np.int64),
        ("awake", np.int64),  # how many of the enemies array are in the game
        # Spawns in [woken_from, woken_to) have woken; the rest of [spawns_from, spawns_to) sleep.
        *[(name, np.int64) for name in ("woken_from", "woken_to", "spawns_from", "spawns_to")],
        *[(name, np.int64) for name in ("stage", "first_column", "last_column", "time_limit")],
        *[(name, np.float64) for name in ("goal_x", "bottom")],
        *[(name, np.int64) for name in ("bumps", "stomps", "leaps")],  # events so far
        *[(name, np.int64) for name in ("next_rim", "last_rim")],  # columns; kept by the rewards
        ("on_ground", np.bool_),
        ("may_jump", np.bool_),
    ],
    align=True,
)

type Enemies = NDArray[np.void]  # ENEMY; the first `episode["awake"]` count


def new_episodes(world: World, count: int) -> tuple[NDArray[np.void], Enemies]:
    """Room for `count` episodes in this world, and for each one's enemies. `begin` starts one."""
    most = int(world.courses["spawns"].max())
    return np.zeros(count, EPISODE), np.zeros((count, most), ENEMY)


@inline
def cell(position: float) -> int:
    """The column or row that holds a position."""
    return math.floor(position * (1 / TILE))


@inline
def time_limit(columns: int) -> int:
    return max(FRAMES_PER_TILE * columns, SHORTEST_LIMIT)


@inline
def begin(world: World, stage: int, episode: Record) -> None:
    """Put the hero at the start of a stage."""
    course = world.courses[stage]
    begin_at(world, stage, episode, course["start_column"], course["start_row"])


@inline
def begin_at(world: World, stage: int, episode: Record, column: int, row: int) -> None:
    """Put the hero in a cell, at rest and not yet on the ground, with every enemy asleep."""
    course = world.courses[stage]
    episode["x"], episode["y"] = TILE * column + 8, TILE * row + 15
    episode["vx"] = episode["vy"] = 0.0
    episode["on_ground"] = episode["may_jump"] = False
    episode["status"] = RUNNING
    episode["lift"] = episode["frame"] = episode["awake"] = 0
    episode["bumps"] = episode["stomps"] = episode["leaps"] = 0
    episode["next_rim"] = episode["last_rim"] = 0
    episode["stage"], episode["first_column"] = stage, course["first_column"]
    episode["last_column"] = course["columns"] - 1
    episode["goal_x"], episode["bottom"] = TILE * course["goal"], TILE * course["rows"] + DEPTH
    episode["time_limit"] = time_limit(course["columns"])
    spawn = episode["spawns_from"] = course["first_spawn"]
    episode["spawns_to"] = spawn + course["spawns"]
    while spawn < episode["spawns_to"] and world.spawns[spawn]["column"] < column:
        spawn += 1
    episode["woken_from"] = episode["woken_to"] = spawn


@inline
def tick(world: World, episode: Record, enemies: Enemies, buttons: int) -> None:
    """Advance a running episode by one frame."""
    episode["frame"] += 1
    if episode["y"] > episode["bottom"]:
        episode["status"] = FELL
        return
    _wake_enemies(world, episode, enemies)
    was_on_ground = episode["on_ground"]
    _jump(episode, buttons & JUMP != 0)
    _run(episode, buttons)
    _move_hero(world, episode)
    if episode["x"] > episode["goal_x"]:
        episode["x"], episode["vx"], episode["status"] = episode["goal_x"], 0.0, CLEARED
        return
    _meet_enemies(world, episode, enemies, not (was_on_ground and episode["on_ground"]))
    if episode["status"] == RUNNING and episode["frame"] >= episode["time_limit"]:
        episode["status"] = TIMED_OUT


@inline
def _jump(hero: Record, held: bool) -> None:
    if not held:
        hero["lift"] = 0
    elif hero["may_jump"]:
        hero["lift"], hero["vy"] = JUMP_FRAMES, -LIFT * JUMP_FRAMES
    elif hero["lift"] > 0:
        hero["vy"] = -LIFT * hero["lift"]
        hero["lift"] -= 1
    hero["may_jump"] = hero["on_ground"] and not held


@inline
def _run(hero: Record, buttons: int) -> None:
    direction = (buttons & RIGHT != 0) - (buttons & LEFT != 0)
    vx = hero["vx"] + direction * (2 * WALK if buttons & DASH else WALK)
    hero["vx"] = vx if abs(vx) >= DEAD_ZONE else 0.0


@inline
def _move_hero(world: World, hero: Record) -> None:
    if _slide(world, hero, hero):
        hero["vx"] = 0.0
        hero["bumps"] += 1
    if hero["vy"] < 0:
        hero["on_ground"] = False
        if _rise(world, hero):
            hero["vy"], hero["lift"] = 0.0, 0
    else:
        hero["on_ground"] = _fall(world, hero, hero)
    hero["vx"] *= DRAG
    hero["vy"] = hero["vy"] * AIR_DRAG + (0.0 if hero["on_ground"] else GRAVITY)


@inline
def _slide(world: World, episode: Record, body: Record) -> bool:
    """Move a body sideways. True if a wall stopped it."""
    x, y, vx = body["x"], body["y"], body["vx"]
    side = HALF_WIDTH if vx > 0 else -HALF_WIDTH
    column = cell(x + vx + side)
    beside = max(
        tile_at(world, episode, column, cell(y)), tile_at(world, episode, column, cell(y - HEIGHT))
    )
    if beside == SOLID and column != cell(x + side):
        body["x"] = TILE * column - HALF_WIDTH - 1 if vx > 0 else TILE * (column + 1) + HALF_WIDTH
        return True
    body["x"] = max(x + vx, 0.0)
    return bool(x + vx < 0)


@inline
def _across(world: World, episode: Record, x: float, row: int) -> int:
    """The harder of the tiles that a body at `x` spans in a row."""
    left, right = cell(x - HALF_WIDTH), cell(x + HALF_WIDTH)
    return max(tile_at(world, episode, left, row), tile_at(world, episode, right, row))


@inline
def _rise(world: World, hero: Record) -> bool:
    """Move the hero up. True if a ceiling stopped it."""
    row = cell(hero["y"] - HEIGHT)  # a stomp may have left the head in a ceiling already
    hero["y"] += hero["vy"]
    if _across(world, hero, hero["x"], row) != SOLID:
        row = cell(hero["y"] - HEIGHT)
        if _across(world, hero, hero["x"], row) != SOLID:
            return False
    hero["y"] = TILE * (row + 1) + HEIGHT
    return True


@inline
def _fall(world: World, episode: Record, body: Record) -> bool:
    """Move a body down. True if it landed."""
    row, last = cell(body["y"]) + 1, cell(body["y"] + body["vy"] + 1)
    while row <= last and body["vy"] > 0:
        if _across(world, episode, body["x"], row) != AIR:
            body["y"] = TILE * row - 1
            return True
        row += 1
    body["y"] += body["vy"]
    return False


@inline
def _wake_enemies(world: World, episode: Record, enemies: Enemies) -> None:
    """Spawns are in order of column, so only the nearest sleeper on each side is looked at."""
    view = max(episode["x"], HALF_VIEW)
    while True:
        right, left = episode["woken_to"], episode["woken_from"] - 1
        if right < episode["spawns_to"] and spawn_x(world, right) - view <= WAKE:
            spawn, episode["woken_to"] = right, right + 1
        elif left >= episode["spawns_from"] and view - spawn_x(world, left) < WAKE:
            spawn = episode["woken_from"] = left
        else:
            return
        enemy = enemies[episode["awake"]]
        episode["awake"] += 1
        enemy["x"], enemy["y"] = spawn_x(world, spawn), TILE * world.spawns[spawn]["row"] + 15
        enemy["passed"] = enemy["x"] < episode["x"]
        enemy["vx"], enemy["vy"] = ENEMY_SPEED if enemy["passed"] else -ENEMY_SPEED, 0.0
        enemy["spawn"], enemy["spiked"] = spawn, world.spawns[spawn]["spiked"]


@inline
def spawn_x(world: World, spawn: int) -> float:
    x: float = TILE * world.spawns[spawn]["column"] + 8.0
    return x


@inline
def _meet_enemies(world: World, hero: Record, enemies: Enemies, airborne: bool) -> None:
    """Move each enemy that is awake, then settle its contact with the hero."""
    index = 0
    while index < hero["awake"]:
        enemy = enemies[index]
        if _slide(world, hero, enemy):
            enemy["vx"] = -enemy["vx"]
        landed = _fall(world, hero, enemy)
        enemy["vy"] = enemy["vy"] * AIR_DRAG + (0.0 if landed else ENEMY_GRAVITY)

        ahead, below = enemy["x"] - hero["x"], enemy["y"] - hero["y"]
        gone = abs(ahead) > FORGET or enemy["y"] > hero["bottom"]
        if abs(ahead) < REACH and abs(below) < REACH:
            if hero["vy"] > 0 and below >= 0 and airborne and not enemy["spiked"]:
                _bounce(hero, enemy)
                gone = True
            else:
                hero["status"] = CAUGHT
        elif ahead <= -REACH and not enemy["passed"]:
            enemy["passed"] = True
            hero["leaps"] += below > 0 and airborne

        if gone:
            hero["awake"] -= 1
            enemies[index] = enemies[hero["awake"]]
        else:
            index += 1


@inline
def _bounce(hero: Record, enemy: Record) -> None:
    hero["y"], hero["vy"] = enemy["y"] - HEIGHT / 2, -LIFT * STOMP_FRAMES
    hero["lift"], hero["on_ground"] = STOMP_FRAMES, False
    hero["stomps"] += 1
