"""Results go to standard output; progress and remarks go to standard error."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

import msgspec
from rich.console import Console
lazy from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn


def console(*, stderr: bool = False) -> Console:
    """A console on which users' text stays text."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


def remark(text: str) -> None:
    console(stderr=True).print(text)


def print_json(result: Mapping[str, object]) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(result) + b"\n")


@contextmanager
def progress(title: str) -> Iterator[Callable[[float, str], None]]:
    """Yields `report(fraction done, detail)`: a bar on a terminal, elsewhere a line a tenth."""
    errors = console(stderr=True)
    columns = TextColumn(title, markup=False), BarColumn(), TimeElapsedColumn()
    detail_column = TextColumn("{task.description}", markup=False)
    with Progress(
        *columns, detail_column, console=errors, transient=True, disable=not errors.is_terminal
    ) as bar:
        task = bar.add_task("", total=None)
        tenths = 0

        def report(fraction: float, detail: str) -> None:
            nonlocal tenths
            bar.update(task, total=1, completed=fraction, description=detail)
            if not errors.is_terminal and int(fraction * 10) > tenths:
                tenths = int(fraction * 10)
                errors.print(f"{title} {min(fraction, 1):.0%} {detail}")

        yield report
