"""What a tab is, and the list of them."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import pygame

from ui.export import Export
from ui.shell.actions import Action
from ui.shell.canvas import Canvas
from ui.shell.transport import Transport

if TYPE_CHECKING:
    from ui.shell.window import Window


class Entry(NamedTuple):
    """Where a tab's class is, and the kinds of dropped file that it opens."""

    target: str
    suffixes: tuple[str, ...] = ()


TABS = {
    "Evolve": Entry("ui.evolve.tab:EvolveTab", (".evo", ".toml")),
    "Play": Entry("ui.play.tab:PlayTab", (".txt",)),
    "Matrix": Entry("ui.matrix.tab:MatrixTab", (".csv", ".tsv", ".txt", ".toml")),
    "Compare": Entry("ui.compare.tab:CompareTab", (".toml",)),
}


class Tab:
    """One page of the window, built when it is first opened. Any method may raise InputError."""

    transport: Transport | None = None
    actions: Sequence[Action] = ()
    held_keys: Sequence[tuple[str, str]] = ()  # (keys, meaning) of what is not an action, for help

    @classmethod
    def prepare(cls) -> None:
        """Compile kernels. Runs on a thread before the tab is built, while the window says so."""

    def __init__(self, window: Window) -> None:
        self.window = window
        self.spots: dict[str, pygame.Rect] = {}  # places that the tour points out

    @property
    def moving(self) -> bool:
        """Whether to draw every frame. Otherwise only input and finished work cause a redraw."""
        return self.transport is not None and not self.transport.paused

    def update(self, seconds: float) -> None:
        """Let time pass. Called every frame while the tab is in front, paused or not."""

    def draw(self, canvas: Canvas, area: pygame.Rect) -> None:
        raise NotImplementedError

    def handle(self, event: pygame.Event) -> None:
        """An event that no action or dialog took."""

    def exports(self) -> Sequence[Export]:
        """What can be exported, as it stands now."""
        return ()

    def open(self, path: Path) -> None:
        """Open a file of one of the kinds that the tab's entry lists."""
        raise NotImplementedError

    def present(self) -> None:
        """The tour has come to this tab: show its usual face."""

    def leave(self) -> None:
        """Another tab comes to the front."""

    def close(self) -> None:
        """The window is closing: keep what is unsaved. InputError lets the user stay."""
