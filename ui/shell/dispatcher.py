"""Work on other threads, and how its results and errors reach the main one."""

import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from queue import SimpleQueue

from game.errors import InputError
from ui.shell.overlays import Messages


class Dispatcher:
    """The part of the window that threads talk to."""

    def __init__(self) -> None:
        self.messages = Messages()
        self.jobs = 0  # under way in the background
        self.writes = 0  # those of them that write a file
        self._calls: SimpleQueue[Callable[[], object]] = SimpleQueue()

    def say(self, text: str, error: bool = False) -> None:
        """Show a message. Any thread may call this."""
        self.later(partial(self.messages.add, text, error))

    def later(self, call: Callable[[], object] = lambda: None) -> None:
        """From any thread: make a call on the main thread, and redraw."""
        self._calls.put(call)

    def dispatch(self) -> bool:
        """Make the calls that are waiting, and say whether there were any."""
        waiting = self._calls.qsize()
        for _ in range(waiting):
            with self.reporting():
                self._calls.get()()
        return waiting > 0

    def background[T](
        self,
        work: Callable[[], T],
        done: Callable[[T], object] = lambda result: None,
        failed: Callable[[], object] = lambda: None,
    ) -> None:
        """Run `work` on a thread, then `done(result)` on the main one. An error is shown."""

        def run() -> None:
            outcome = failed
            with self.reporting():
                outcome = partial(done, work())
            self.later(partial(finish, outcome))

        def finish(outcome: Callable[[], object]) -> None:
            self.jobs -= 1
            outcome()

        self.jobs += 1
        threading.Thread(target=run, daemon=True).start()

    def write(self, path: Path, write: Callable[[Path], object]) -> None:
        """Write a file in the background and say so. The window will not close before it ends."""
        note = f"Writing {path.name}…"

        def finish() -> None:
            self.writes -= 1
            self.messages.shown.pop(note, None)

        def work() -> None:
            write(path)
            self.say(f"Saved {path}")

        self.writes += 1
        self.say(note)
        self.background(work, lambda _: finish(), finish)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Show an error in the window and carry on, so that nobody's work is lost to it."""
        try:
            yield
        except InputError as error:
            self.say(str(error), error=True)
        except Exception as error:  # noqa: BLE001
            self.fault(error)

    def fault(self, error: Exception) -> None:
        """A mistake in the program, rather than in its input."""
        text = f"Something went wrong: {error!r}"
        if text not in self.messages.shown:
            traceback.print_exception(error)
            self.say(text, error=True)
