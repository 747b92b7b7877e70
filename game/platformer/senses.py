"""What each sensor means and how its measurement falls into bins. `sensors.py` measures."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any

NOTHING = 255  # the measurement when there is nothing in sight; others lie within ±LARGEST
LARGEST = 250

# On the ground, and while a jump is held, vy's measurement is one of these in place of a speed.
HELD, READY, MUST_RELEASE = -100, 100, 101


@dataclass(frozen=True)
class Sensor:
    name: str  # as in settings
    label: str
    about: str  # what it looks at: "enemy", "pit", "step", "hero"...
    meaning: str
    edges: tuple[int, ...]  # a measurement's bin is the number of edges that it reaches
    names: tuple[str, ...] = ()  # of the bins, where their ranges in `unit` would say less
    unit: str = "px"
    may_be_none: bool = True  # then a last bin stands for nothing in sight

    @property
    def bins(self) -> int:
        return len(self.edges) + 1 + self.may_be_none

    @cached_property
    def readings(self) -> tuple[str, ...]:
        """Each bin in a word or two."""
        ranges = [f"{low} to {high}" for low, high in pairwise(self.edges)]
        ranges = [f"under {self.edges[0]}", *ranges, f"{self.edges[-1]}+"]
        names = self.names or tuple(f"{text} {self.unit}".replace("-", "−") for text in ranges)
        return (*names, "none") if self.may_be_none else names


@dataclass(frozen=True)
class SensorSet:
    sensors: tuple[Sensor, ...]
    enemy_behind: int  # how far it sees, in pixels
    enemy_ahead: int
    pit_ahead: int
    step_ahead: int

    @property
    def names(self) -> list[str]:
        return [sensor.name for sensor in self.sensors]

    @cached_property
    def shifts(self) -> list[int]:
        """All readings are packed in one 63-bit integer. This is where each sensor's begins."""
        widths = [(sensor.bins - 1).bit_length() for sensor in self.sensors]
        if sum(widths) > 63:
            raise ValueError("These sensors have too many bins for one integer.")
        return list(accumulate(widths[:-1], initial=0))

    @cached_property
    def fields(self) -> list[int]:
        """Each sensor's bits in that integer."""
        return [
            (2 ** (sensor.bins - 1).bit_length() - 1) << shift
            for sensor, shift in zip(self.sensors, self.shifts, strict=True)
        ]

    def bits(self, sensors: Iterable[int]) -> int:
        """The bits of these sensors: what is sensed, ANDed with them, is a state."""
        return sum(self.fields[sensor] for sensor in sensors)


def _tiles(first: int, last: int) -> tuple[int, ...]:
    return tuple(range(16 * first, 16 * last + 1, 16))


_COARSE = (
    Sensor(
        "enemy_x", "Enemy distance", "enemy", "How far ahead the nearest enemy is.", _tiles(-1, 7)
    ),
    Sensor(
        "enemy_y",
        "Enemy height",
        "enemy",
        "How far above the hero that enemy is.",
        (-12, 12),
        ("below", "level", "above"),
    ),
    Sensor(
        "enemy_direction",
        "Enemy heading",
        "enemy",
        "Which way that enemy walks.",
        (0,),
        ("left", "right"),
    ),
    Sensor(
        "pit_x",
        "Pit distance",
        "pit",
        "How far ahead the next pit begins.",
        (0, *_tiles(1, 7)),
        ("over it", *(f"{n} tile{'s' * (n > 1)}" for n in range(1, 9))),
    ),
    Sensor(
        "pit_y",
        "Height over pit",
        "pit",
        "How high the hero is above that pit's far rim.",
        (0, 8, 36),
        ("below rim", "level", "low", "high"),
    ),
    Sensor(
        "pit_width",
        "Pit width",
        "pit",
        "How much of that pit is still to be crossed.",
        (3, 4),
        ("1–2 tiles", "3 tiles", "4+ tiles"),
    ),
    Sensor(
        "step_x",
        "Step distance",
        "step",
        "How far ahead the ground next changes level.",
        _tiles(1, 6),
    ),
    Sensor(
        "step_y",
        "Height over step",
        "step",
        "How high the hero is above the ground beyond that step.",
        (0, 24),
        ("below", "level", "above"),
    ),
    Sensor(
        "step_height",
        "Step height",
        "step",
        "How far that step goes up or down.",
        (0, 2),
        ("down", "up 1", "up 2+"),
    ),
    Sensor(
        "vx",
        "Running speed",
        "hero",
        "How fast the hero moves to the right.",
        (1, 3, 5, 8),
        unit="px/f",
        may_be_none=False,
    ),
    Sensor(
        "vy",
        "Vertical speed",
        "hero",
        "Whether the hero is rising or falling, and how fast.",
        (-4, 1, READY),
        ("rising", "at the top", "falling", "on ground"),
        may_be_none=False,
    ),
    Sensor(
        "jump",
        "Jump state",
        "hero",
        "Whether a jump can start now, or is under way.",
        (1, 2, 3),
        ("ready", "must release", "rising", "falling"),
        may_be_none=False,
    ),
)


