"""The dialog in which users choose set-ups, and make their own."""

import math
from collections.abc import Callable, Sequence

from pygame import Rect

from game.errors import InputError
from learning.modular.settings import RunSettings
from learning.studies.setups import SET_BY_COMPARISON, SETUPS, spell_setup
from ui import theme
from ui.evolve.form import RunForm
from ui.names import shortened
from ui.shell import widgets
from ui.shell.canvas import Canvas
from ui.shell.dialogs import ROW, Dialog
from ui.shell.window import Window

COLUMNS = 3
PITCH = ROW + 4


class Chooser(Dialog):
    """Calls `apply` with the set-ups in the order chosen; an InputError from it is shown here."""

    def __init__(
        self, window: Window, chosen: Sequence[str], apply: Callable[[Sequence[str]], object]
    ) -> None:
        self.window, self.chosen, self.apply = window, list(chosen), apply
        self.names = list(dict.fromkeys([*SETUPS, *chosen]))
        self.focus = 0
        self.problem = ""
        self.scroll = widgets.Scroll()

    def toggle(self, name: str) -> None:
        self.problem = ""
        if name in self.chosen:
            self.chosen.remove(name)
        else:
            self.chosen.append(name)

    def add(self, name: str) -> None:
        if name not in self.names:
            self.names.append(name)
        if name not in self.chosen:
            self.toggle(name)
        self._focus_on(self.names.index(name))

    def ask_new(self) -> None:
        def apply(settings: RunSettings) -> None:
            self.add(spell_setup(settings))

        form = RunForm(self.window, "A new set-up", RunSettings(), apply, "Add", SET_BY_COMPARISON)
        self.window.ask(form)

    def ask_file(self) -> None:
        self.window.ask_open("Add a set-up", [".toml"], lambda path: self.add(str(path.absolute())))

    def accept(self) -> None:
        try:
            self.apply(self.chosen)
        except InputError as error:
            self.problem = str(error)
        else:
            self.close()

    def press(self, keys: str) -> None:
        moves = {"left": -1, "right": 1, "up": -COLUMNS, "down": COLUMNS}
        match keys:
            case "return":
                self.accept()
            case "space":
                self.toggle(self.names[self.focus])
            case "ctrl+n":
                self.ask_new()
            case "ctrl+o":
                self.ask_file()
            case _ if keys in moves:
                self._focus_on(self.focus + moves[keys])

    def _focus_on(self, index: int) -> None:
        self.focus = index % len(self.names)
        top = self.focus // COLUMNS * PITCH
        self.scroll.reveal(top, top + PITCH)

    def draw(self, canvas: Canvas) -> None:
        height = PITCH * math.ceil(len(self.names) / COLUMNS)
        inside = self.card(canvas, "Choose two or more set-ups", 780, height + 160)
        grid, note, foot = widgets.rows(inside, 1, 44, ROW)
        explained = self.names[self.focus]
        with self.scroll.view(canvas, grid, height) as whole:
            columns = widgets.columns(whole, *[1] * COLUMNS, gap=4)
            for index, name in enumerate(self.names):
                row, column = divmod(index, COLUMNS)
                place = Rect(columns[column].topleft, (columns[column].width, ROW))
                place.y += row * PITCH
                self._option(canvas, place, index)
                if canvas.hovering(place):
                    explained = name
        meaning = SETUPS[explained].meaning if explained in SETUPS else explained
        hint = f"{meaning}\nThe others are measured against number 1. Arrows move; Space chooses."
        with canvas.clipped(note):
            colour = theme.BAD if self.problem else theme.MUTED
            canvas.paragraph(self.problem or hint, note.move(0, 4), colour, 12)
        new, file, _ = widgets.columns(
            self.footer(canvas, foot, "Compare", self.accept), 130, 130, 1
        )
        if widgets.button(canvas, new, "New set-up…", tip="Any settings you like  [Ctrl+N]"):
            self.ask_new()
        if widgets.button(canvas, file, "From a file…", tip="A run's settings as TOML  [Ctrl+O]"):
            self.ask_file()

    def _option(self, canvas: Canvas, place: Rect, index: int) -> None:
        name = self.names[index]
        label, on = shortened(name, 26), name in self.chosen
        if on:
            label = f"{self.chosen.index(name) + 1}  {label}"
        if widgets.button(canvas, place, label, on=on):
            self.focus = index
            self.toggle(name)
        if index == self.focus:
            canvas.frame(place, theme.TEXT, 6)
