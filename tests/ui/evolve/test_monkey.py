"""Random clicks, keys, resizes and dropped files while a run is going."""

import os
import random

from learning.modular import run_file
from ui.shell.file_dialog import FileDialog
from ui.shell.form import SettingsForm

EVENTS = int(os.getenv("MONKEY_EVENTS", "250"))
KEYS = ["up", "down", "left", "right", "return", "escape", "escape", "pagedown"]


def test_the_tab_survives_a_monkey(driver, begin, finish, tmp_path):
    tab, window, rng = finish(begin(preset="auto")), driver.window, random.Random(EVENTS)
    run_file.save(tab.state, tmp_path / "run.evo")
    keys = KEYS + [action.keys.split()[0] for action in (*tab.actions, *tab.transport.actions)]

    def point():
        area = window.canvas.area
        return rng.randrange(area.width), rng.randrange(44, area.height)  # below the other tabs

    moves = {
        lambda: driver.press(rng.choice(keys)): 10,
        lambda: driver.click(point()): 6,
        lambda: driver.drag(point(), point()): 2,
        lambda: driver.frames(2, rng.choice([0.02, 3])): 3,
        lambda: driver.resize(rng.choice([(1024, 640), (1100, 900), (1700, 640)])): 0.2,
        lambda: driver.drop(tmp_path / rng.choice(["run.evo", "small.toml", "none.evo"])): 0.2,
    }
    for move in rng.choices(list(moves), list(moves.values()), k=EVENTS):
        move()  # the driver raises any fault
        for dialog in window.dialogs:
            if isinstance(dialog, FileDialog | SettingsForm):  # stay small, and in this folder
                dialog.close()
    window.dialogs.clear()
    driver.drop(tmp_path / "run.evo")
    driver.until(lambda: "Generation 4" in driver.shown(), seconds=0)
    assert window.running
