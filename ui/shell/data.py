"""The folder where the window keeps what would otherwise be lost on closing."""

import os
from pathlib import Path

import platformdirs

from game.errors import InputError


def data_path(name: str) -> Path:
    """The place for one such file. Its folder is made if that is possible."""
    folder = Path(os.getenv("EVOARCADE_DATA") or platformdirs.user_data_dir("evoarcade"))
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write in {folder}: {error.strerror}.") from error
    return folder / name
