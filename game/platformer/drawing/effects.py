"""Dust, stars and confetti. Each is worked out from its age in frames, so none keeps any state."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from game.platformer.drawing import figures
from game.platformer.drawing.art import Colour, Picture
from game.platformer.episode import Frame
from game.platformer.physics import HEIGHT

LIFE = 10  # frames for which dust and stars last
CONFETTI_LIFE = 48
CONFETTI: tuple[Colour, ...] = ((239, 71, 111), (255, 210, 63), (34, 195, 207), (255, 255, 255))


class Placed(NamedTuple):
    """A picture with its origin at a point of the world."""

    picture: Picture
    x: float
    y: float
    opacity: float = 1
    tint: Colour | None = None


def effect(part: str, size: float = 1, angle: int = 0) -> Picture:
    return Picture("effects", (part,), transform=f"scale({size:.1f}) rotate({angle})")


def traces(frames: Sequence[Frame], time: float) -> Iterator[Placed]:
    """What the hero's last few steps, landings and stomps have left behind."""
    recent = range(max(int(time) - LIFE, 0), min(int(time) + 1, len(frames)))
    for earlier, index in pairwise(recent):
        before, frame, spent = frames[earlier], frames[index], (time - index) / LIFE
        if frame.stomps > before.stomps:
            feet = frame.y + HEIGHT / 2
            yield Placed(figures.squashed(), frame.x, feet, 2 - 2 * spent)
            yield from stars(frame.x, feet - 4, spent)
        elif frame.on_ground and not before.on_ground and before.vy > 4:
            yield from (_dust(frame.x, frame.y, side, spent) for side in (-1, 1))
        elif frame.on_ground and abs(frame.vx) > figures.DASHING and frame.number % 2:
            yield _dust(frame.x, frame.y, -math.copysign(0.5, frame.vx), spent)


def _dust(x: float, y: float, drift: float, spent: float) -> Placed:
    puff = effect("puff", 0.8 - 0.6 * spent)
    return Placed(puff, x + drift * (4 + 9 * spent), y - 2 - 3 * spent, 0.75)


def stars(x: float, y: float, spent: float) -> Iterator[Placed]:
    """A ring that widens as `spent` goes from 0 to 1."""
    if spent < 1:
        reach = 6 + 18 * math.sqrt(spent)
        for point in range(6):
            angle = math.tau * point / 6
            star = effect("star", 1.2 - spent)
            yield Placed(star, x + reach * math.cos(angle), y + reach * math.sin(angle))


def confetti(x: float, y: float, age: float) -> Iterator[Placed]:
    if age < CONFETTI_LIFE:
        for piece in range(40):
            angle = 2.4 * piece  # the golden angle scatters them evenly
            reach = 9 * math.sqrt(piece + 1) * (1 - math.exp(-age / 4))
            yield Placed(
                effect("confetti", angle=45 * (int(piece + age / 2) % 4)),
                x + reach * math.cos(angle),
                y + reach * math.sin(angle) + age**2 / 40,
                min((CONFETTI_LIFE - age) / LIFE, 1),
                CONFETTI[piece % len(CONFETTI)],
            )
