"""The window and the start-up, each in a fresh process as a user would meet them."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from ui.bench.rows import NotMeasuredError, Row, Scope
from ui.shell.tab import TABS

SIZES = ("1280x720", "1920x1080")


def _python(scope: Scope, *arguments: str, **variables: str) -> str:
    variables |= {"EVOARCADE_DATA": str(scope.folder), "SDL_AUDIODRIVER": "dummy"}
    done = subprocess.run(
        [sys.executable, *arguments],
        cwd=Path(__file__).parents[2],
        env=os.environ | variables,
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode:
        raise NotMeasuredError(done.stderr.strip().rpartition("\n")[2])
    return done.stdout


def _watch(scope: Scope, tab: str, size: str, seconds: float, **variables: str) -> dict[str, float]:
    began = time.time()
    output = _python(scope, "-m", "ui.bench.watched", tab, size, str(seconds), **variables)
    figures: dict[str, float] = json.loads(output.splitlines()[-1])
    return figures | {name: figures[name] - began for name in ("first_frame", "ready")}


def window(scope: Scope) -> Iterator[Row]:
    """Each tab while it, or the Evolve tab behind it, works flat out."""
    for tab in TABS:
        for size in SIZES if scope.share == 1 else SIZES[:1]:
            figures = _watch(scope, tab, size, 10 * scope.share)
            yield Row(f"{tab}, {size}", figures["rate"], "fps")
            yield Row(f"{tab}, {size}, 99% of frames within", figures["slow"] * 1000, "ms")
    yield Row(
        "Paused", _watch(scope, "Paused", SIZES[0], 5 * scope.share)["load"] * 100, "% of a core"
    )


def start_up(scope: Scope) -> Iterator[Row]:
    began = time.perf_counter()
    _python(scope, "-c", "from ui.cli.app import main; main()", "--help")
    yield Row("evoarcade --help", time.perf_counter() - began, "s")
    if scope.share == 1:
        cold = _watch(scope, "Whole run", SIZES[0], 600, NUMBA_CACHE_DIR=str(scope.folder))
        yield Row("Start to the first race, nothing cached", cold["ready"], "s")
        if "memory" in cold:
            yield Row("Peak memory of that default run", cold["memory"] / 1e6, "MB")
    _watch(scope, "Evolve", SIZES[0], 0)  # fills the cache, if need be
    warm = _watch(scope, "Evolve", SIZES[0], 0)
    yield Row("Start to the first frame", warm["first_frame"], "s")
    yield Row("Start to the first race, warm", warm["ready"], "s")
