"""The world between two frames, so that 24 frames a second look smooth on any screen."""

from collections.abc import Sequence
from dataclasses import replace

from game.platformer.episode import Frame


def frame_at(frames: Sequence[Frame], time: float) -> Frame:
    """The state at a fractional index into consecutive frames. Past the last it stays."""
    index = int(time)
    if index >= len(frames) - 1:
        return frames[len(frames) - 1]
    before, after, part = frames[index], frames[index + 1], time - index

    def mix(start: float, end: float) -> float:
        return start + (end - start) * part

    later = {enemy.spawn: enemy for enemy in after.enemies if enemy.vx}
    enemies = tuple(
        enemy._replace(x=mix(enemy.x, moved.x), y=mix(enemy.y, moved.y))
        if (moved := later.get(enemy.spawn))
        else enemy
        for enemy in before.enemies
    )
    return replace(before, x=mix(before.x, after.x), y=mix(before.y, after.y), enemies=enemies)
