"""The views that open on demand."""

import re

import pytest

from learning.modular.evaluation import on_unseen
from learning.modular.probing import switched_off
from learning.modular.team import Gene
from ui.charts.chart import save_chart
from ui.charts.evolution import SensorUse
from ui.evolve.ancestry import steps
from ui.shell.tour import STOPS


def test_hovering_a_sensor_explains_it_and_points_it_out(driver, tab):
    sensor = tab.settings.senses.sensors[3]
    driver.move(sensor.label)
    reading = sensor.readings[tab.programme.race.decision.readings[3]]
    assert sensor.meaning in driver.shown()
    assert f"{sensor.label}: {reading}" in driver.shown()


def test_senses_dim_what_is_not_sensed(driver, tab):
    corner = tab.spots["race"].move(-4, 60).topright
    bright = driver.window.canvas.surface.get_at(corner).grayscale().r
    driver.click("Senses")
    assert driver.window.canvas.surface.get_at(corner).grayscale().r < 0.7 * bright


def test_the_microscope_writes_out_sums_that_add_up(driver, tab):
    driver.click("Microscope")
    driver.until(lambda: "Decision 1" in driver.shown())
    driver.press("pagedown", "right")
    assert "Decision 1,002" in driver.shown()
    text = re.sub("[()]", "", driver.shown()).replace("−", "-")
    updates = re.findall(r"Q ← (\S+) \+ (\S+) × (\S+) = (\S+)", text)
    decision = tab.view.shown[1]
    for numbers, module in zip(updates, decision.modules, strict=True):
        old, alpha, error, new = map(float, numbers)
        assert old == pytest.approx(module.q[decision.action], abs=0.006)
        assert new == pytest.approx(old + alpha * error, abs=0.05)
    driver.press("pagedown", "right")
    assert "last decision" in driver.shown()


def test_a_policy_map_is_of_the_chosen_module_and_exports(driver, tab, tmp_path):
    driver.press("l", "down", "right")
    policy = tab.view.policy
    assert policy.module is tab.programme.race.attempt.team.modules[1]
    driver.press("ctrl+e", "left", "return", "return")
    driver.until(lambda: "Saved" in driver.shown())
    head, *rows = (tmp_path / "policy.csv").read_text(encoding="utf-8").splitlines()
    assert head.startswith(tab.settings.senses.names[policy.across])
    assert len(rows) == (policy.map.visits > 0).sum() > 0


def test_switching_a_module_off_changes_only_a_copy(driver, tab):
    state, genes = tab.state, tab.champion.genes
    driver.click((driver.find("Now")[0] + 38, driver.find("Now")[1]))
    driver.until(lambda: tab.view.before and tab.view.after)
    assert "A is off" in driver.shown()
    assert tab.view.before == on_unseen(tab.settings, tab.champion)
    assert tab.view.after == on_unseen(tab.settings, switched_off(tab.champion, 0))
    assert (tab.state, tab.champion.genes) == (state, genes)


def test_a_copy_with_an_empty_mask_does_not_reach_another_view(driver, begin, finish):
    tab = finish(begin(sensors=1))
    driver.press("b", "down", "down", "return")
    driver.until(lambda: tab.programme.race.attempt.team.genes[0].mask == ())
    driver.press("l")
    assert tab.programme.race.attempt.team is tab.champion


def test_ancestry_is_the_papers_figure():
    child = Gene(mask=(0, 3), signals=(), origin="child", parents=((0, 1), (0, 2)), drawn=(0, 2))
    assert steps(child, 4) == {
        "Parent 1": [1, 1, 0, 0],
        "Parent 2": [1, 0, 1, 0],
        "Sum": [2, 1, 1, 0],
        "Drawn": [1, 0, 1, 0],
        "Mutation": [0, 0, -1, 1],
        "Mask": [1, 0, 0, 1],
    }


@pytest.mark.parametrize(
    "values",
    [
        {"preset": "auto", "modules": 8},
        {"preset": "wide", "modules": 1, "sensors": 1},
        {"preset": "paper", "population": 1},
    ],
    ids=lambda values: values["preset"],
)
def test_every_view_opens_on_other_kinds_of_run(driver, begin, finish, values, tmp_path):
    tab = begin(**values)
    driver.resize((1024, 640))
    driver.press("e", "l", "a", "escape")  # before any training
    finish(tab)
    for key, title in {"m": "Decision", "l": "has learned", "b": "Before", "a": "Mask"}.items():
        driver.press(key, "down", "f", "return")
        driver.until(lambda title=title: title in driver.shown() and not driver.window.jobs)
    for sensor in tab.settings.senses.sensors:
        assert sensor.label in driver.shown()
    save_chart(SensorUse, tab.state, tmp_path / "use.svg")
    assert (tmp_path / "use.svg").stat().st_size


def test_the_tour_visits_each_stop(driver, begin):
    begin()
    driver.press("f1")
    driver.click("Take the tour")
    for stop in STOPS:
        driver.until(lambda: driver.window.tab, seconds=0)
        assert driver.window.front == stop.tab
        assert stop.title in driver.shown()
        assert not stop.spot or stop.spot in driver.window.tab.spots
        driver.click("Next")
    assert driver.window.tour.index is None
