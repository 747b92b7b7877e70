"""The table under the curves, which is also their legend."""

from pygame import Rect

from learning.studies.comparison import Comparison
from ui import theme
from ui.compare.summary import HEADINGS, basis, summary
from ui.names import shortened
from ui.shell import widgets
from ui.shell.canvas import Canvas

ROW = 22
FRAME = 16 + 2 * ROW  # the panel's margins, the headings and the note
WIDTHS = (0.28, 0.15, 0.155, 0.215, 0.11, 0.09)
SIGNS = "●■▲◆▼◀▶✚"  # theme.MARKERS as text
STROKES = ((26,), (4, 8, 4), (1, 1, 1, 1, 1), (12, 1, 3))  # the chart's dashes


class TableView:
    def __init__(self) -> None:
        self.scroll = widgets.Scroll()
        self._comparison: Comparison | None = None
        self._rows: list[dict[str, str]] = []

    @staticmethod
    def height(comparison: Comparison) -> int:
        return FRAME + ROW * len(comparison.outcomes)

    def draw(self, canvas: Canvas, rect: Rect, comparison: Comparison) -> None:
        if comparison is not self._comparison:
            self._comparison, self._rows = comparison, summary(comparison)
        head, body, note = widgets.rows(widgets.panel(canvas, rect), ROW, 1, ROW, gap=0)
        with self.scroll.view(canvas, body, ROW * len(self._rows)) as whole:
            for index, row in enumerate(self._rows):
                line = Rect(whole.left, whole.top + ROW * index, whole.width, ROW)
                if line.colliderect(body):
                    _draw_row(canvas, line, index, list(row.values()))
        head.width = whole.width
        for place, (title, meaning) in zip(_cells(head), HEADINGS.items(), strict=True):
            anchor = "midleft" if place.left == head.left else "midright"
            canvas.text(title, getattr(place, anchor), theme.MUTED, theme.SMALL, anchor=anchor)
            canvas.tip(place, meaning)
        canvas.text(
            basis(comparison), note.move(0, 3).midleft, theme.MUTED, theme.SMALL, width=note.w
        )


def _cells(line: Rect) -> list[Rect]:
    return widgets.columns(line, *WIDTHS, gap=0)


def _draw_row(canvas: Canvas, line: Rect, index: int, texts: list[str]) -> None:
    canvas.box(Rect(line.topleft, (line.width, 1)), theme.RAISED)
    (name, *figures), (first, *others) = texts, _cells(line)
    lap, series = divmod(index, len(theme.SERIES))
    x, colour = first.left, theme.SERIES[series]
    for length in STROKES[lap]:
        canvas.box(Rect(x, line.centery - 1, length, 2), colour)
        x += length + 5
    canvas.text(SIGNS[series], (first.left + 13, line.centery - 1), colour, 10, anchor="center")
    room = first.width - 34
    canvas.text(shortened(name, room // 7), (first.left + 34, line.centery), width=room)
    canvas.tip(first, name)
    for place, text in zip(others, figures, strict=True):
        canvas.text(
            text or "–", place.midright, theme.TEXT if text else theme.FAINT, anchor="midright"
        )
