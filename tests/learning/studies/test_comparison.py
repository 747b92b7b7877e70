import math
from dataclasses import replace

import numpy as np
import pytest

from game.errors import InputError
from game.settings import changed, to_toml
from learning.modular import run as modular
from learning.modular.evaluation import on_unseen
from learning.modular.settings import DEPARTURES, RunSettings, settings_from
from learning.modular.trials import Score
from learning.studies import comparison as comparing
from learning.studies.comparison import plan, run
from learning.studies.outcomes import Outcome, Point, Record
from learning.studies.platformer_paper import platformer_claims, steepest_rise
from learning.studies.setups import (
    QUESTIONS,
    SETUPS,
    WITHOUT,
    ComparisonSettings,
    read_setup,
    spell_setup,
)

SMALL = ComparisonSettings(
    seeds=3, budget=0.05, unseen=30, common="population=4,updates=1000,validation=10"
)


def finish(settings, threads=1):
    return list(run(plan(settings), threads))[-1]


def record(rates, population=None, usage=None):
    """A made-up run of 100 frames a generation, judged on 100 stages."""
    points = tuple(
        Point(100 * n, Score(100, round(100 * rate)), training)
        for n, (rate, training) in enumerate(zip(rates, population or rates, strict=True), 1)
    )
    return Record(0, points, 7, [["vx"]], usage)


def outcome(*runs):
    settings = RunSettings(generations=len(runs[0]))
    return Outcome("made-up", settings, len(runs), tuple(map(record, runs)))


def test_every_named_setup_runs_within_the_budget():
    done = finish(changed(SMALL, setups=list(SETUPS), seeds=1), threads=2)
    assert done.finished
    for each in done.outcomes:
        assert 0.98 * 48_000 < each.frames <= 48_000, each.name


def test_every_departure_and_question_is_covered():
    assert len({read_setup(name) for name in ("tuned", *WITHOUT)}) == len(DEPARTURES) + 1
    assert changed(read_setup(",".join(WITHOUT)), preset="paper") == read_setup("paper")
    for question in QUESTIONS.values():
        asked = ComparisonSettings(setups=question.setups)
        assert len({each.settings for each in plan(asked).outcomes}) == len(question.setups)
        assert asked.title == question.text


def test_one_table_makes_the_whole_populations_updates():
    alone = read_setup("population=10,updates=500", "one-table")
    assert (alone.population, alone.updates, alone.modules, alone.sensors) == (1, 5000, 1, 12)


def test_later_parts_override_earlier_ones(tmp_path):
    (tmp_path / "a, b.toml").write_text("alpha = 0.5\ngamma = 0.8")
    (tmp_path / "c.toml").write_text("alpha = 0.5\ngamma = 0.8")
    assert read_setup(f"{tmp_path}/a, b.toml").gamma == 0.8
    both = read_setup("tau=3,alpha=0.9", f"paper, {tmp_path}/c.toml, gamma = 0.7")
    assert both == settings_from({"preset": "paper", "tau": 3, "alpha": 0.5, "gamma": 0.7})
    assert read_setup("designed-masks,masks=vx+vy,masks=jump").masks == ("vx+vy", "jump")


@pytest.mark.parametrize("name", [*SETUPS, "paper,gate=summed,masks=vx+vy,masks=jump"])
def test_a_setup_can_be_spelled_out_or_saved(name, tmp_path):
    setup = read_setup(name)
    (tmp_path / "a.toml").write_text(to_toml(setup), "utf-8")
    assert read_setup(spell_setup(setup)) == read_setup(f"{tmp_path}/a.toml") == setup


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"setups": ["tunde"]}, "Did you mean 'tuned'"),
        ({"setups": ["alpah=1"]}, "Did you mean 'alpha'"),
        ({"setups": ["paper,alpha=nan"]}, "set-up paper,alpha=nan: alpha must be"),
        ({"setups": ["seed=3"]}, "seed cannot be set"),
        ({"setups": ["missing.toml"]}, "Cannot read missing.toml"),
        ({"setups": ["tuned", "tuned"]}, "twice"),
        ({"setups": []}, "from 1 to 32"),
        ({"common": "alpah=1"}, "In common: Unknown setting"),
        ({"budget": 0.001}, "pays for 0"),
        ({"budget": 10**5}, "1 to 100,000"),
        ({"test_stage": ["missing.txt"]}, "missing.txt"),
    ],
)
def test_refusals_come_before_any_work(values, message):
    with pytest.raises(InputError, match=message):
        plan(changed(SMALL, **values))


