"""Background work of which only the newest request matters."""

from collections.abc import Callable

from ui.shell.window import Window


class Latest[T]:
    """Runs one request at a time. One that is overtaken never reaches `done`."""

    def __init__(self, window: Window, done: Callable[[T], object]) -> None:
        self._window, self._done = window, done
        self._wanted: Callable[[], T] | None = None
        self._running = False
        self.failed = False

    @property
    def busy(self) -> bool:
        return self._wanted is not None

    def request(self, work: Callable[[], T]) -> None:
        self._wanted, self.failed = work, False
        self._start()

    def cancel(self) -> None:
        self._wanted = None

    def close(self) -> None:
        """Let go of the owner, which would otherwise hold its run until garbage is collected."""
        self._wanted, self._done = None, lambda result: None

    def _start(self) -> None:
        work = self._wanted
        if self._running or work is None:
            return

        def finish(*result: T) -> None:
            self._running = False
            if work is not self._wanted:
                self._start()
                return
            self._wanted, self.failed = None, not result
            if result:
                self._done(result[0])

        self._running = True
        self._window.background(work, finish, finish)
