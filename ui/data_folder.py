"""The folder where the window keeps what would otherwise be lost on closing."""

import os
from pathlib import Path

import platformdirs

from game.errors import InputError


def data_path(name: str) -> Path:
    """The place for one such file. Its folder is made if that is possible."""
    path = _folder() / name
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write in {path.parent}: {error.strerror}.") from error
    return path


def data_files(pattern: str) -> list[Path]:
    """Those that match, the newest first."""
    return sorted(_folder().glob(pattern), key=_written, reverse=True)


def _written(path: Path) -> float:
    try:
        return path.stat().st_mtime_ns
    except FileNotFoundError:  # another thread or window has just removed it
        return 0


def _folder() -> Path:
    return Path(os.getenv("EVOARCADE_DATA") or platformdirs.user_data_dir("evoarcade"))
