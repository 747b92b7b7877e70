"""Random clicks, keys, drags, resizes and dropped files on every tab, while runs are going.

MONKEY_EVENTS and MONKEY_SEED give a longer or another run.
"""

import gc
import os
import random
import signal
import sys
import threading
import time
from contextlib import suppress

import pygame
import pytest

from game import files
from game.platformer.generator import generate
from game.platformer.shape import Shape
from game.platformer.stage_file import stage_text
from learning.modular import run_file
from learning.modular.run import advance, start
from learning.modular.settings import PRESETS, settings_from
from ui.shell import text
from ui.shell.file_dialog import FileDialog
from ui.shell.process import return_memory
from ui.shell.tab import TABS

EVENTS = int(os.getenv("MONKEY_EVENTS", "600"))
SEED = int(os.getenv("MONKEY_SEED", "0"))
HANG = 60  # seconds

SMALL = {"population": 6, "updates": 600, "validation": 10, "generations": 12}
KEYS = ["up", "down", "left", "right", "return", "escape", "tab", "pagedown", "backspace", "end"]
WORDS = ["0", "1", "2", "7", "0.5", "-1", "nan", "1e999", "", " ", "é ü", "$x$", "=1", "stage.txt"]
SIZES = [(1024, 640), (1024, 640), (1280, 720), (1100, 900), (1700, 641), (1600, 900)]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Good and bad files of every kind, in a folder that the monkey cannot leave."""
    folder = tmp_path.resolve() / "my données"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("EVOARCADE_DATA", str(folder / "data"))
    for name, values in PRESETS.items():
        monkeypatch.setitem(PRESETS, name, values | SMALL)

    enter, finish, check = FileDialog.enter, FileDialog._finish, files.check_writable

    def inside(path):
        return path.resolve().is_relative_to(folder)

    def check_inside(path):
        assert inside(path), f"the window was about to write {path}"
        check(path)

    monkeypatch.setattr(FileDialog, "enter", lambda d, path: inside(path) and enter(d, path))
    monkeypatch.setattr(FileDialog, "_finish", lambda d, path: inside(path) and finish(d, path))
    monkeypatch.setattr(files, "check_writable", check_inside)

    texts = {
        "stage.txt": stage_text(generate(Shape(), "monkey", 0)),
        "tiny.txt": "--\nXX\n",
        "game.csv": ",rock,paper\nrock,0,-1\npaper,1,0\n",
        "one.csv": "0\n",
        "duel.toml": "rounds = 3000\nruns = 2\n",
        "comparison.toml": 'setups = ["tuned", "paper"]\nseeds = 2\nbudget = 0.04\nunseen = 10\n',
        "alone.toml": "population = 1\nmodules = 1\nsensors = 1\n",
        **{f"{name}.toml": f'preset = "{name}"\n' for name in PRESETS},
    }
    for name, contents in texts.items():
        (folder / name).write_text(contents, "utf-8")
    run_file.save(advance(advance(start(settings_from({})))), folder / "run.evo")
    for suffix in (".evo", ".txt", ".csv", ".toml", ".png"):
        (folder / f"empty{suffix}").touch()
        (folder / f"noise{suffix}").write_bytes(random.Random(0).randbytes(300))
    (folder / "cut.evo").write_bytes((folder / "run.evo").read_bytes()[:500])
    (folder / "folder.txt").mkdir()
    return folder


class Monkey:
    def __init__(self, driver, folder):
        self.driver, self.window, self.rng = driver, driver.window, random.Random(SEED)
        self.window.folder, self.window.canvas.patient = folder, False
        self.files = [*sorted(folder.iterdir()), folder / "missing.evo"]
        self.moves = {
            self.press: 50,
            self.click: 14,
            self.drag: 3,
            self.point: 10,
            self.scroll: 4,
            self.type: 6,
            self.hold: 8,
            self.wait: 2,
            self.switch: 1.5,
            self.drop: 1.2,
            self.resize: 0.3,
        }

    def play(self, events):
        """Several events may come in one frame, as they do on a slow machine."""
        for move in self.rng.choices(list(self.moves), list(self.moves.values()), k=events):
            began = time.monotonic()
            move()
            if self.rng.random() < 0.1:
                self.driver.frames()
            assert time.monotonic() - began < HANG
            self.window.running = True  # it may have quit

    def place(self):
        """Half of the time on some text, since most controls have one."""
        canvas, rng = self.window.canvas, self.rng
        x, y = rng.randrange(-5, canvas.area.width + 5), rng.randrange(-5, canvas.area.height + 5)
        if rng.random() < 0.5:
            x, y = rng.choice(self.driver.texts)[1].center
        return x * canvas.scale, y * canvas.scale

    def press(self):
        keys = self.rng.choice(KEYS)
        if not self.window.dialogs and self.rng.random() < 0.7:
            actions = [a for a in self.window.every_action() if a not in self.window.tab_actions]
            keys = self.rng.choice(actions).keys.split()[0]
        self.driver.key(keys, True)
        self.driver.key(keys, False)

    def hold(self):
        self.driver.key(self.rng.choice(["right", "left", "up"]), self.rng.random() < 0.6)

    def type(self):
        self.driver.post(pygame.TEXTINPUT, text=self.rng.choice(WORDS))

    def point(self):
        self.driver.post(pygame.MOUSEMOTION, pos=self.place(), rel=(1, 1), buttons=(0, 0, 0))

    def click(self, moves=0):
        button, place = self.rng.choice([1, 1, 1, 1, 1, 2, 3]), self.place()
        self.driver.post(pygame.MOUSEBUTTONDOWN, pos=place, button=button)
        self.driver.frames()
        for _ in range(moves):
            self.point()
            self.driver.frames()
        self.driver.post(pygame.MOUSEBUTTONUP, pos=place, button=button)

    def drag(self):
        self.click(moves=1)

    def scroll(self):
        turns = self.rng.choice([-9, -1, 1, 9])
        self.driver.post(pygame.MOUSEWHEEL, x=0, y=turns, precise_x=0, precise_y=turns)

    def wait(self):
        self.driver.frames(1, self.rng.choice([0.1, 3]))

    def switch(self):
        keys = self.rng.choice(self.window.tab_actions).keys
        for down in (True, False):
            self.driver.key(keys, down)

    def drop(self):
        self.driver.post(pygame.DROPFILE, file=str(self.rng.choice(self.files)))

    def resize(self):
        self.window.display.window.size = self.rng.choice(SIZES)

    def settle(self):
        """Let all work end. Returns the threads, Python's memory blocks and the megabytes held."""
        driver, window = self.driver, self.window
        driver.post(pygame.WINDOWFOCUSLOST)
        driver.frames(2)
        window.dialogs.clear()
        window.tabs["Compare"].cancel()
        window.show("Evolve")
        window.tab.transport.paused = True
        driver.until(lambda: not window.jobs and not window.canvas.unfinished, HANG)
        text.line.cache_clear()
        gc.collect()
        return_memory()
        return threading.active_count(), sys.getallocatedblocks(), resident()


def resident():
    """Megabytes, where the system says."""
    with suppress(OSError), open("/proc/self/statm") as file:  # noqa: PTH123
        return int(file.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") // 2**20
    return 0


def test_the_window_survives_a_monkey(driver, folder):
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # SDL makes it a quit, which the monkey ignores
    for name in TABS:
        driver.show(name)
    monkey, rounds = Monkey(driver, folder), max(2, EVENTS // 5000)
    levels = []
    for _ in range(rounds):
        monkey.play(EVENTS // rounds)  # the driver raises any fault
        levels.append(monkey.settle())
        print(*levels[-1], flush=True)
    (threads, blocks, megabytes), last = levels[rounds // 4], levels[-1]  # once caches have filled
    driver.until(lambda: threading.active_count() <= threads, HANG)  # the last may be ending
    assert last[1] < 1.2 * blocks
    assert last[2] <= megabytes + 150
