"""The window: its tabs, its dialogs and its loop."""

import pkgutil
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from game.errors import InputError
from ui.export import Export
from ui.shell import chrome, process
from ui.shell.actions import Action, chord, find
from ui.shell.dialogs import Confirm, Dialog
from ui.shell.dispatcher import Dispatcher
from ui.shell.display import Display
from ui.shell.file_dialog import FileDialog
from ui.shell.overlays import ExportMenu, Help
from ui.shell.tab import TABS, Tab
from ui.shell.tour import Tour

FRAME_RATE = 60
LONGEST_FRAME = 0.1  # seconds; dragging the window stops the loop, and time must not jump


class Window(Dispatcher):
    def __init__(self, size: tuple[int, int] | None = None) -> None:
        super().__init__()
        process.set_up()
        self.display = Display(size)
        self.display.window.set_icon(chrome.icon())
        self.canvas = self.display.canvas
        self.tabs: dict[str, Tab] = {}
        self.front = next(iter(TABS))
        self.dialogs: list[Dialog] = []
        self.folder = Path.cwd()  # where the file dialog opens
        self.running = True
        self.loading: dict[str, list[Callable[[Any], object]]] = {}  # and what waits for each tab
        self._drawn_at = 0.0
        self._clock = pygame.Clock()
        self._action_key: int | None = None  # a key that opens a dialog must not type in it
        self.tab_actions = [
            Action(name, f"ctrl+{n}", partial(self.show, name), f"The {name} tab")
            for n, name in enumerate(TABS, 1)
        ]
        self.export_action = Action("Export", "ctrl+e", self.export, "Export a chart, data or clip")
        self.help_action = Action("Help", "f1 ?", self.help, "Every key, and a guided tour")
        self.tour = Tour(self)
        self.actions = [
            *self.tab_actions,
            self.export_action,
            self.help_action,
            self.tour.start,
            Action("Quit", "ctrl+q", self.quit),
        ]

    # Services for tabs

    @property
    def tab(self) -> Tab | None:
        """The tab in front, once it is built."""
        return self.tabs.get(self.front)

    @property
    def held(self) -> set[int]:
        """Scancodes of the keys that are down, unless a dialog has the keyboard."""
        return set() if self.dialogs else self.display.held

    def show(self, name: str, then: Callable[[Any], object] | None = None) -> None:
        """Bring a tab to the front. `then` is called with the tab once it is built."""
        if self.tab and name != self.front:
            self.tab.leave()
        self.front = name
        self.load(name, then)

    def load(self, name: str, then: Callable[[Any], object] | None = None) -> None:
        """As `show`, but the tab stays behind."""
        if name in self.tabs:
            if then:
                then(self.tabs[name])
            return
        if name not in self.loading:
            self.loading[name] = []
            self.background(
                partial(_prepared, name),
                partial(self._build, name),
                failed=partial(self.loading.pop, name),
            )
        if then:
            self.loading[name].append(then)

    def ask(self, dialog: Dialog) -> None:
        self.dialogs.append(dialog)
        self.canvas.pointer.grip = None
        self.canvas.unfinished = True

    def ask_open(self, title: str, suffixes: Sequence[str], then: Callable[[Path], object]) -> None:
        self.ask(FileDialog(self, title, suffixes, then))

    def ask_save(self, title: str, name: str, then: Callable[[Path], object]) -> None:
        """Ask where to save a file like `name`. Replacing a file takes a confirmation."""
        self.ask(FileDialog(self, title, [Path(name).suffix], then, name))

    # Its own actions

    def open(self, path: Path) -> None:
        """Hand a file to the tab that opens its kind, the one in front if it can."""
        for name in (self.front, *TABS):
            if path.suffix.lower() in TABS[name].suffixes:
                self.show(name, lambda tab: tab.open(path))
                return
        kinds = sorted({suffix for entry in TABS.values() for suffix in entry.suffixes})
        raise InputError(f"Cannot open {path.name}. The window opens {', '.join(kinds)} files.")

    def export(self) -> None:
        def pick(export: Export, suffix: str) -> None:
            name = export.name + suffix
            self.ask_save(export.label, name, lambda path: self.write(path, export.write))

        if exports := self.tab.exports() if self.tab else ():
            self.ask(ExportMenu(exports, pick))
        else:
            self.say("There is nothing to export here yet.")

    def help(self) -> None:
        def lines(actions: Sequence[Action]) -> list[tuple[str, str]]:
            return [(action.key_label, action.label) for action in actions]

        tab = self.tab or Tab(self)
        groups = {
            self.front: [*tab.held_keys, *lines(tab.actions)],
            "Running": lines(tab.transport.actions if tab.transport else ()),
            "Window": lines(self.actions),
        }
        self.ask(Help(groups, self.tour.start))

    def quit(self) -> None:
        problems = []
        for tab in self.tabs.values():
            try:
                tab.close()
            except InputError as error:
                problems.append(str(error))
            except Exception as error:  # noqa: BLE001
                self.fault(error)
                problems.append("Something went wrong in keeping your work.")
        if problems:
            text = "\n".join([*problems, "Cancel, and save your work somewhere else to keep it."])
            self.dialogs = [Confirm("Quit and lose unsaved work?", text, "Quit", self.stop)]
        else:
            self.stop()

    def stop(self) -> None:
        self.running = False

    # The loop

    def run(self) -> None:
        while self.running or self.writes:
            self.tick()

    def tick(self) -> None:
        """A frame in real time. It is shown on the beat, so an uneven cost does not jolt it."""
        drawn = self.frame(min(self._clock.get_time() / 1000, LONGEST_FRAME))
        self._clock.tick(FRAME_RATE)
        if drawn:
            self.display.window.flip()

    def frame(self, seconds: float) -> bool:
        """Take input and let `seconds` pass. Draws, and says so, if anything may have changed."""
        stale = self.messages.expire() or self.canvas.unfinished
        for event in self.display.events():
            stale = True
            with self.reporting():
                self._handle(event)
            self.dialogs = [dialog for dialog in self.dialogs if not dialog.closed]
        stale |= self.dispatch()
        if self.tab and self.running:
            with self.reporting():
                self.tab.update(seconds)
        # The loading screen moves slowly, to leave the processor to the compiler.
        moving = self.tab.moving if self.tab else time.monotonic() - self._drawn_at > 0.1
        if stale or moving:
            self.display.fit()
            chrome.draw(self)
            self._drawn_at = time.monotonic()
            self.dialogs = [dialog for dialog in self.dialogs if not dialog.closed]
        return stale or moving

    def _handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.QUIT:
                self.quit()
            case pygame.DROPFILE if self.dialogs:
                self.say("Close this dialog first, and then drop the file again.")
            case pygame.DROPFILE:
                self.open(Path(event.file))
            case pygame.TEXTINPUT if self.dialogs and self._action_key not in self.display.held:
                self.dialogs[-1].write(event.text)
            case pygame.KEYDOWN if self.dialogs:
                if not self.display.repeated:
                    self._action_key = None
                self._press_in(self.dialogs[-1], chord(event))
            case pygame.KEYDOWN if action := find(self.every_action(), chord(event)):
                self._action_key = event.scancode
                if action.repeats or not self.display.repeated:
                    action.run()
            case _ if self.tab and not self.dialogs:
                self.tab.handle(event)

    def _press_in(self, dialog: Dialog, keys: str) -> None:
        if keys in ("escape", "return", "f1") and self.display.repeated:
            return  # a held Enter must not answer the question that it raised
        if keys == "escape":
            dialog.close()
        else:
            dialog.press(keys)

    def every_action(self) -> list[Action]:
        tab = self.tab or Tab(self)
        running = tab.transport.actions if tab.transport else ()
        return [*self.tour.actions, *tab.actions, *running, *self.actions]

    def _build(self, name: str, kind: type[Tab]) -> None:
        waiting = self.loading.pop(name)
        self.tabs[name] = tab = kind(self)
        for then in waiting:
            with self.reporting():
                then(tab)


def _prepared(name: str) -> type[Tab]:
    kind: type[Tab] = pkgutil.resolve_name(TABS[name].target)
    kind.prepare()
    process.freeze_libraries()
    return kind
