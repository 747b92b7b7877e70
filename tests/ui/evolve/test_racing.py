"""Races, pacing, and runs that are saved, opened and replaced."""

import gc
import itertools
import time
import weakref
from dataclasses import replace

import pytest
from PIL import Image

from game.settings import changed, read_toml
from learning.modular.run import advance, start
from learning.modular.settings import RunSettings, settings_from
from ui import recent_runs
from ui.data_folder import data_path
from ui.evolve.exports import run_exports, write_clip
from ui.evolve.programme import next_shown
from ui.evolve.race import Lineup


def record(state):
    return [(row.genes, row.training, row.champion.score) for row in state.history]


def test_more_speed_skips_more_generations():
    def shown(speed):
        return list(itertools.accumulate(range(4), lambda g, _: next_shown(g, speed), initial=0))

    assert shown(0.25) == [0, 1, 2, 4, 6]
    assert shown(1) == [0, 1, 3, 7, 15]
    assert shown(4) == [0, 2, 8, 26, 80]


def test_races_go_from_the_untrained_to_the_champion(driver, begin):
    tab, titles = begin(), []
    while not titles or "Champion" not in titles[-1]:
        driver.until(lambda: not driver.window.jobs, seconds=0)
        title = tab.programme.race.lineup.title
        assert title in driver.shown()
        titles += [title] * (title not in titles)
        driver.frames(1, 5)
    assert titles[:-1] == ["Generation 0, untrained", *(f"Generation {n}" for n in (1, 3, 4))]


def test_speed_pause_and_step_move_the_race(driver, begin):
    race = begin().programme.race
    driver.frames(1, 0.25)
    driver.press("-")
    driver.frames(1, 0.25)
    assert race.time == 6 + 3
    driver.press(".")
    driver.frames(1, 0.25)
    assert race.time == 12


def test_the_window_gives_the_same_run_as_code(tab):
    state = start(tab.settings)
    while not state.finished:
        state = advance(state, 2)
    assert record(tab.state) == record(state)


def test_a_click_follows_another_team(driver, tab):
    race = tab.programme.race
    driver.press(*"." * 12)
    index, ghost = max(race.ghosts(), key=lambda each: abs(each[1].x - race.decision.frames[0].x))
    x, y = race.scene.camera.to_screen(ghost.x, ghost.y - 8)
    driver.click((tab.spots["race"].left + x, tab.spots["race"].top + y))
    assert race.followed == index
    assert f"team {index + 1}" in driver.shown()


def test_dragging_along_the_chart_rewinds(driver, tab):
    driver.drag(tab.clear_rate.place(4, 0.5), tab.clear_rate.place(2, 0.5))
    driver.until(lambda: "Generation 2, best team" in driver.shown())
    assert tab.programme.race.attempt.team is tab.state.history[1].best
    driver.click("Back to now")
    driver.until(lambda: "Champion, from" in driver.shown())


def test_a_saved_run_opens_and_goes_on_for_more_generations(driver, tab, finish, tmp_path):
    saved = record(tab.state)
    driver.press("ctrl+s", "return")
    driver.until(lambda: "Saved" in driver.shown())
    driver.press("r")
    driver.until(lambda: tab.state.generation < 4, seconds=0)
    driver.drop(tmp_path / "tuned-0.evo")
    driver.until(lambda: tab.state.generation == 4, seconds=0)
    driver.press("s", "down", "down")
    driver.type(5)
    driver.press("return")
    driver.until(lambda: tab.settings.generations == 5, seconds=0)
    assert tab.programme.race.lineup.generation == 4
    assert record(finish(tab).state)[:-1] == saved


def test_a_restarted_run_can_be_reopened(driver, tab):
    before = record(tab.state)
    driver.press("r")
    driver.until(lambda: tab.state.generation < 4, seconds=0)
    driver.click("Runs")
    driver.click("generation 4")
    driver.until(lambda: tab.state.generation == 4, seconds=0)
    assert record(tab.state) == before


def test_a_replaced_run_is_freed_without_the_garbage_collector(driver, tab):
    old = weakref.ref(tab.state)
    gc.disable()
    try:
        driver.press("b", "m", "l", "a", "r")
        driver.until(lambda: old() is None, timeout=10, seconds=0)
    finally:
        gc.enable()


def test_a_damaged_file_leaves_the_run_alone(driver, tab, tmp_path):
    state = tab.state
    (tmp_path / "bad.evo").write_bytes(b"nonsense")
    driver.drop(tmp_path / "bad.evo")
    driver.until(lambda: "not an EvoArcade run file" in driver.shown())
    assert tab.state is state


def test_it_trains_on_a_tall_stage_file(driver, begin, tmp_path):
    path = tmp_path / "tower.txt"
    path.write_text("\n".join([*["-" * 30] * 38, "-M" + "-" * 26 + "F-", "X" * 30]))
    tab = begin()
    tab.train_on(path)
    driver.until(lambda: tab.state.arena.files and tab.champion, seconds=0)
    driver.press("b")
    driver.until(lambda: tab.view.before and not driver.window.jobs, seconds=0)
    assert (tab.settings.preset, tab.programme.race.stage.rows) == ("wide", 40)
    assert tab.view.before.episodes == 1


def test_choosing_a_preset_brings_its_settings(driver, begin):
    tab = begin()
    driver.press("s")
    driver.click("tuned")
    driver.click("paper")
    driver.press("return")
    driver.until(lambda: tab.settings.preset == "paper", seconds=0)
    assert (tab.settings.gate, tab.settings.inherit) == ("per-button", False)


@pytest.fixture
def state():
    return advance(start(settings_from({"population": 4, "updates": 500, "validation": 5})))


def test_exports_need_no_window(state, tmp_path):
    for export in run_exports(state)[:-1]:
        export.write(tmp_path / (export.name + export.suffixes[-1]))
    rate = (tmp_path / "clear-rate.csv").read_text().splitlines()[1].split(",")
    assert float(rate[2]) == state.champion.score.clear_rate
    assert settings_from(read_toml(RunSettings, tmp_path / "settings.toml")) == state.settings


def test_a_clip_shows_each_lineup_in_turn(state, tmp_path):
    write_clip(tmp_path / "a.gif", [Lineup.best(state, 0), Lineup.whole(state)], seconds=0.25)
    with Image.open(tmp_path / "a.gif") as clip:
        assert clip.n_frames == 10


def test_only_the_newest_runs_are_kept(state, monkeypatch):
    monkeypatch.setattr(recent_runs, "MOST_BYTES", 1)
    own = data_path("mine.evo")
    own.touch()
    for seed in range(3):
        recent_runs.keep(replace(state, settings=changed(state.settings, seed=seed)))
        time.sleep(0.02)
    assert [name.split(", ")[2] for name in recent_runs.recent()] == ["seed 2", "seed 1"]
    assert own.exists()
