"""Measuring what the hero can sense, always relative to itself. `senses.py` has the bins."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.compiled import inline, kernel
from game.platformer.physics import HALF_WIDTH, Enemies, cell
from game.platformer.senses import (
    HELD,
    LARGEST,
    MUST_RELEASE,
    NOTHING,
    READY,
    SENSOR_SETS,
    SensorSet,
)
from game.platformer.stage import TILE
from game.platformer.terrain import Record
from game.platformer.world import World, outlook_at

(
    ENEMY_X, ENEMY_Y, ENEMY_DIRECTION,
    PIT_X, PIT_Y, PIT_WIDTH,
    STEP_X, STEP_Y, STEP_HEIGHT,
    VX, VY, JUMP_STATE,
) = range(12)  # fmt: skip

THINGS = ("enemy", "pit", "step")  # that `locate` finds

type Sensed = np.uint64  # every sensor's bin, each in bits of its own


class Sight(NamedTuple):
    """A sensor set as kernels take it."""

    bins: NDArray[np.uint64]  # by [sensor, measurement + LARGEST], shifted to the sensor's bits
    enemy_behind: int
    enemy_ahead: int
    pit_ahead: int
    step_ahead: int


@cache
def sight_of(name: str) -> Sight:
    chosen = SENSOR_SETS[name]
    measurements = np.arange(-LARGEST, NOTHING + 1)
    bins = np.array([np.digitize(measurements, each.edges) for each in chosen.sensors], np.uint64)
    bins[:, -1] = [each.bins - 1 for each in chosen.sensors]
    bins <<= np.array(chosen.shifts, np.uint64)[:, None]
    return Sight(bins, chosen.enemy_behind, chosen.enemy_ahead, chosen.pit_ahead, chosen.step_ahead)


def readings_of(senses: SensorSet, sensed: ArrayLike) -> NDArray[np.int64]:
    """The bin of each sensor, along a new last axis."""
    fields = np.asarray(sensed, np.uint64)[..., None] & np.array(senses.fields, np.uint64)
    return np.asarray(fields >> np.array(senses.shifts, np.uint64), np.int64)


@inline
def sense(world: World, hero: Record, enemies: Enemies, sight: Sight) -> Sensed:
    outlook = outlook_under(world, hero)
    return (
        _sense_enemy(hero, enemies, sight)
        | _sense_pit(hero, outlook, sight)
        | _sense_step(hero, outlook, sight)
        | _sense_self(hero, sight)
    )


@inline
def read(sight: Sight, sensor: int, measurement: float, seen: bool) -> Sensed:
    """A measurement's bin, in its sensor's bits."""
    place = min(max(int(measurement + LARGEST), 0), 2 * LARGEST) if seen else NOTHING + LARGEST
    bits: Sensed = sight.bins[sensor, place]
    return bits


@inline
def outlook_under(world: World, hero: Record) -> Record:
    return outlook_at(world, hero, cell(hero["x"]), cell(hero["y"]))


@inline
def _distance(hero: Record, columns: int) -> float:
    """To the left edge of the column that lies `columns` ahead."""
    distance: float = TILE * (cell(hero["x"]) + columns) - hero["x"]
    return distance


@inline
def nearest_enemy(hero: Record, enemies: Enemies, sight: Sight, other_than: int) -> int:
    """The index of the nearest enemy in sight, or -1."""
    nearest, least = -1, np.inf
    for index in range(hero["awake"]):
        ahead = enemies[index]["x"] - hero["x"]
        if -sight.enemy_behind <= ahead < sight.enemy_ahead and index != other_than:
            distance = abs(ahead) + abs(enemies[index]["y"] - hero["y"])
            if distance < least:
                nearest, least = index, distance
    return nearest


@inline
def _sense_enemy(hero: Record, enemies: Enemies, sight: Sight) -> Sensed:
    index = nearest_enemy(hero, enemies, sight, -1)
    ahead = above = heading = 0.0
    if index >= 0:
        enemy = enemies[index]
        ahead, above, heading = enemy["x"] - hero["x"], hero["y"] - enemy["y"], enemy["vx"]
    return (
        read(sight, ENEMY_X, ahead, index >= 0)
        | read(sight, ENEMY_Y, above, index >= 0)
        | read(sight, ENEMY_DIRECTION, heading, index >= 0)
    )


@inline
def _sense_pit(hero: Record, outlook: Record, sight: Sight) -> Sensed:
    """Over a pit, its distance is the way still to go to the far rim, as a negative number."""
    to_edge, to_rim = _distance(hero, outlook["pit_in"]), _distance(hero, outlook["pit_out"])
    seen = to_edge < sight.pit_ahead
    return (
        read(sight, PIT_X, to_edge if outlook["pit_in"] else -to_rim, seen)
        | read(sight, PIT_Y, TILE * outlook["rim_row"] - 1 - hero["y"], seen)
        | read(sight, PIT_WIDTH, np.int64(outlook["pit_out"]) - outlook["pit_in"], seen)
    )


@inline
def _sense_step(hero: Record, outlook: Record, sight: Sight) -> Sensed:
    ahead = _distance(hero, outlook["step_in"]) - HALF_WIDTH
    seen = ahead < sight.step_ahead
    return (
        read(sight, STEP_X, ahead, seen)
        | read(sight, STEP_Y, TILE * outlook["step_row"] - 1 - hero["y"], seen)
        | read(sight, STEP_HEIGHT, outlook["step_rise"], seen)
    )


@inline
def _sense_self(hero: Record, sight: Sight) -> Sensed:
    if hero["may_jump"]:
        vy, jump_state = READY, 0
    elif hero["on_ground"]:
        vy, jump_state = MUST_RELEASE, 1
    else:
        vy = HELD + hero["lift"] if hero["lift"] else hero["vy"]
        jump_state = 2 if hero["vy"] < 0 else 3
    return (
        read(sight, VX, hero["vx"], True)
        | read(sight, VY, vy, True)
        | read(sight, JUMP_STATE, jump_state, True)
    )


@kernel
def locate(
    world: World,
    stage: int,
    episodes: NDArray[np.void],
    enemies: Enemies,
    sight: Sight,
    places: NDArray[np.float64],
) -> None:
    """Put the x and y of each of the THINGS that the first hero senses in a row of `places`."""
    hero, course = episodes[0], world.courses[stage]
    hero["first_column"], hero["last_column"] = course["first_column"], course["columns"] - 1
    outlook, index = outlook_under(world, hero), nearest_enemy(hero, enemies[0], sight, -1)
    to_pit, to_step = _distance(hero, outlook["pit_in"]), _distance(hero, outlook["step_in"])
    if index >= 0:
        places[0, 0], places[0, 1] = enemies[0, index]["x"], enemies[0, index]["y"]
    if to_pit < sight.pit_ahead:
        edge = to_pit if outlook["pit_in"] else _distance(hero, outlook["pit_out"])
        places[1, 0], places[1, 1] = hero["x"] + edge, TILE * outlook["rim_row"]
    if to_step - HALF_WIDTH < sight.step_ahead:
        places[2, 0], places[2, 1] = hero["x"] + to_step, TILE * outlook["step_row"]
