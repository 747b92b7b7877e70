"""A comparison that runs on threads, and can be paused, cancelled and kept."""

import secrets
from datetime import datetime

from learning.studies.comparison import Comparison, run
from learning.workers import cores
from ui.compare.exports import comparison_exports
from ui.data_folder import data_path
from ui.shell.process import return_memory, step_back
from ui.shell.window import Window


class Job:
    """It starts paused."""

    def __init__(self, window: Window, comparison: Comparison) -> None:
        self.window = window
        self.comparison = comparison  # replaced whole, so any thread may read it
        self.paused = True
        self.ended = comparison.finished  # finished, cancelled or failed
        self._steps = run(comparison, cores())
        self._busy = False
        self._kept = comparison
        self._folder = f"comparisons/{datetime.now():%Y-%m-%d %H.%M.%S} {secrets.token_hex(2)}"

    @property
    def running(self) -> bool:
        return not (self.paused or self.ended)

    def go(self) -> None:
        self.paused = False
        self._wake()

    def cancel(self) -> None:
        """The figures so far stay."""
        self.ended = True
        self._wake()

    def keep(self) -> None:
        """The figures took minutes, so they go to the data folder, with their settings."""
        if (comparison := self.comparison) is not self._kept:
            for export in comparison_exports(comparison):
                suffix = ".csv" if ".csv" in export.suffixes else export.suffixes[0]
                export.write(data_path(f"{self._folder}/{export.name}{suffix}"))
            self._kept = comparison

    def _wake(self) -> None:
        if not self._busy:
            self._busy = True
            self.window.background(self._work, self._rest, self._fail)

    def _work(self) -> bool:
        """Returns whether there is nothing left to run or to let go of."""
        step_back()
        while self.running:
            if not (comparison := next(self._steps, None)):
                return True
            if not self.ended:
                self.comparison = comparison
                self.window.later()
                return_memory()
        if ended := self.ended:
            self._steps.close()
        return ended

    def _rest(self, done: bool) -> None:
        self._busy = False
        if done:
            self.ended = True
        elif self.ended or not self.paused:  # asked for while the thread was stopping
            self._wake()

    def _fail(self) -> None:
        self._rest(True)
