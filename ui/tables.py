"""Tables from rows, and as Markdown."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from game.files import writing
from ui.export import Table


def columns_of(rows: Iterable[Mapping[str, object]]) -> Table:
    """Rows that have the same keys, as named columns."""
    columns: dict[str, list[object]] = {}
    for row in rows:
        for name, value in row.items():
            columns.setdefault(name, []).append(value)
    return columns


def markdown(table: Table, align: bool = True) -> str:
    """If `align`, cells are padded so that it also reads well as plain text."""
    columns = []
    for name, values in table.items():
        head, *cells = (_plain(str(value)) for value in (name, *values))
        width = max(map(len, [head, *cells])) if align else 3
        columns.append([cell.ljust(width) for cell in (head, "-" * width, *cells)])
    return "\n".join(f"| {' | '.join(row)} |" for row in zip(*columns, strict=True))


def write_page(path: Path, *paragraphs: str) -> None:
    with writing(path) as file:
        file.write(("\n\n".join(paragraphs) + "\n").encode())


def _plain(text: str) -> str:
    """Text that Markdown shows as it is. An underscore within a word is no markup."""
    return re.sub(r"[\\|<*`\[&~]|\b_|_\b", r"\\\g<0>", " ".join(text.split()))
