"""How hot loops are compiled: `kernel` for those that Python calls, `inline` for their parts."""

import hashlib
import os
import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, cast

import numba
import platformdirs
from numba.extending import register_jitable

_ROOT = Path(__file__).parents[1]
_ROOM = 50 * 2**20  # free bytes for the cache; numba fails if it cannot write
_OWN_IMPORT = re.compile(r"^from ((?:game|learning)[\w.]+) import", re.MULTILINE)

# Reference counting would cost more than a small kernel's work. Without it (`_nrt`) compiled code
# cannot allocate, so Python makes every array and kernels fill them.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "nogil": True, "no_cfunc_wrapper": True}


def inline[F: Callable[..., Any]](function: F) -> F:
    """Compile a part of a kernel into its callers. Called from Python, it is plain Python."""
    return cast(F, register_jitable(forceinline=True, **_OPTIONS)(function))


def kernel[F: Callable[..., Any]](function: F) -> F:
    """Compile a loop that runs without the GIL, and keep it on disk where that is possible."""
    folder = _cache_folder(function.__module__)
    has_room = os.access(folder, os.W_OK) and shutil.disk_usage(folder).free > _ROOM
    host_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        return cast(F, numba.njit(cache=has_room, **_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = host_folder


@cache
def _cache_folder(module: str) -> Path:
    """numba notices neither a changed callee nor bounds checking, so both name the folder."""
    key = repr((numba.config.BOUNDSCHECK, sorted(_sources(module))))
    base = Path(numba.config.CACHE_DIR or platformdirs.user_cache_dir("evoarcade"))
    folder = base / "kernels" / hashlib.sha256(key.encode()).hexdigest()[:16]
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


@cache
def _sources(module: str) -> frozenset[str]:
    """The text of one of our modules and of all that it imports by `from game.x import y`."""
    path = _ROOT.joinpath(*module.split(".")).with_suffix(".py")
    text = path.read_text("utf-8") if path.is_file() else ""
    return frozenset({text}).union(*map(_sources, _OWN_IMPORT.findall(text)))
