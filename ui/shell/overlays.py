"""The help, the export menu, messages and tooltips."""

import time
from collections.abc import Callable, Mapping, Sequence

from pygame import Rect

from ui import theme
from ui.export import Export
from ui.shell import widgets
from ui.shell.actions import Action
from ui.shell.canvas import Canvas
from ui.shell.dialogs import ROW, Dialog


class Help(Dialog):
    """Every key, in titled groups of (keys, meaning)."""

    LINE = 22

    def __init__(self, groups: Mapping[str, Sequence[tuple[str, str]]], tour: Action) -> None:
        self.groups, self.tour = {title: keys for title, keys in groups.items() if keys}, tour
        self.scroll = widgets.Scroll()

    def press(self, keys: str) -> None:
        if keys in ("f1", "?", "return", self.tour.keys):
            self.close()
        if keys == self.tour.keys:
            self.tour.run()
        self.scroll.offset += self.LINE * ((keys == "down") - (keys == "up"))

    def draw(self, canvas: Canvas) -> None:
        height = self.LINE * (max(map(len, self.groups.values())) + 1) + 6
        inside = self.card(canvas, "Keys", 320 * len(self.groups) + 20, height + 112)
        body, foot = widgets.rows(inside, 1, ROW)
        with self.scroll.view(canvas, body, height) as whole:
            places = widgets.columns(whole, *[1] * len(self.groups))
            for place, (title, lines) in zip(places, self.groups.items(), strict=True):
                canvas.text(title, (place.left, place.top + 10), theme.ACCENT, face="Sans-Bold")
                x = place.left + 20 + max(canvas.text_width(keys, theme.SMALL) for keys, _ in lines)
                for index, (keys, meaning) in enumerate(lines, 1):
                    y = place.top + 15 + index * self.LINE
                    cap = Rect(place.left, y - 9, canvas.text_width(keys, theme.SMALL) + 12, 19)
                    canvas.box(cap, theme.RAISED, 4)
                    canvas.text(keys, cap.center, size=theme.SMALL, anchor="center")
                    canvas.text(meaning, (x, y), theme.MUTED, width=place.right - x)
        note, tour = widgets.columns(foot, 1, 170)
        hint = "Rest the mouse on anything to learn what it is. Drop a file here to open it."
        canvas.text(hint, note.midleft, theme.MUTED, theme.SMALL, width=note.width)
        if widgets.button(canvas, tour, f"Take the tour  [{self.tour.key_label}]", on=True):
            self.press(self.tour.keys)


class ExportMenu(Dialog):
    """A row for each thing to export, with a button for each of its formats."""

    def __init__(self, exports: Sequence[Export], pick: Callable[[Export, str], object]) -> None:
        self.exports, self.pick = exports, pick
        self.row = self.column = 0
        self.scroll = widgets.Scroll()

    def press(self, keys: str) -> None:
        self.row = (self.row + (keys == "down") - (keys == "up")) % len(self.exports)
        export = self.exports[self.row]
        self.column = (self.column + (keys == "right") - (keys == "left")) % len(export.suffixes)
        self.scroll.reveal(36 * self.row, 36 * self.row + 36)
        if keys == "return":
            self.close()
            self.pick(export, export.suffixes[self.column])

    def draw(self, canvas: Canvas) -> None:
        height = 36 * len(self.exports)
        with self.scroll.view(
            canvas, self.card(canvas, "Export", 660, height + 72), height
        ) as body:
            for row, export in enumerate(self.exports):
                line = Rect(body.left, body.top + 36 * row + 4, body.width, ROW)
                label, *places = widgets.columns(line, 1, *[54] * len(export.suffixes), gap=4)
                canvas.text(export.label, label.midleft, width=label.width)
                for column, suffix in enumerate(export.suffixes):
                    on = (row, column) == (self.row, self.column)
                    if widgets.button(canvas, places[column], suffix[1:].upper(), on=on):
                        self.row, self.column = row, column
                        self.press("return")


class Messages:
    """Notes that go by themselves, later the longer they are. Errors stay longer still."""

    def __init__(self) -> None:
        self.shown: dict[str, tuple[bool, float]] = {}  # text: is it an error, and its end

    def add(self, text: str, error: bool) -> None:
        self.shown.pop(text, None)
        self.shown[text] = error, time.monotonic() + (12 if error else 3) + len(text) / 25
        self.shown = dict(list(self.shown.items())[-3:])

    def expire(self) -> bool:
        """Whether any went."""
        before, now = len(self.shown), time.monotonic()
        self.shown = {text: note for text, note in self.shown.items() if note[1] > now}
        return len(self.shown) < before

    def places(self, canvas: Canvas) -> dict[str, Rect]:
        result, bottom = {}, canvas.area.bottom - 56
        for text in reversed(self.shown):
            width, height = canvas.paragraph_size(text, 620)
            result[text] = rect = Rect(0, 0, width + 52, height + 18)
            rect.midbottom = canvas.area.centerx, bottom
            bottom = rect.top - 6
        return result

    def dismiss_clicked(self, canvas: Canvas) -> None:
        for text, rect in self.places(canvas).items():
            if canvas.clicked(rect):
                del self.shown[text]

    def draw(self, canvas: Canvas) -> None:
        for text, rect in self.places(canvas).items():
            sign, colour = ("⚠", theme.BAD) if self.shown[text][0] else ("●", theme.ACCENT)
            canvas.box(rect, theme.RAISED, theme.RADIUS, colour)
            canvas.text(sign, (rect.left + 20, rect.top + 17), colour, anchor="center")
            canvas.paragraph(text, Rect(rect.left + 36, rect.top + 10, 620, 0))


def tooltip(canvas: Canvas, text: str) -> None:
    width, height = canvas.paragraph_size(text, 320, 12)
    x, y = canvas.pointer.position
    rect = Rect(x + 12, y + 20, width + 20, height + 14)
    if rect.bottom > canvas.area.bottom:
        rect.bottom = round(y) - 14
    rect.clamp_ip(canvas.area.inflate(-8, -8))
    canvas.box(rect, theme.BACKGROUND, 6, theme.FAINT)
    canvas.paragraph(text, Rect(rect.left + 10, rect.top + 8, 320, 0), size=12)
