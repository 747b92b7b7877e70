"""What the window asks of the process that it runs in."""

import ctypes
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

SWITCH_INTERVAL = 0.0002  # seconds for which a worker in Python code may hold up a frame
M_ARENA_MAX = -8  # as in malloc.h
_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None


def set_up() -> None:
    """Before any thread starts."""
    sys.setswitchinterval(SWITCH_INTERVAL)
    _glibc("mallopt", M_ARENA_MAX, 1)  # or each thread's heap would keep tens of megabytes


def freeze_libraries() -> None:
    """Searching their objects for garbage would take several frames. Later ones may be garbage."""
    if not gc.get_freeze_count():
        gc.collect()  # the compiler leaves a lot
        gc.freeze()


def step_back() -> None:
    """Let the main thread go before this one and those that it starts. Only Linux can."""
    if sys.platform == "linux":
        os.nice(5)


def return_memory() -> None:
    """glibc keeps freed tables for later, which adds a quarter to a run's memory."""
    _glibc("malloc_trim", 0)


def _glibc(name: str, *arguments: int) -> None:
    if function := getattr(_LIBC, name, None):
        function(*arguments)


@contextmanager
def hushed() -> Iterator[None]:
    """Drop what C libraries print to standard error."""
    with Path(os.devnull).open("w") as nowhere:
        kept = os.dup(2)
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(kept, 2)
            os.close(kept)
