"""The commands that open the window."""

import os
from pathlib import Path

lazy import pygame

from game.errors import InputError
from ui.cli.signals import on_stop
lazy from ui.shell.window import Window


def start(tab: str = "Evolve", path: Path | None = None) -> None:
    """Open the window on a tab, with a file in it if one is given."""
    if path and not path.is_file():
        raise InputError(f"There is no file {path}.")
    window = Window()
    window.show(tab, (lambda opened: opened.open(path)) if path else None)
    window.tour.offer_once()
    with on_stop(lambda: window.later(window.quit)):
        window.run()
    pygame.display.quit()
    if window.jobs:  # all is saved; Python would wait for the pools of work that nobody wants
        os._exit(0)


def open_run(run: Path, /) -> None:
    """Open a saved run in the window.

    Parameters
    ----------
    run
        A run file, from `evoarcade train --out` or saved in the window.
    """
    start("Evolve", run)


def play(file: Path | None = None, /) -> None:
    """Play a stage file in the window.

    Parameters
    ----------
    file
        A stage as text. Without one, a stage is generated.
    """
    start("Play", file)
