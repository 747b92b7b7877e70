"""A form for any set of settings, made from their declarations."""

from collections.abc import Callable, Container
from functools import partial
from typing import TYPE_CHECKING, get_origin

from pygame import Rect

from game.errors import InputError
from game.settings import Setting, Settings, build, declared
from ui import theme
from ui.shell import widgets
from ui.shell.canvas import Canvas
from ui.shell.dialogs import ROW, Dialog, Menu, TextBox

if TYPE_CHECKING:
    from ui.shell.window import Window

PITCH = 34
LIST_SEPARATOR = ";"


class SettingsForm[S: Settings](Dialog):
    """Calls `apply` with checked settings; an InputError from it is shown in the form.

    The settings named in `without` are not asked for, and take their defaults.
    """

    def __init__(
        self,
        window: Window,
        title: str,
        settings: S,
        apply: Callable[[S], object],
        label: str = "Apply and restart",
        without: Container[str] = (),
    ) -> None:
        self.window, self.title, self.label = window, title, label
        self.kind, self.apply = type(settings), apply
        asked = [each for each in declared(self.kind).values() if each.name not in without]
        self.settings = sorted(asked, key=lambda setting: not setting.main)
        self.boxes = {s.name: _box(getattr(settings, s.name)) for s in self.settings}
        self.focus = 0
        self.problem = ""
        self.scroll = widgets.Scroll()

    @property
    def focused(self) -> Setting:
        return self.settings[self.focus]

    def choose(self, name: str, value: object) -> None:
        self.boxes[name] = _box(value)

    def accept(self) -> None:
        values = {}
        try:
            for index, setting in enumerate(self.settings):
                try:
                    values[setting.name] = setting.checked(self._typed(setting))
                except InputError:
                    self._focus_on(index)
                    raise
            self.apply(build(self.kind, values))
        except InputError as error:
            self.problem = str(error)
        else:
            self.close()

    def _typed(self, setting: Setting) -> str | list[str]:
        text = self.boxes[setting.name].text.strip()
        if get_origin(setting.kind) is tuple:
            return [part.strip() for part in text.split(LIST_SEPARATOR) if part.strip()]
        return text

    def _focus_on(self, index: int) -> None:
        self.focus = index % len(self.settings)
        self.boxes[self.focused.name].selected = True
        self.scroll.reveal(self.focus * PITCH, (self.focus + 1) * PITCH)

    def _cycle(self, setting: Setting, step: int) -> None:
        options = _options(setting)
        index = options.index(self.boxes[setting.name].text)
        self.choose(setting.name, options[(index + step) % len(options)])

    def write(self, text: str) -> None:
        if not _options(self.focused):
            self.boxes[self.focused.name].write(text)

    def press(self, keys: str) -> None:
        self.problem = ""
        match keys:
            case "return":
                self.accept()
            case "down" | "tab":
                self._focus_on(self.focus + 1)
            case "up" | "shift+tab":
                self._focus_on(self.focus - 1)
            case "left" | "right" | "space" if _options(self.focused):
                self._cycle(self.focused, -1 if keys == "left" else 1)
            case _ if not _options(self.focused):
                self.boxes[self.focused.name].press(keys)

    def draw(self, canvas: Canvas) -> None:
        height = PITCH * len(self.settings)
        inside = self.card(canvas, self.title, 600, min(height, 13 * PITCH) + 172)
        listing, note, foot = widgets.rows(inside, 1, 58, ROW)
        explained = self.focused
        with self.scroll.view(canvas, listing, height) as whole:
            for index, setting in enumerate(self.settings):
                row = Rect(whole.left, whole.top + index * PITCH, whole.width, PITCH)
                if row.colliderect(listing):
                    self._row(canvas, row, index)
                if canvas.hovering(row):
                    explained = setting
        meaning = f"{explained.meta.description} Takes {explained.expects}."
        if get_origin(explained.kind) is tuple:
            meaning += f" Put {LIST_SEPARATOR} between them."
        with canvas.clipped(note):
            colour = theme.BAD if self.problem else theme.MUTED
            canvas.paragraph(self.problem or meaning, note.move(0, 4), colour, 12)
        rest = self.footer(canvas, foot, self.label, self.accept)
        canvas.text("↑ ↓ move    ← → choose", rest.midleft, theme.FAINT, theme.SMALL)

    def _row(self, canvas: Canvas, row: Rect, index: int) -> None:
        setting, focused = self.settings[index], index == self.focus
        box = self.boxes[setting.name]
        label, control = widgets.columns(row.inflate(0, -6), 1, 260)
        colour = theme.ACCENT if focused else theme.TEXT if setting.main else theme.MUTED
        canvas.text(str(setting.meta.title), label.midleft, colour, width=label.width)
        if setting.kind is bool:
            on = box.text == "true"
            switch = Rect(control.topleft, (72, control.height))
            if widgets.button(canvas, switch, "✓ On" if on else "Off", on=on):
                self.focus = index
                self._cycle(setting, 1)
        elif setting.choices:
            if widgets.dropdown(canvas, control, box.text):
                self.focus = index
                pick = partial(self.choose, setting.name)
                self.window.ask(Menu(control, setting.choices, pick, box.text))
        else:
            box.draw(canvas, control, focused)
            if canvas.clicked(control):
                self.focus, box.selected = index, not focused


def _options(setting: Setting) -> tuple[str, ...]:
    return ("false", "true") if setting.kind is bool else setting.choices


def _box(value: object) -> TextBox:
    if isinstance(value, tuple):
        return TextBox(f"{LIST_SEPARATOR} ".join(value))
    return TextBox(str(value).lower() if isinstance(value, bool) else str(value))
