"""A run that trains on a thread, as far ahead as it is asked to."""

from game.errors import InputError
from learning.modular.run import State, advance
from ui.charts.evolution import usage
from ui.shell.process import return_memory, step_back
from ui.shell.window import Window


class Training:
    def __init__(self, window: Window, state: State) -> None:
        self.window = window
        self.state = state  # replaced whole, so any thread may read it
        self.goal = 0.0
        self.threads = 1
        self.busy = False
        self.failed = False

    def aim(self, goal: float, threads: int = 1) -> None:
        """Train until generation `goal`. The generation under way always finishes."""
        self.goal, self.threads = goal, threads
        if self._behind and not self.busy and not self.failed:
            self.busy = True
            self.window.background(self._train, self._rest, self._fail)

    @property
    def _behind(self) -> bool:
        return self.state.generation < self.goal and not self.state.finished

    def _train(self) -> None:
        step_back()
        while self._behind:
            state = advance(self.state, self.threads)
            usage(state.history[-1:], len(state.settings.senses.sensors))  # ready for drawing
            self.state = state
            self.window.later()
            return_memory()
            if state.full:
                raise InputError("This run has reached the limit on its size, and stops here.")

    def _rest(self, _: None) -> None:
        self.busy = False
        self.aim(self.goal, self.threads)  # it may have been raised while the thread was ending

    def _fail(self) -> None:
        self.busy, self.failed = False, True
