"""Numbers as spreadsheets write them, with a decimal point or a decimal comma."""

import re
from collections.abc import Iterable

_SPELLING = str.maketrans("−–\uff0d\uff0e", "---.", "$€£¥")  # with the full-width minus and point
_LIKE_NUMBER = re.compile(
    r"[-+(]?\s*(?:[.,]?\d[\d.,'’\s]*+(?:e[-+]?\d+)?\s*[-%)]?|nan|inf(?:inity)?|∞)|#\S+[!?]|#?n/a",
    re.IGNORECASE,
)
_PLAIN = re.compile(r"-?\d++\.?\d*+")
_NUMBER = {
    mark: re.compile(
        rf"[-+]?(?:(?:[1-9]\d{{0,2}}(?:[{group}'’\s]\d{{3}})+|\d+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:[eE][-+]?\d+)?"
    )
    for mark, group in [(".", ","), (",", ".")]
}


def like_number(cell: str) -> bool:
    """Whether a cell is meant as a number, if only a broken one such as NaN or #REF!."""
    return bool(_LIKE_NUMBER.fullmatch(cell.translate(_SPELLING).strip()))


def number(cell: str, mark: str) -> float | None:
    """The value of a cell whose decimal mark is `mark`, or None if it has none."""
    if mark == "." and _PLAIN.fullmatch(cell):  # nearly all cells of a large file
        return float(cell)
    text = cell.translate(_SPELLING).strip()
    if text.startswith("(") and text.endswith(")"):  # an accountant's minus
        text = "-" + text[1:-1]
    scale = 100 if text.endswith("%") else 1
    text = text.removesuffix("%").rstrip()
    if not _NUMBER[mark].fullmatch(text):
        return None
    return float(re.sub(rf"[^-+\deE{mark}]", "", text).replace(",", ".")) / scale


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark shown by the first cell that can be read in only one way, if there is one."""
    for cell in cells:
        if "." in cell or "," in cell:
            marks = [mark for mark in ".," if number(cell, mark) is not None]
            if len(marks) == 1:
                return marks[0]
    return None
