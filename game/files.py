"""Reading users' files within a limit, and writing files whole or not at all."""

import math
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

lazy import charset_normalizer

from game.errors import InputError

ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # the first that fits is taken


def read_bytes(path: Path, limit: int) -> bytes:
    """The contents of a file of at most `limit` bytes."""
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is not a file.")
        if path.stat().st_size > limit:
            raise InputError(f"{path} is larger than the limit of {limit / 2**20:g} MB.")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


def read_text(path: Path, limit: int) -> str:
    """The text of a file of at most `limit` bytes, as editors and spreadsheets encode it."""
    if (name := str(path).encode(errors="replace").decode()) != str(path):
        raise InputError(f"Rename {name}: its name is not UTF-8, so settings could not record it.")
    readings = charset_normalizer.from_bytes(
        read_bytes(path, limit), cp_isolation=ENCODINGS, threshold=math.inf
    )
    text = min(readings, key=lambda reading: ENCODINGS.index(reading.encoding), default=None)
    if text is None:
        raise InputError(f"{path} is not a text file.")
    return str(text)


def check_writable(path: Path) -> None:
    """Refuse now, before long work, a path that `writing` would refuse afterwards."""
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is not a file.")
        if path.exists() and not os.access(path, os.W_OK):
            raise InputError(f"{path} is read-only.")
        TemporaryFile(dir=path.resolve().parent).close()
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete and on the disk."""
    check_writable(path)
    target = path.resolve()
    draft = target.parent / f".{secrets.token_hex(6)}.part"
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
