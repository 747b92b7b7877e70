"""Threads for kernels. Work is split by what it is, never by their number, so results agree."""

import os

MAX_THREADS = 256


def cores() -> int:
    """How many cores this process may use."""
    return min(os.process_cpu_count() or 1, MAX_THREADS)
