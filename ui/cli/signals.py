"""Requests to stop, which a command answers by first saving its work."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

STOPS = ("SIGINT", "SIGTERM", "SIGHUP")  # Ctrl-C, `kill`, and the terminal closing


@contextmanager
def on_stop(call: Callable[[], object]) -> Iterator[None]:
    """A signal that is being ignored, as under `nohup`, stays so."""
    before = {
        kind: signal.signal(kind, lambda *_: call())
        for kind in signal.Signals
        if kind.name in STOPS and signal.getsignal(kind) != signal.SIG_IGN
    }
    try:
        yield
    finally:
        for kind, handler in before.items():
            signal.signal(kind, handler)
