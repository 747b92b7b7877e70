"""How the hero, the enemies and the flag hold themselves. Few poses, so that sprites are reused."""

import math
from functools import cache

from game.platformer.drawing.art import Picture
from game.platformer.episode import EnemyView

STEPS = 8  # poses in a cycle
STRIDE = 44  # pixels that the hero covers in one
DASHING = 5.5  # pixels a frame; more than walking reaches
BLINK = ("eyes", "translate(0 -9.5) scale(1 .2) translate(0 9.7)")


def hero(x: float, vx: float, vy: float, on_ground: bool, time: float, left: bool) -> Picture:
    if not on_ground:
        return _airborne(max(min(round(vy / 5), 2), -2), left)
    if abs(vx) < 0.5:
        return _standing(int(time / 4) % STEPS, time % 70 > 67, left)
    return _running(int(STEPS * (-x if left else x) / STRIDE) % STEPS, abs(vx) > DASHING, left)


@cache
def knocked_out(turn: int) -> Picture:
    """Tumbling, `turn` twelfths of the way round."""
    pose = _hero(lean=0, stretch=1, front=(4, -1), back=(-4, -1), wind=-30, left=False).pose
    return Picture("hero", ("hero",), (*pose, BLINK), f"rotate({-30 * turn} 0 -8)")


@cache
def _standing(step: int, blinks: bool, left: bool) -> Picture:
    breath = math.sin(math.tau * step / STEPS)
    picture = _hero(0, 1 + 0.025 * breath, (-2.2, 0), (2.2, 0), -42 + 5 * breath, left)
    return picture._replace(pose=(*picture.pose, BLINK)) if blinks else picture


@cache
def _running(step: int, dashing: bool, left: bool) -> Picture:
    angle = math.tau * step / STEPS
    reach, lift = 3.8 * math.cos(angle), 2 * math.sin(angle)
    front, back = (reach, min(lift, 0)), (-reach, min(-lift, 0))
    lean, bob = 13 if dashing else 6, 1 + 0.03 * abs(lift)
    return _hero(lean, bob, front, back, 12 * math.sin(2 * angle) - lean, left)


@cache
def _airborne(fall: int, left: bool) -> Picture:
    """`fall` goes from -2, rising fast, to 2."""
    front, back = (-3 + fall / 2, -0.8), (3.4, -1.6 + fall / 2)
    return _hero(5 + 2 * fall, 1.04 - 0.04 * fall, front, back, 20 * fall, left)


def _hero(
    lean: float,
    stretch: float,
    front: tuple[float, float],
    back: tuple[float, float],
    wind: float,
    left: bool,
) -> Picture:
    """Angles are degrees; `wind` lifts the scarf, and `front` and `back` place the feet."""
    pose = {
        "body": f"rotate({lean} 0 -3) scale({1 / stretch:.3f} {stretch:.3f})",
        "front-foot": "translate({:.2f} {:.2f})".format(*front),
        "back-foot": "translate({:.2f} {:.2f})".format(*back),
        "scarf": f"rotate({wind:.1f} -5 -5.5)",
        "sprout": f"rotate({wind / 4 - 1.5 * lean + 8:.1f} 0 -14)",
    }
    return Picture("hero", ("hero",), tuple(pose.items()), _facing(left))


def enemy(view: EnemyView) -> Picture:
    return _enemy(view.spiked, not view.vx, int(view.x / 2) % STEPS if view.vx else 0, view.vx <= 0)


@cache
def _enemy(spiked: bool, asleep: bool, step: int, left: bool) -> Picture:
    swing = math.sin(math.tau * step / STEPS)
    pose = (
        ("front-foot", f"translate({1.3 * swing:.2f} 0)"),
        ("back-foot", f"translate({-1.3 * swing:.2f} 0)"),
    )
    parts = "spiked" if spiked else "walker", "asleep" if asleep else "awake"
    return Picture("enemies", parts, pose, f"{_facing(left)} rotate({3 * swing:.1f})")


def squashed() -> Picture:
    return Picture("enemies", ("walker", "asleep"), transform="scale(-1.25 .35)")


@cache
def flag(step: int) -> Picture:
    """Four strips of cloth, each sheared to meet the next, as a wave runs along them."""
    edges = [0.55 * edge * math.sin(1.3 * edge - math.tau * step / STEPS) for edge in range(5)]
    slopes = [(edges[strip + 1] - edges[strip]) / 6 for strip in range(4)]
    pose = tuple(
        (f"strip-{strip}", f"matrix(1 {slope:.3f} 0 1 0 {edges[strip] - 6 * strip * slope:.3f})")
        for strip, slope in enumerate(slopes)
    )
    return Picture("flag", ("flag",), pose)


def _facing(left: bool) -> str:
    return "scale(-1 1)" if left else ""
