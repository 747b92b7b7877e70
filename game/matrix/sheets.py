"""A matrix of payoffs from a CSV file, as people and spreadsheets save one."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice, takewhile
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.errors import InputError
from game.files import read_text
from game.matrix.numbers import decimal_mark, like_number, number
from game.matrix.settings import MAX_PAYOFF

MAX_BYTES = 32 * 2**20
MAX_SIDE = 2048
MAX_LINES = 2**20  # as many as a spreadsheet has
MARGIN = 50  # rows and columns allowed for titles and labels
USUAL_MARK = {"\t": ".", ";": ",", "|": ".", ",": ".", " ": "."}  # by delimiter, likeliest first
CORNER = re.compile(r"|strateg(y|ies)|payoffs?|.*\\.*", re.IGNORECASE)  # no strategy's name
PAIR = re.compile(r"\(?[-−]?\d{1,9}, ?[-−]?[1-9]?\d\)?")  # as textbooks write a game's cell
TOTALS = {"total", "totals", "sum", "grand total", "average", "mean"}

type Labels = tuple[str, ...]


class Row(NamedTuple):
    number: int  # as a spreadsheet counts it
    cells: list[str]


def read_sheet(path: Path) -> tuple[NDArray[np.float64], tuple[Labels, Labels]]:
    """The payoffs in a file, with the labels of its rows and columns where it has them."""
    text = read_text(path, MAX_BYTES)
    try:
        return parse_sheet(text)
    except (InputError, csv.Error) as error:
        raise InputError(f"{path}: {error}") from error


def parse_sheet(text: str) -> tuple[NDArray[np.float64], tuple[Labels, Labels]]:
    delimiter = _delimiter(text)
    above, body = _without_notes(list(_rows(text, delimiter)))
    left = min(next(x for x, cell in enumerate(row.cells) if cell) for row in body)
    right = max(len(row.cells) for row in body)
    for row in above + body:
        row.cells.extend([""] * (right - len(row.cells)))
    header, body, labelled = _find_labels(above[-1].cells if above else [], body, left)
    first = left + labelled
    if not body or first == right:
        raise InputError("There are labels but no payoffs.")
    if max(len(body), right - first) > MAX_SIDE:
        raise _too_large()
    labels = tuple(row.cells[left] for row in body if labelled), tuple(header)
    if len(header) > right - first:
        raise InputError(f"{_place(body[0], right)} is empty, under {header[right - first]!r}.")
    for names in labels:
        if names and names[-1].lower().rstrip(":") in TOTALS:
            raise InputError(f"{names[-1]!r} looks like a summary. Remove it, or rename it.")
    return _payoffs(body, first, delimiter), labels


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    """The rows that hold more than a comment, without their empty cells at the end."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    filled = 0
    for count, cells in enumerate(reader, 1):
        while cells and not cells[-1].strip():
            cells.pop()
        filled += bool(cells)
        if max(filled, len(cells)) > MAX_SIDE + MARGIN:
            raise _too_large()
        if count > MAX_LINES:
            raise InputError(f"The limit is {MAX_LINES:,} lines, blank ones included.")
        if cells and not (cells[0] + delimiter).startswith("# "):
            yield Row(count, [cell.strip() for cell in cells])


def _delimiter(text: str) -> str:
    """The one that splits a number off in the most rows, of the first few."""

    def rows_split(delimiter: str) -> int:
        rows = islice(_rows(text, delimiter), MARGIN)
        return sum(len(row.cells) > 1 and any(map(like_number, row.cells)) for row in rows)

    text = text[: csv.field_size_limit()]
    counts = {delimiter: rows_split(delimiter) for delimiter in "\t;|,"}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else " "


def _without_notes(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """The rows of words above the numbers, and the rest without footnotes."""
    above = list(takewhile(lambda row: not any(map(like_number, row.cells)), rows))
    body = rows[len(above) :]
    if not body:
        raise InputError("There are no payoffs. Give a row of numbers for each strategy.")
    while len(body) > 1 and _is_footnote(body[-1], body[-2]):
        body.pop()
    return above, body


def _is_footnote(row: Row, before: Row) -> bool:
    """Words alone under a table, unless they may be the label of a row that was left empty."""
    text = row.cells[0]
    if len(row.cells) > 1 or len(before.cells) == 1 or like_number(text):
        return False
    return row.number > before.number + 1 or ":" in text or text.endswith(".")


def _find_labels(above: list[str], body: list[Row], left: int) -> tuple[list[str], list[Row], bool]:
    """The columns' labels, the rows of payoffs, and whether those begin with a label."""
    corner, *top = body[0].cells[left:]
    width = len(top) + 1
    words = [cell for cell in above[left:] if cell]
    has_header = len(words) >= max(width - 1, 1) and (len(words) > 1 or not above[left])
    if not (has_header and corner) and len(body) > 1 and not like_number(corner) and all(top):
        side = [row.cells[left] for row in body[1:]]
        named, numbered = not any(map(like_number, side)), _counts(side) and _counts(top)
        if side == top or numbered or (named and CORNER.fullmatch(corner)):  # numbers as labels
            return top, body[1:], True
        if named and _counts(top) and len(top) > 2:
            raise _ambiguous(f"row {body[0].number}", "put a row of labels above it")
    side = [row.cells[left] for row in body]
    labelled = not any(map(like_number, side)) or (has_header and not above[left])
    if has_header and not labelled and _counts(side) and len(side) > 2:
        raise _ambiguous(f"column {left + 1}", "put a column of labels before it")
    if not has_header:
        return [], body, labelled
    header = words[1:] if labelled and above[left] and len(words) >= width else words
    return header if len(header) >= width - labelled else [], body, labelled


def _counts(cells: list[str]) -> bool:
    """Whether the cells run 0, 1, 2... or 1, 2, 3..."""
    return any(cells == [str(start + k) for k in range(len(cells))] for start in (0, 1))


def _payoffs(body: list[Row], first: int, delimiter: str) -> NDArray[np.float64]:
    spellings = dict.fromkeys(chain.from_iterable(row.cells[first:] for row in body))
    if all(PAIR.fullmatch(cell) and (delimiter == "," or cell[0] == "(") for cell in spellings):
        raise InputError(
            f"Cells such as {next(iter(spellings))} may be both players' payoffs, or decimals. "
            "Give the column player's payoffs in a second file, or use a decimal point."
        )
    mark, usual_mark = decimal_mark(spellings), USUAL_MARK[delimiter]
    values = {}
    for cell in spellings:
        value = number(cell, mark or usual_mark)
        if value is None:
            fault = f"is {cell[:40]!r}, not a number" if cell else "is empty"
        elif abs(value) > MAX_PAYOFF:
            fault = f"is {cell:.40}, past the limit of ±{MAX_PAYOFF:g}"
        elif not mark and ("," if usual_mark == "." else ".") in cell:
            fault = f"is {cell:.40}, which may be thousands or a decimal. Save it without grouping"
        else:
            values[cell] = value
            continue
        row = next(row for row in body if cell in row.cells[first:])
        raise InputError(f"{_place(row, row.cells.index(cell, first))} {fault}.")
    return np.array([[values[cell] for cell in row.cells[first:]] for row in body])


def _place(row: Row, column: int) -> str:
    return f"The cell in row {row.number}, column {column + 1}"


def _ambiguous(line: str, remedy: str) -> InputError:
    return InputError(
        f"The numbers in {line} may be labels or payoffs. "
        f"If they are labels, empty the top left cell; if payoffs, {remedy}."
    )


def _too_large() -> InputError:
    return InputError(f"The limit is {MAX_SIDE:,} strategies a player.")
