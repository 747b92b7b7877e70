"""The shell, with a small tab of its own."""

import os
import subprocess
import sys
import threading
from typing import Annotated, Literal

import pygame
import pytest

from game.errors import InputError
from game.settings import Seed, Settings, about, build, read_toml
from tests.conftest import ROOT
from ui.export import settings_export
from ui.shell.actions import Action, chord
from ui.shell.form import SettingsForm
from ui.shell.tab import TABS, Entry, Tab
from ui.shell.transport import Transport


class Dials(Settings):
    rate: Annotated[float, about("Rate", "How fast.", 0, 1)] = 0.5
    seed: Seed = 0
    mood: Annotated[Literal["calm", "wild"], about("Mood", "How it feels.")] = "calm"
    loud: Annotated[bool, about("Loud", "Whether it shouts.")] = False


class Sample(Tab):
    def __init__(self, window):
        super().__init__(window)
        self.log, self.settings, self.drawn, self.full_disk = [], Dials(), 0, False
        self.transport = Transport(lambda: self.log.append("step"), lambda: self.log.append("new"))
        self.actions = [
            Action("Settings", "s", self.edit, "Turn the dials.", button=True),
            Action("Open", "ctrl+o", lambda: window.ask_open("Open", [".dial"], self.open)),
        ]

    def edit(self):
        apply = lambda settings: setattr(self, "settings", settings)  # noqa: E731
        self.window.ask(SettingsForm(self.window, "Dials", self.settings, apply))

    def draw(self, canvas, area):
        self.drawn += 1

    def exports(self):
        return [settings_export(self.settings, "dials")]

    def open(self, path):
        self.log.append(path)

    def close(self):
        if self.full_disk:
            raise InputError("The disk is full.")


@pytest.fixture
def tab(driver, monkeypatch):
    monkeypatch.setitem(TABS, "Evolve", Entry(f"{__name__}:Sample", (".dial",)))
    return driver.show("Evolve")


def test_transport_answers_keys_and_buttons(driver, tab):
    driver.press("-", "-", "-")
    assert tab.transport.speed == 0.25
    driver.press(*["+"] * 9)
    assert tab.transport.flat_out
    driver.press(".", "r")
    assert (tab.log, tab.transport.paused) == (["step", "new"], True)
    driver.click("▶")
    driver.click("Visualisation")
    assert (tab.transport.paused, tab.transport.visual) == (False, False)


def test_a_paused_window_draws_only_on_input(driver, tab):
    driver.press("space")
    drawn = tab.drawn
    driver.frames(30)
    assert tab.drawn == drawn
    driver.move("Settings")
    assert "Turn the dials.  [S]" in driver.shown()


def test_help_lists_every_action(driver, tab):
    driver.press("f1")
    for action in (*tab.actions, *tab.transport.actions, *driver.window.actions):
        assert f"{action.key_label}\n{action.label}" in driver.shown()


def test_form_refuses_a_bad_value_and_keeps_the_rest(driver, tab):
    driver.press("s")
    driver.type(7)
    driver.press("down")
    driver.type("nan")
    driver.press("return")
    assert "rate must be a number from 0 to 1" in driver.shown()
    driver.type("0.25")
    driver.click("Off")
    driver.click("Apply and restart")
    assert tab.settings == Dials(seed=7, rate=0.25, loud=True)


def test_a_choice_is_made_from_a_menu(driver, tab):
    driver.press("s")
    driver.click("calm")
    driver.click("wild")
    driver.press("return")
    assert tab.settings == Dials(mood="wild")


def test_the_key_that_opens_a_form_does_not_type_in_it(driver, tab):
    driver.key("s", down=True)
    driver.type("s")
    driver.key("s", down=False)
    driver.press("return")
    assert not driver.window.dialogs


def test_export_asks_before_it_replaces_a_file(driver, tab, tmp_path):
    path = tmp_path / "dials.toml"
    path.write_text("mine")
    driver.press("ctrl+e", "return", "return")
    assert "already exists" in driver.shown()
    driver.press("escape")
    assert path.read_text() == "mine"
    driver.press("return", "return")
    driver.until(lambda: "Saved" in driver.shown())
    assert build(Dials, read_toml(Dials, path)) == tab.settings


def test_files_open_by_dialog_and_by_dropping(driver, tab, tmp_path):
    path = tmp_path / "é b" / "one.dial"
    path.parent.mkdir()
    path.touch()
    driver.press("ctrl+o")
    driver.click("é b/")
    driver.click("one.dial")
    driver.press("return")
    driver.drop(path)
    driver.drop(tmp_path / "photo.jpg")
    assert tab.log == [path, path]
    assert "Cannot open photo.jpg" in driver.shown()


def test_a_workers_error_is_shown(driver, tab):
    def work():
        raise InputError(f"Failed off the main thread: {threading.current_thread().daemon}")

    driver.window.background(work)
    driver.until(lambda: not driver.window.jobs)
    assert "Failed off the main thread: True" in driver.shown()


def test_closing_waits_for_an_answer_when_work_cannot_be_kept(driver, tab):
    tab.full_disk = True
    driver.post(pygame.QUIT)
    driver.frames(2)
    assert driver.window.running
    assert "The disk is full." in driver.shown()
    driver.click("Quit")
    assert not driver.window.running


def test_keys_do_not_stick_when_focus_is_lost(driver, tab):
    driver.key("d", down=True)
    driver.frames()
    assert driver.window.held == {pygame.KSCAN_D}
    driver.post(pygame.WINDOWFOCUSLOST)
    driver.frames()
    assert not driver.window.held


def test_keys_work_on_other_layouts(driver):
    def pressed(key, scancode, mod, unicode):
        return chord(pygame.Event(0, key=ord(key), scancode=scancode, mod=mod, unicode=unicode))

    assert pressed("ы", pygame.KSCAN_S, pygame.KMOD_LGUI, "") == "ctrl+s"
    assert pressed(";", pygame.KSCAN_COMMA, pygame.KMOD_LSHIFT, ".") == "."


def test_a_large_window_is_drawn_larger_and_clicks_follow(driver, tab):
    driver.resize((1920, 1080))
    assert driver.window.canvas.scale == 1.5
    driver.click("↺")
    assert tab.log == ["new"]


def test_the_tour_is_offered_once(driver, tab):
    offers = []
    for _ in range(2):
        driver.window.tour.offer_once()
        offers.append(driver.window.tour.offered)
        driver.window.tour.end()
    assert offers == [True, False]


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a desktop be left out")
def test_no_display_is_one_line():
    hidden = ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, ROOT / "main.py"]
    result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith("evoarcade: There is no display")
    assert result.stderr.count("\n") == 1
