"""What opens over a tab and takes the keyboard: the base, a menu, a question and a text box."""

from collections.abc import Callable, Sequence

import pygame
from pygame import Rect

from ui import theme
from ui.shell import widgets
from ui.shell.canvas import Canvas
from ui.shell.text import printable

ROW = 28


class Dialog:
    """Shown by `Window.ask` until it closes. Escape closes it."""

    closed = False
    dims = True

    def close(self) -> None:
        self.closed = True

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def press(self, keys: str) -> None:
        """A key, spelled as actions spell it."""

    def write(self, text: str) -> None:
        """Typed text."""

    def card(self, canvas: Canvas, title: str, width: int, height: int) -> Rect:
        """Draw the frame in the middle of the window. Returns the room inside."""
        rect = Rect(0, 0, width, min(height, canvas.area.height - 32))
        rect.center = canvas.area.center
        canvas.box(rect, theme.PANEL, 12, theme.LINE)
        head, inside = widgets.rows(rect.inflate(-40, -32), 28, 1, gap=10)
        canvas.text(title, head.midleft, size=theme.HEADING, face="Sans-Bold", width=width - 80)
        if widgets.button(canvas, Rect(head.right - 28, head.top, 28, 28), "✕", quiet=True):
            self.close()
        return inside

    def footer(self, canvas: Canvas, rect: Rect, label: str, accept: Callable[[], object]) -> Rect:
        """Draw Cancel and the button that Enter stands for. Returns the room beside them."""
        rest, cancel, main = widgets.columns(rect, 1, 84, canvas.text_width(label) + 36)
        if widgets.button(canvas, cancel, "Cancel"):
            self.close()
        if widgets.button(canvas, main, label, on=True):
            accept()
        return rest


class Confirm(Dialog):
    """A question before something that cannot be undone."""

    def __init__(self, title: str, text: str, label: str, then: Callable[[], object]) -> None:
        self.title, self.text, self.label, self.then = title, text, label, then

    def accept(self) -> None:
        self.close()
        self.then()

    def press(self, keys: str) -> None:
        if keys == "return":
            self.accept()

    def draw(self, canvas: Canvas) -> None:
        height = canvas.paragraph_size(self.text, 440)[1]
        body, foot = widgets.rows(self.card(canvas, self.title, 480, height + 120), 1, ROW)
        canvas.paragraph(self.text, body, theme.MUTED)
        self.footer(canvas, foot, self.label, self.accept)


class Menu(Dialog):
    """A list of choices under the control at `anchor`."""

    dims = False

    def __init__(
        self, anchor: Rect, options: Sequence[str], pick: Callable[[str], object], chosen: str = ""
    ) -> None:
        self.anchor, self.options, self.pick = anchor, options, pick
        self.index = options.index(chosen) if chosen in options else 0
        self.scroll = widgets.Scroll()

    def choose(self, index: int) -> None:
        self.close()
        self.pick(self.options[index])

    def press(self, keys: str) -> None:
        if keys == "return":
            self.choose(self.index)
        self.index = (self.index + (keys == "down") - (keys == "up")) % len(self.options)
        self.scroll.reveal(self.index * ROW, (self.index + 1) * ROW)

    def draw(self, canvas: Canvas) -> None:
        width = max(self.anchor.width, *(canvas.text_width(text) + 44 for text in self.options))
        height = ROW * len(self.options)
        rect = Rect(self.anchor.left, self.anchor.bottom + 2, width, min(height, 14 * ROW) + 8)
        rect.clamp_ip(canvas.area)
        canvas.box(rect, theme.RAISED, 6, theme.FAINT)
        with self.scroll.view(canvas, rect.inflate(-8, -8), height) as whole:
            for index, option in enumerate(self.options):
                row = Rect(whole.left, whole.top + index * ROW, whole.width, ROW)
                if index == self.index or canvas.hovering(row):
                    canvas.box(row, theme.HOVER, 4)
                colour = theme.ACCENT if index == self.index else theme.TEXT
                canvas.text(option, (row.left + 8, row.centery), colour)
                if canvas.clicked(row):
                    self.choose(index)
        if canvas.clicked(canvas.area) and not canvas.hovering(rect):
            self.close()


class TextBox:
    """One line to type in. Its text starts selected, so that typing replaces it."""

    LIMIT = 1000

    def __init__(self, text: str = "") -> None:
        self.text, self.caret, self.selected = text, len(text), True

    def write(self, text: str) -> None:
        self._replace(self.caret, self.caret, text)

    def press(self, keys: str) -> None:
        moves = {"left": self.caret - 1, "right": self.caret + 1, "home": 0, "end": len(self.text)}
        match keys:
            case "backspace":
                self._replace(max(self.caret - 1, 0), self.caret, "")
            case "delete":
                self._replace(self.caret, self.caret + 1, "")
            case "ctrl+a":
                self.selected = True
            case "ctrl+v":
                self.write(pygame.scrap.get_text().strip())
            case _ if keys in moves:
                self.caret, self.selected = min(max(moves[keys], 0), len(self.text)), False

    def _replace(self, start: int, end: int, text: str) -> None:
        before, after = ("", "") if self.selected else (self.text[:start], self.text[end:])
        before += printable(text[: max(0, self.LIMIT - len(before) - len(after))])
        self.text, self.caret, self.selected = before + after, len(before), False

    def draw(self, canvas: Canvas, rect: Rect, focused: bool = True) -> None:
        canvas.box(rect, theme.BACKGROUND, 6, theme.ACCENT if focused else theme.LINE)
        inside = rect.inflate(-16, -8)
        head = self.text[max(0, self.caret - 120) : self.caret]
        caret = inside.left + min(canvas.text_width(head), inside.width - 2)
        with canvas.clipped(inside):
            if focused and self.selected:
                canvas.box(Rect(inside.topleft, (caret - inside.left, inside.h)), theme.HOVER)
            canvas.text(head, (caret, inside.centery), anchor="midright")
            canvas.text(self.text[self.caret :], (caret, inside.centery))
            if focused:
                canvas.box(Rect(caret, inside.top + 1, 1, inside.height - 2), theme.TEXT)
