"""Commands that write a folder of results."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from game.errors import InputError
from game.files import check_writable
from ui.export import Export

IMAGES = (".png", ".svg", ".pdf")

Format = Annotated[Literal["png", "svg", "pdf"], Parameter(help="The kind of file for charts.")]


def claim_folder(folder: Path, force: bool) -> None:
    """Make the folder, or refuse it, before any long work."""
    try:
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is not a folder.")
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()) and not force:
            raise InputError(
                f"{folder} is not empty. Choose another folder, or add --force to replace files "
                "of the same names."
            )
    except OSError as error:
        raise InputError(f"Cannot write in {folder}: {error.strerror}.") from error
    check_writable(folder / "results")


def write_all(exports: Iterable[Export], folder: Path, image: str) -> None:
    """Each export in every format that it has, but only one kind of image."""
    for export in exports:
        for suffix in export.suffixes:
            if suffix not in IMAGES or suffix == f".{image}":
                export.write(folder / (export.name + suffix))
