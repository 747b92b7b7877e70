"""Run the real window in one situation, and print its timings as JSON.

python -m ui.bench.watched SITUATION WIDTHxHEIGHT SECONDS
"""

import json
import os
import sys
import time
from itertools import pairwise
from pathlib import Path
from typing import Any

from game.errors import InputError
from ui.shell.tab import TABS
from ui.shell.transport import SPEEDS
from ui.shell.window import Window


def watch(situation: str, size: tuple[int, int], seconds: float) -> dict[str, Any]:
    """A situation is the name of a tab, "Paused" or "Whole run"."""
    window = Window(size)

    def frame() -> float:
        window.tick()
        return time.perf_counter()

    def opened(name: str) -> Any:
        window.show(name)
        while not window.tab:
            frame()
        frame()
        return window.tab

    window.show("Evolve")
    frame()
    figures = {"first_frame": time.time()}
    evolve = tab = opened("Evolve")
    figures["ready"] = time.time()
    if not seconds:
        return figures

    evolve.senses = True
    evolve.transport.paused = situation in ("Paused", "Matrix", "Compare")
    if situation in TABS:
        tab = opened(situation)
    if situation == "Matrix":
        tab.change(rounds=10**10)
    if situation == "Compare":
        tab.start(tab.settings)
    if tab.transport:
        tab.transport.notch = len(SPEEDS) - 1
    while situation == "Paused" and window.jobs:
        frame()

    times, processor = [frame()], time.process_time()
    while times[-1] - times[0] < seconds and not evolve.state.finished:
        if situation != "Paused":
            window.later()  # every frame is drawn, even where nothing moves
        times.append(frame())
    gaps = sorted(after - before for before, after in pairwise(times))
    passed = times[-1] - times[0]
    figures |= {
        "rate": len(gaps) / passed,
        "slow": gaps[int(0.99 * len(gaps))],
        "load": (time.process_time() - processor) / passed,
    }
    if sys.platform == "linux":  # getrusage would count the process that started this one
        peak = Path("/proc/self/status").read_text().partition("VmHWM:")[2]
        figures["memory"] = int(peak.split()[0]) * 1024
    return figures


if __name__ == "__main__":
    width, height = map(int, sys.argv[2].split("x"))
    try:
        print(json.dumps(watch(sys.argv[1], (width, height), float(sys.argv[3]))), flush=True)
    except InputError as error:
        sys.exit(str(error))
    os._exit(0)  # without waiting for the workers
