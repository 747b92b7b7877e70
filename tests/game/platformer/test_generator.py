import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.errors import InputError
from game.platformer.generator import generate, generate_world
from game.platformer.shape import Shape
from game.platformer.world import pack

FULL = Shape(length=61, steps=5, pits=1, enemies=9)


@given(st.integers(0, 10**6), st.sampled_from([Shape(), FULL, Shape(length=900, enemies=40)]))
def test_a_stage_has_what_was_asked_for(seed, shape):
    stage = generate(shape, seed)
    heights = (stage.cells == ord("X")).sum(axis=1)
    pit_edges = np.flatnonzero(np.diff(heights == 0)).reshape(-1, 2) + 1
    ground = np.flatnonzero(heights)
    rises = np.diff(heights[ground])
    steps = ground[1:][rises != 0]
    starts = np.sort([*steps, *pit_edges[:, 0]])
    enemies = np.argwhere(stage.cells == ord("g"))

    assert (len(heights), len(steps), len(pit_edges)) == (shape.length, shape.steps, shape.pits)
    assert set(np.diff(pit_edges).flat) <= {2, 3, 4}
    assert abs(rises).max() <= 3
    assert heights.max() <= 8
    assert 10 <= starts[0] <= starts[-1] <= shape.length - 11
    assert np.diff(starts).min() >= 7
    assert len(enemies) == shape.enemies
    for column, row in enemies:
        assert 20 <= column <= shape.length - 11
        assert list(heights[column - 3 : column + 1]) == [15 - row] * 4


def test_a_generated_world_begins_with_the_stage_of_its_seed():
    alone, first = pack([generate(Shape(), 7)]), generate_world(Shape(), 3, 7)
    assert alone.courses[0] == first.courses[0]
    assert np.array_equal(alone.outlooks, first.outlooks[:150])
    assert not np.array_equal(alone.tiles, first.tiles[150:300])


@pytest.mark.parametrize("values", [{"length": 60}, {"enemies": 100}])
def test_a_shape_that_cannot_fit_is_refused(values):
    with pytest.raises(InputError, match="has room for"):
        Shape(**values)
