"""Choosing a file to open, or a name to save under."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pygame import Rect

from game.errors import InputError
from ui import theme
from ui.shell import widgets
from ui.shell.canvas import Canvas
from ui.shell.dialogs import ROW, Confirm, Dialog, TextBox

if TYPE_CHECKING:
    from ui.shell.window import Window

PARENT = "../"


class FileDialog(Dialog):
    """Opens a file or, given a `name` to suggest, saves one. A path may be typed in full."""

    def __init__(
        self,
        window: Window,
        title: str,
        suffixes: Sequence[str],
        then: Callable[[Path], object],
        name: str = "",
    ) -> None:
        self.window, self.title, self.suffixes, self.then = window, title, tuple(suffixes), then
        self.saving = bool(name)
        self.box = TextBox(name)
        self.problem = ""
        self.enter(window.folder)

    def enter(self, folder: Path) -> None:
        self.folder, self.names, self.scroll = folder, [PARENT], widgets.Scroll()
        try:
            with os.scandir(folder) as entries:
                found = [entry.name + "/" * entry.is_dir() for entry in entries]
        except OSError as error:
            self.problem = f"Cannot list this folder: {error.strerror}."
            return
        wanted = [n for n in found if n[0] != "." and n.lower().endswith(("/", *self.suffixes))]
        self.names += sorted(wanted, key=lambda name: (not name.endswith("/"), name.casefold()))
        self.problem = ""

    def write(self, text: str) -> None:
        self.box.write(text)

    def press(self, keys: str) -> None:
        if keys == "return":
            self.accept()
        elif keys in ("up", "down"):
            index = self.names.index(self.box.text) if self.box.text in self.names else -1
            index = min(max(index + (1 if keys == "down" else -1), 0), len(self.names) - 1)
            self.box = TextBox(self.names[index])
            self.scroll.reveal(index * ROW, (index + 1) * ROW)
        else:
            self.box.press(keys)

    def accept(self) -> None:
        try:
            path = (self.folder / Path(self.box.text.strip()).expanduser()).resolve()
            if path.is_dir():
                self.enter(path)
                self.box = TextBox()
            elif self.saving:
                self._save(path)
            elif path.exists():
                self._finish(path)
            else:
                raise InputError(f"There is no file named {path.name}.")
        except (InputError, OSError, RuntimeError) as error:
            self.problem = str(error)

    def _save(self, path: Path) -> None:
        if path.suffix.lower() not in self.suffixes:
            path = path.with_name(path.name + self.suffixes[0])
        if not path.parent.is_dir():
            raise InputError(f"There is no folder named {path.parent.name}.")
        if path.exists():
            text = f"{path} already exists."
            self.window.ask(Confirm("Replace it?", text, "Replace", lambda: self._finish(path)))
        else:
            self._finish(path)

    def _finish(self, path: Path) -> None:
        self.close()
        self.window.folder = path.parent
        with self.window.reporting():
            self.then(path)

    def draw(self, canvas: Canvas) -> None:
        inside = self.card(canvas, self.title, 620, 500)
        where, listing, entry, foot = widgets.rows(inside, 18, 1, 30, ROW)
        folder = str(self.folder)
        shown = folder if len(folder) < 70 else "…" + folder[-69:]
        canvas.text(shown, where.midleft, theme.MUTED, width=where.width)
        canvas.box(listing, theme.BACKGROUND, 6)
        with self.scroll.view(canvas, listing.inflate(-8, -8), ROW * len(self.names)) as whole:
            first = int(self.scroll.offset) // ROW
            for index, name in enumerate(self.names[first : first + 14], first):
                self._row(canvas, Rect(whole.left, whole.top + index * ROW, whole.width, ROW), name)
        self.box.draw(canvas, entry)
        rest = self.footer(canvas, foot, "Save" if self.saving else "Open", self.accept)
        canvas.text(self.problem, rest.midleft, theme.BAD, width=rest.width)

    def _row(self, canvas: Canvas, row: Rect, name: str) -> None:
        is_folder = name.endswith("/")
        if name == self.box.text or canvas.hovering(row):
            canvas.box(row, theme.HOVER if name == self.box.text else theme.RAISED, 4)
        label = "↑ Up one folder" if name == PARENT else name
        colour = theme.ACCENT if is_folder else theme.TEXT
        canvas.text(label, (row.left + 8, row.centery), colour, width=row.width - 16)
        if canvas.clicked(row):
            if is_folder:
                self.enter((self.folder / name).resolve())
            elif name == self.box.text:
                self.accept()
            else:
                self.box = TextBox(name)