def test_a_compared_run_is_an_ordinary_run(monkeypatch):
    monkeypatch.setattr(modular, "MOST_BYTES", 1)  # a comparison keeps no history to outgrow
    for each in finish(changed(SMALL, seed=5)).outcomes:
        state = modular.start(changed(each.settings, seed=7))
        for point in each.records[2].points:
            state = modular.advance(state)
            assert point.frames == state.frames
            assert point.unseen == on_unseen(state.settings, state.champion.team, 30, seed=7)
        assert each.records[2].cells == state.champion.team.cells > 0


def test_results_do_not_depend_on_threads_or_on_how_many_run_abreast(monkeypatch):
    def points(done):
        return [[record.points for record in each.records] for each in done.outcomes]

    together = points(finish(SMALL, threads=2))
    monkeypatch.setattr(comparing, "AT_ONCE", 1)
    assert points(finish(SMALL)) == together


def test_setups_with_unlike_generations_keep_pace_in_frames():
    steps = list(run(plan(changed(SMALL, setups=["tuned", "updates=250"]))))
    assert [each.settings.generations for each in steps[-1].outcomes] == [4, 16]
    for long, short in (step.outcomes for step in steps):
        assert abs(long.progress - short.progress) <= 1 / 4


def test_champions_can_be_judged_on_stage_files(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text("------\n-M--F-\nXXXXXX")
    done = finish(changed(SMALL, test_stage=[str(tmp_path)], seeds=1))
    assert done.outcomes[0].records[0].points[-1].unseen.episodes == 2
    assert "2 test stage files" in done.method


def test_seeds_that_never_reach_the_goal_count_against_the_median():
    never, late, early = [0.1, 0.89], [0.5, 0.9], [0.95, 0.8]
    assert outcome(early, early, late).frames_to_goal == 100
    assert outcome(early, late, never).frames_to_goal == 200
    assert outcome(early, never).frames_to_goal == math.inf
    assert outcome(early, never, never).reached == 1


def test_the_lead_is_paired_by_seed():
    ahead, behind = outcome([0.3], [0.6], [0.9]), outcome([0.21], [0.5], [0.79])
    lead = ahead.lead_over(behind)
    assert (lead.mean, lead.margin) == pytest.approx((0.1, 4.303 * 0.01 / 3**0.5), rel=1e-3)


def test_an_unfinished_seed_is_in_the_curve_but_not_in_the_table():
    partial = outcome([0.2, 0.8], [0.4, 1.0], [0.6])
    assert partial.curve.seeds.tolist() == [3, 2]
    assert partial.curve.mean == pytest.approx([0.4, 0.9])
    assert partial.curve.high[1] == 1
    assert partial.clear_rate.mean == pytest.approx(0.9)
    assert partial.progress == 5 / 6


@pytest.mark.parametrize("generation", [2, 30, 70])
def test_the_steepest_rise_is_found(generation):
    rates = np.where(np.arange(1, 101) < generation, 0.1, 0.6)
    assert steepest_rise(rates) == (generation, pytest.approx(0.5))


def test_verdicts_follow_the_data():
    def verdicts(rates, share):
        made = record([0] * 100, rates, np.full((3, 12), share))
        run = replace(outcome([0] * 100), name="paper", records=(made,) * 3)
        return [claim.holds for claim in platformer_claims((run,))]

    as_published = [0.1] * 69 + [0.6] * 20 + [0.5] * 11
    assert verdicts(as_published, 0.9) == [True, True, True, True]
    assert verdicts([0.1] * 9 + [0.6] * 91, 0.9) == [True, False, True, False]
    assert verdicts([0.1] * 100, 0.3) == [False] * 4


def test_a_preset_after_an_exported_file_changes_what_the_file_left_alone(tmp_path):
    mine = tmp_path / "mine.toml"
    mine.write_text(to_toml(read_setup("population=6")), "utf-8")
    assert read_setup(str(mine), "paper") == read_setup("paper,population=6")
    assert read_setup("wide,gamma=0.5", str(mine)) == read_setup("population=6")


def test_the_method_says_when_setups_sit_different_tests():
    def method(other):
        return plan(ComparisonSettings(setups=("tuned", other))).method

    assert "own shape" in method("pits=0")
    assert "own shape" not in method("paper")
