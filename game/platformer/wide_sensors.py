"""The sensors that the wide pool adds to the paper's twelve."""

import numpy as np

from game.compiled import inline
from game.platformer.physics import (
    AIR_DRAG,
    DRAG,
    GRAVITY,
    HEIGHT,
    JUMP_FRAMES,
    LIFT,
    WALK,
    Enemies,
    cell,
)
from game.platformer.senses import LARGEST
from game.platformer.sensors import Sensed, Sight, nearest_enemy, outlook_under, read, sense
from game.platformer.stage import TILE
from game.platformer.terrain import AIR, NO_GROUND, SOLID, Record
from game.platformer.world import World, outlook_at, tile_at

(
    LEAP, STRIDE, DROP,
    ALTITUDE, WALL, CEILING, LEDGE, ISLAND,
    SPIKES, SECOND_X, SECOND_Y,
) = range(12, 23)  # fmt: skip

EVERY_SENSOR = np.uint64(2**63 - 1)
HIT_WALL = -1  # in place of the room after a landing
LONGEST_FLIGHT = 24  # frames
REACH = 4  # tiles that a jump rises

# Arcs are followed in whole numbers, with BITS after the point, so that finding a cell is a shift.
BITS = 12
ONE, CELL = 1 << BITS, BITS + TILE.bit_length() - 1


@inline
def sense_all(world: World, hero: Record, enemies: Enemies, sight: Sight, wanted: Sensed) -> Sensed:
    """Every sensor of a set, though those without a bit in `wanted` may read 0."""
    sensed = sense(world, hero, enemies, sight)
    if len(sight.bins) > LEAP:
        sensed |= _sense_widely(world, hero, enemies, sight, wanted)
    return sensed


@inline
def _sense_widely(
    world: World, hero: Record, enemies: Enemies, sight: Sight, wanted: Sensed
) -> Sensed:
    """Those that cost most are measured only if some of their bits are `wanted`."""
    sensed = _sense_enemies(hero, enemies, sight)
    for sensor in range(LEAP, DROP + 1):
        if _is_wanted(sight, sensor, wanted):
            push = (DROP - sensor) * WALK
            sensed |= read(sight, sensor, _landing(world, hero, push), True)

    column, row, outlook = cell(hero["x"]), cell(hero["y"]), outlook_under(world, hero)
    sensed |= read(
        sight, ALTITUDE, TILE * outlook["ground"] - 1 - hero["y"], outlook["ground"] != NO_GROUND
    )
    if _is_wanted(sight, WALL, wanted):
        sensed |= read(sight, WALL, _wall_height(world, hero, cell(hero["x"] + 24), row), True)
    if _is_wanted(sight, CEILING, wanted):
        sensed |= read(sight, CEILING, _headroom(world, hero, column, row), True)
    if _is_wanted(sight, LEDGE, wanted):
        sensed |= read(sight, LEDGE, _ledge(world, hero, column, row), True)
    beyond = outlook_at(world, hero, column + outlook["pit_out"], outlook["rim_row"] - 1)
    return sensed | read(
        sight, ISLAND, beyond["pit_in"], TILE * outlook["pit_in"] < sight.pit_ahead
    )


@inline
def _is_wanted(sight: Sight, sensor: int, wanted: Sensed) -> bool:
    return bool(wanted & sight.bins[sensor, 2 * LARGEST])  # its last bin, which is never 0


@inline
def _sense_enemies(hero: Record, enemies: Enemies, sight: Sight) -> Sensed:
    first = nearest_enemy(hero, enemies, sight, -1)
    second = nearest_enemy(hero, enemies, sight, first) if first >= 0 else -1
    ahead = above = 0.0
    if second >= 0:
        ahead, above = enemies[second]["x"] - hero["x"], hero["y"] - enemies[second]["y"]
    spiked = first >= 0 and enemies[first]["spiked"]
    return (
        read(sight, SPIKES, 1.0 * spiked, True)
        | read(sight, SECOND_X, ahead, second >= 0)
        | read(sight, SECOND_Y, above, second >= 0)
    )


@inline
def _landing(world: World, hero: Record, push: float) -> int:
    """Follow one arc, as a point would fly it. Returns the columns of ground from where it lands.

    With a `push` to the right the jump is held, and begins now if it can; with none it is let go.
    """
    x, y, vx, vy = _fixed(hero["x"]), _fixed(hero["y"]), _fixed(hero["vx"]), _fixed(hero["vy"])
    lift = 0 if not push else JUMP_FRAMES + 1 if hero["may_jump"] else hero["lift"]
    blocked = False
    for _ in range(LONGEST_FLIGHT):
        vy = -_fixed(LIFT) * min(lift, JUMP_FRAMES) if lift > 0 else vy
        vx, lift, row = vx + _fixed(push), lift - 1, y >> CELL
        if tile_at(world, hero, (x + vx) >> CELL, row) == SOLID:
            vx, blocked = 0, True
        x += vx
        if vy < 0:
            if tile_at(world, hero, x >> CELL, (y + vy - HEIGHT * ONE) >> CELL) == SOLID:
                vy = lift = 0
        # `&` costs the processor one guess, where `and` would cost two.
        elif ((y + vy + ONE) >> CELL > row) & (tile_at(world, hero, x >> CELL, row + 1) != AIR):
            return HIT_WALL if blocked and not vx else _room(world, hero, x >> CELL, row)
        y, vx = y + vy, vx * _fixed(DRAG) >> BITS
        vy = (vy * _fixed(AIR_DRAG) >> BITS) + _fixed(GRAVITY)
    return _room(world, hero, x >> CELL, y >> CELL)


@inline
def _fixed(number: float) -> int:
    return int(number * ONE)


@inline
def _room(world: World, hero: Record, column: int, row: int) -> int:
    """Columns of ground from under a cell to the next pit; 0 over a pit."""
    columns: int = outlook_at(world, hero, column, row)["pit_in"]
    return columns


@inline
def _wall_height(world: World, hero: Record, column: int, row: int) -> int:
    height = 0
    while height <= REACH and tile_at(world, hero, column, row - height) == SOLID:
        height += 1
    return height


@inline
def _headroom(world: World, hero: Record, column: int, row: int) -> int:
    """Rows up to the first solid tile over this column or the next."""
    up = 1
    while (
        up <= REACH + 1
        and max(tile_at(world, hero, column, row - up), tile_at(world, hero, column + 1, row - up))
        != SOLID
    ):
        up += 1
    return up


@inline
def _ledge(world: World, hero: Record, column: int, row: int) -> int:
    """Columns to the first floor that is higher than the hero and within a jump's rise."""
    ahead = 0
    while ahead < 8 and outlook_at(world, hero, column + ahead, row - REACH)["ground"] > row:
        ahead += 1
    return ahead
