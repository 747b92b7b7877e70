import numpy as np
import pytest

from learning.studies.intervals import interval, student_95


@pytest.mark.parametrize(
    ("freedom", "t"), [(1, 12.706), (2, 4.303), (9, 2.262), (30, 2.042), (100_000, 1.960)]
)
def test_students_table(freedom, t):
    assert student_95(freedom) == pytest.approx(t, abs=0.001)


def test_worked_on_paper():
    result = interval([1, 2, 3])  # the standard deviation is 1
    assert (result.low, result.high) == pytest.approx((2 - 2.484, 2 + 2.484), abs=0.001)


def test_curves_cover_the_truth_95_times_in_100():
    result = interval(np.random.default_rng(0).normal(size=(5, 20_000)))
    assert ((result.low < 0) & (result.high > 0)).mean() == pytest.approx(0.95, abs=0.005)


def test_one_sample_has_no_margin():
    assert np.isnan(interval([4]).margin)
