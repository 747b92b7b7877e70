"""Runs that were replaced or closed, kept so that they can be reopened."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from threading import Lock
from weakref import WeakSet

from game.errors import InputError
from learning.modular import run_file
from learning.modular.run import State
from ui.data_folder import data_files, data_path

KEPT, ALWAYS_KEPT, MOST_BYTES = 10, 2, 500 * 2**20
PREFIX = "kept "


class Shelf:
    """Reads and writes runs on any thread, and knows which of them are safe in a file."""

    def __init__(self) -> None:
        self._filed: WeakSet[State] = WeakSet()
        self._kept: WeakSet[State] = WeakSet()
        self._keeping = Lock()

    def load(self, path: Path) -> State:
        self._filed.add(state := run_file.load(path))
        return state

    def save(self, state: State, path: Path) -> None:
        run_file.save(state, path)
        self._filed.add(state)

    def keep(self, state: State) -> None:
        """Raises InputError only if the run would be lost."""
        with self._keeping:
            if not state.history or state in self._kept:
                return
            try:
                keep(state)
                self._kept.add(state)
            except InputError:
                if state not in self._filed:
                    raise


def keep(state: State) -> None:
    settings = state.settings
    about = f"{settings.preset}, seed {settings.seed}, generation {state.generation}"
    name = f"{PREFIX}{datetime.now():%Y-%m-%d %H.%M.%S}, {about}{run_file.SUFFIX}"
    run_file.save(state, data_path(name))
    with suppress(OSError):
        total = 0
        for age, path in enumerate(recent().values()):
            total += path.stat().st_size
            if age >= KEPT or (age >= ALWAYS_KEPT and total > MOST_BYTES):
                path.unlink()


def recent() -> dict[str, Path]:
    """The kept runs by their descriptions, the newest first."""
    paths = data_files(f"{PREFIX}????-??-?? *, generation *{run_file.SUFFIX}")
    return {path.stem.removeprefix(PREFIX): path for path in paths}