def _rebinned(sensors: Iterable[Sensor], **bins: list[Any]) -> tuple[Sensor, ...]:
    """The sensors with other bins, each given as its edges and then any names."""
    return tuple(
        replace(sensor, edges=bins[sensor.name][0], names=tuple(bins[sensor.name][1:]))
        if sensor.name in bins
        else sensor
        for sensor in sensors
    )


_FINE = _rebinned(
    _COARSE,
    enemy_x=[(-12, 0, 12, 20, 28, 36, 48, 60, 76, 92, 112)],
    enemy_y=[(-72, -48, -28, -11, 12, 36)],
    pit_x=[(-40, -20, 0, 12, 24, 36, 52, 72, 96, 128, 160)],
    pit_y=[(0, 1, 20, 40, 64)],
    step_x=[(8, 20, 36, 56, 80)],
    vy=[
        (HELD + 3, HELD + 6, -50, 0, 7, 12, READY, MUST_RELEASE),
        "jump ending",
        "jump held",
        "taking off",
        "rising",
        "at the top",
        "falling",
        "plunging",
        "standing",
        "just landed",
    ],
)

_LANDINGS = (
    (0, 1, 2, 3, 5, 8),
    (
        "at a wall",
        "in a pit",
        "on the edge",
        "2 tiles of room",
        "3–4 tiles of room",
        "5–7 tiles of room",
        "in the open",
    ),
)
_WIDE = (
    *_rebinned(
        _FINE,
        pit_y=[(-52, -36, -20, 0, 1, 20, 40, 64)],
        step_y=[(-68, -36, -20, 0, 1, 24)],
        vx=[(-2, 1, 3, 5, 7, 9)],
    ),
    Sensor(
        "leap",
        "Dashing landing",
        "landing",
        "Where a dash with jump held would come down.",
        *_LANDINGS,
        may_be_none=False,
    ),
    Sensor(
        "stride",
        "Walking landing",
        "landing",
        "Where a walk with jump held would come down.",
        *_LANDINGS,
        may_be_none=False,
    ),
    Sensor(
        "drop",
        "Coasting landing",
        "landing",
        "Where the hero would come down with every button let go.",
        *_LANDINGS,
        may_be_none=False,
    ),
    Sensor(
        "altitude", "Altitude", "hero", "How high the hero is above the floor beneath it.", (12, 40)
    ),
    Sensor(
        "wall",
        "Wall height",
        "step",
        "How far the wall just ahead rises above the hero's feet.",
        (1, 3, 5),
        ("no wall", "1–2 tiles", "3–4 tiles", "5+ tiles"),
        may_be_none=False,
    ),
    Sensor(
        "ceiling",
        "Ceiling",
        "ceiling",
        "How far overhead the nearest block is.",
        (3, 4, 6),
        ("1–2 tiles", "3 tiles", "4–5 tiles", "open sky"),
        may_be_none=False,
    ),
    Sensor(
        "ledge",
        "Ledge distance",
        "step",
        "How far ahead a higher floor is that a jump could reach.",
        (2, 5, 8),
        ("here", "2–4 tiles", "5–7 tiles", "none"),
        may_be_none=False,
    ),
    Sensor(
        "island",
        "Ground past pit",
        "pit",
        "How much ground lies between the next pit and the one after.",
        (3, 6),
        ("1–2 tiles", "3–5 tiles", "6+ tiles"),
    ),
    Sensor(
        "spikes",
        "Spikes",
        "enemy",
        "Whether the nearest enemy is spiked, and so cannot be stomped.",
        (1,),
        ("no", "yes"),
        may_be_none=False,
    ),
    Sensor(
        "second_x",
        "2nd enemy distance",
        "enemy",
        "How far ahead the second nearest enemy is.",
        (0, 20, 40, 60, 84, 112),
    ),
    Sensor(
        "second_y",
        "2nd enemy height",
        "enemy",
        "How far above the hero that second enemy is.",
        (-36, 12),
    ),
)

SENSOR_SETS = {
    "wide": SensorSet(_WIDE, enemy_behind=32, enemy_ahead=152, pit_ahead=192, step_ahead=112),
    "coarse": SensorSet(_COARSE, enemy_behind=32, enemy_ahead=128, pit_ahead=128, step_ahead=112),
    "fine": SensorSet(_FINE, enemy_behind=32, enemy_ahead=152, pit_ahead=192, step_ahead=112),
}
