import numpy as np
import pytest

from assets import FOLDER
from game.platformer.episode import replay
from game.platformer.generator import generate
from game.platformer.physics import CLEARED
from game.platformer.shape import Shape
from game.platformer.solver import verdict as verdicts
from game.platformer.solver.bound import may_be_clearable
from game.platformer.solver.search import Grain, search
from game.platformer.solver.verdict import solve
from game.platformer.stage import Stage
from game.platformer.stage_file import parse_stage, read_stages
from game.platformer.world import pack


def assert_cleared(stage):
    verdict = solve(stage)
    assert verdict.clearable is True, stage.name
    end = replay(pack([stage]), np.array(verdict.route.buttons, np.uint8))[-1]
    assert end["status"] == CLEARED
    assert may_be_clearable(stage)


def pit(width):
    return parse_stage("M\n" + "X" * 30 + "-" * width + "X" * 10, "pit")


def wall(height):
    return parse_stage(("-" * 20 + "X\n") * height + "X" * 30, "wall")


def rough(rng):
    """A small stage of any shape, with a wall or a pit near the limit of what can be passed."""
    solid, platform, walker = rng.random(3) ** 3 * [0.3, 0.08, 0.06]
    chances = [1 - solid - platform - walker, solid, platform, walker]
    cells = rng.choice(np.frombuffer(b"-X%g", np.uint8), (28, 10), p=chances)
    cells[:, -1] = ord("X")
    if rng.random() < 0.5:
        cells[20, -rng.integers(6, 11) :] = ord("X")
    else:
        cells[-rng.integers(12, 18) : -2, rng.integers(6) :] = ord("-")
    cells[0, -2] = ord("M")
    return Stage("rough", cells, (0, 8), 27)


@pytest.mark.parametrize("shape", [Shape(), Shape(length=600, steps=40, pits=40, enemies=40)])
def test_generated_stages_can_be_cleared(shape):
    for seed in range(50):
        assert_cleared(generate(shape, seed))


def test_the_samples_can_be_cleared():
    for stage in read_stages([FOLDER / "stages"]):
        assert_cleared(stage)


def test_every_public_level_can_be_cleared(public_levels):
    for stage in read_stages([public_levels]):
        assert_cleared(stage)


@pytest.mark.parametrize(
    ("possible", "too_much", "last"), [(wall(4), wall(5), 19), (pit(11), pit(13), 30)]
)
def test_the_verdict_turns_at_the_limit_of_a_jump(possible, too_much, last):
    assert_cleared(possible)
    verdict = solve(too_much)
    assert (verdict.clearable, verdict.route.column) == (False, last)


def test_a_wall_that_only_a_bounce_gets_over():
    ledge = ["-" * 22 + "g", "-" * 18 + "XXXXX", "-", "-", "-"]
    rows = [*ledge, *["-" * 20 + "X"] * 4, "M".ljust(20, "-") + "X", "X" * 30]
    assert_cleared(parse_stage("\n".join(rows), "bounce"))
    assert solve(parse_stage("\n".join(rows).replace("g", "y"), "spiked")).clearable is False


def test_a_way_that_leads_far_to_the_left():
    wall = "-" * 290 + "X"
    rows = ["-", "%%%" + "X" * 297, wall, wall, "M".rjust(288, "-") + "--X", "X" * 300]
    assert_cleared(parse_stage("\n".join(rows), "back"))


def test_a_search_that_runs_out_is_no_refusal(monkeypatch):
    monkeypatch.setattr(verdicts, "GRAINS", [Grain(3, 8.0, 20)])
    assert solve(generate(Shape(), 0)).clearable is None


def test_the_bound_never_refuses_a_stage_that_can_be_cleared():
    rng = np.random.default_rng(0)
    refused = [stage for _ in range(300) if not may_be_clearable(stage := rough(rng))]
    assert len(refused) > 20
    for stage in refused:
        assert not search(pack([stage]), Grain(2, 4.0, 10_000)).cleared
