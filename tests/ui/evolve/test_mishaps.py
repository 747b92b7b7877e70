"""When the machine lets the window down, it says so and the run is not lost."""

import errno
import os
import subprocess
import sys

import pygame

from learning.modular import run_file
from learning.modular.run import advance
from tests.conftest import ROOT
from ui.shell.window import Window


def test_a_full_disk_keeps_the_run_and_the_older_file(driver, tab, monkeypatch, tmp_path):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    state, older = tab.state, tmp_path / "tuned-0.evo"
    older.write_text("older")
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        driver.press("ctrl+s", "return", "return")
        driver.until(lambda: "No space left on device" in driver.shown())
        driver.press("r")
        driver.until(lambda: "The present run cannot be kept" in driver.shown())
        driver.click("Cancel")
        driver.post(pygame.QUIT)
        driver.frames(2)
        driver.click("Cancel")
    assert driver.window.running
    assert tab.state is state
    assert older.read_text() == "older"
    assert not list(tmp_path.rglob("*.part"))


def test_with_no_data_folder_a_run_saved_elsewhere_lets_the_window_close(
    driver, tab, monkeypatch, tmp_path
):
    monkeypatch.setenv("EVOARCADE_DATA", str(tmp_path / "small.toml" / "data"))
    driver.show("Play")
    assert "Cannot" not in driver.shown()
    driver.press("ctrl+q")
    assert "Cannot write in" in driver.shown()

    path = tmp_path / "mes données" / "première course.evo"
    path.parent.mkdir()
    driver.press("escape", "ctrl+1", "ctrl+s")
    driver.type(path)
    driver.press("return")
    driver.until(lambda: not driver.window.jobs)
    driver.press("ctrl+q")
    assert not driver.window.running
    assert run_file.load(path).generation == 4


def test_with_no_cache_folder_charts_are_quiet(tmp_path):
    (tmp_path / "file").touch()
    environment = os.environ | {"MPLCONFIGDIR": str(tmp_path / "file" / "cache")}
    command = [sys.executable, "-c", "import ui.charts, matplotlib; matplotlib.get_cachedir()"]
    result = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, timeout=60)
    assert (result.returncode, result.stderr) == (0, b"")


def test_a_fault_in_training_is_shown_and_the_run_can_be_saved(
    driver, begin, monkeypatch, tmp_path
):
    def fragile(state, threads):
        return 1 / 0 if state.generation == 2 else advance(state, threads)

    begin()
    driver.until(lambda: not driver.window.jobs, seconds=0)
    monkeypatch.setattr("ui.evolve.training.advance", fragile)
    monkeypatch.setattr(type(driver.window), "fault", Window.fault)
    driver.press("v")
    driver.until(lambda: "Something went wrong: ZeroDivisionError" in driver.shown())
    driver.press("ctrl+s", "return")
    driver.until(lambda: "Saved" in driver.shown())
    assert run_file.load(tmp_path / "tuned-0.evo").generation == 2


def test_a_bad_file_chosen_in_the_dialog_is_reported(driver, tab, tmp_path):
    (tmp_path / "bad.toml").write_text("populaton = 3")
    driver.press("ctrl+o")
    driver.type("bad.toml")
    driver.press("return")
    assert "Did you mean 'population'" in driver.shown()


def test_a_file_dropped_on_a_dialog_changes_nothing_behind_it(driver, tab, tmp_path):
    (tmp_path / "other.toml").write_text("seed = 9")
    driver.press("ctrl+s")
    driver.drop(tmp_path / "other.toml")
    driver.until(lambda: not driver.window.jobs)
    assert tab.settings.seed == 0
    assert "Close this dialog first" in driver.shown()


def test_a_run_that_begins_behind_another_tab_trains_to_its_end(driver, tab):
    driver.show("Play")
    before = tab.programme
    tab.restart()
    driver.until(lambda: tab.programme is not before and tab.state.finished, timeout=20)
    assert tab.champion
