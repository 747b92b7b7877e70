"""The Play tab: which stage is open, whether it is played or edited, and its files."""

import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from assets import FOLDER
from game.chance import derive
from game.platformer.episode import Game
from game.platformer.generator import generate
from game.platformer.shape import Shape
from game.platformer.stage import Stage
from game.platformer.stage_file import (
    SUFFIX,
    read_stage,
    simplified,
    stage_paths,
    stage_text,
    write_stage,
)
from ui.data_folder import data_path
from ui.export import Export
from ui.play import controls, editor
from ui.play.arcade import Arcade
from ui.play.draft import Draft, blank
from ui.play.editor import Editor
from ui.play.keeper import Keeper
from ui.play.sounds import Sounds
from ui.shell import widgets
from ui.shell.actions import Action
from ui.shell.canvas import Canvas
from ui.shell.dialogs import Confirm, Menu
from ui.shell.tab import Tab

if TYPE_CHECKING:
    from ui.shell.window import Window


def _generated() -> Stage:
    return generate(Shape(), "play", secrets.randbits(32))


class PlayTab(Tab):
    @classmethod
    def prepare(cls) -> None:
        Game(_generated()).press(0)

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.sounds = Sounds()
        evolving = "Evolve" in window.tabs | window.loading
        self.arcade = Arcade(window, _generated(), self.sounds, shows_ghost=evolving)
        self.editor: Editor | None = None  # it outlives the playing of other stages
        self.editing = False
        self.spots["stages"] = Rect()
        self._saves_to: Path | None = None
        self._keeper = Keeper()
        self._retry = Action("Retry", "r shift+r return", self.play, "Start again", button=True)
        self._new = Action("New stage", "n", self.new_stage, "Play a generated stage", button=True)
        self._edit = Action("Edit", "tab", self.edit, "Change this stage", button=True)
        shared = [
            Action(
                "Champion",
                "c",
                self.send_champion,
                "Watch the champion try this stage",
                button=True,
            ),
            Action("Train on it", "t", self.train, "Evolve an agent on this stage", button=True),
            Action("Open", "ctrl+o", self.ask_open, "Open a stage file", button=True),
        ]
        self._playing = [
            self._retry,
            self._new,
            self._edit,
            *shared,
            Action("Choose a stage", "l", self.choose),
            Action("Pause", "p escape", lambda: self.arcade.toggle_pause()),
            Action(
                "Ghost",
                "g",
                self.toggle_ghost,
                "Race the champion's ghost",
                lambda: self.arcade.shows_ghost,
                True,
            ),
            Action("Mute", "m", self.sounds.toggle, "No sounds", lambda: self.sounds.muted, True),
        ]
        self._editing = [
            Action("Play it", "tab return", self.play, "Play this stage", button=True),
            *shared,
            Action("Save", "ctrl+s", self.save, "Save this stage", button=True),
            Action("Save as", "ctrl+shift+s", self.ask_save),
            Action("Blank", "ctrl+n", lambda: self._draft(blank()), "Start afresh", button=True),
        ]
        self._switch(editing=False)
        with window.reporting():
            self._restore()

    def _switch(self, editing: bool) -> None:
        self.editing = editing
        self.actions, self.held_keys = self._playing, controls.HELP
        if editing and self.editor:
            self.actions = [*self._editing, *self.editor.actions, *self.editor.toolbox.actions]
            self.held_keys = editor.HELP

    @property
    def stage(self) -> Stage:
        """The one on the screen."""
        return self._face.stage

    # Playing

    def play(self, stage: Stage | None = None) -> None:
        stage = stage or self.stage
        self.leave()
        self._switch(editing=False)
        if stage is self.arcade.stage:
            self.arcade.retry()
        else:
            self.arcade = Arcade(self.window, stage, self.sounds, self.arcade.shows_ghost)

    def new_stage(self) -> None:
        self.play(_generated())

    def choose(self) -> None:
        choices: dict[str, Callable[[], object]] = {"A new generated stage": self.new_stage}
        for path in stage_paths([FOLDER / "stages"]):
            choices[path.stem.replace("-", " ").capitalize()] = partial(self.play, read_stage(path))
        if self.editor:
            choices["The stage in the editor"] = partial(self.play, self.editor.draft.stage)
        choices["Open a file…"] = self.ask_open
        self.window.ask(Menu(self.spots["stages"], list(choices), lambda name: choices[name]()))

    def toggle_ghost(self) -> None:
        self.arcade.shows_ghost = not self.arcade.shows_ghost
        if self.arcade.shows_ghost:
            self.window.load("Evolve")

    def send_champion(self) -> None:
        self.play()
        self.arcade.send_champion()

    def train(self) -> None:
        """The file is named for its contents, so that settings which name it stay true."""
        path = data_path(f"your-stage-{derive(stage_text(self.stage)) % 2**32:08x}{SUFFIX}")
        write_stage(self.stage, path)
        self.window.show("Evolve", lambda tab: tab.train_on(path))

    # Editing

    def edit(self) -> None:
        now = self.arcade.turn.latest
        self.arcade.pause()
        if self.editor and self.editor.draft.stage is self.stage:
            if self.arcade.turn.clock:
                self.editor.look_at(now.x, now.y)
            self._switch(editing=True)
        else:
            self._draft(self.stage, (now.x, now.y))

    def _draft(self, stage: Stage, focus: tuple[float, float] | None = None) -> None:
        """Put a stage in the editor, once the user has let go of any unsaved one."""

        def begin() -> None:
            self.editor, self._saves_to = Editor(self.window, Draft(stage), self._keep), None
            if focus:
                self.editor.look_at(*focus)
            self._switch(editing=True)
            self._keep()

        if self.editor and self.editor.draft.unsaved:
            text = "The stage in the editor has changes that are not saved."
            if not self.editing:
                text += " To go back to it, cancel and choose it in the list of stages."
            self.window.ask(Confirm("Discard your edits?", text, "Discard", begin))
        else:
            begin()

    def _keep(self) -> None:
        if self.editor:
            self._keeper.keep(self.editor.stage if self.editor.draft.unsaved else None)

    def _restore(self) -> None:
        if stage := self._keeper.restore():
            self.editor = Editor(self.window, Draft(stage, saved=False), self._keep)
            self.play(stage)
            self.window.say("Your unsaved stage is back. It is in the list of stages.")

    # Files

    def ask_open(self) -> None:
        self.window.ask_open("Open a stage", [SUFFIX], self.open)

    def open(self, path: Path) -> None:
        stage = read_stage(path)
        if note := simplified([stage]):
            self.window.say(note)
        if self.editing:
            self._draft(stage)
        else:
            self.play(stage)

    def save(self) -> None:
        """Only a file that this editor has written is replaced without a question."""
        if self._saves_to:
            self._save(self._saves_to)
        else:
            self.ask_save()

    def ask_save(self) -> None:
        self.window.ask_save("Save the stage", Path(self.stage.name).stem + SUFFIX, self._save)

    def _save(self, path: Path) -> None:
        if self.editor:
            write_stage(self.editor.draft.stage, path)
            self.editor.draft.saved, self._saves_to = self.editor.draft.stage, path
            self.editor.name = path.name
            self._keep()
            self.window.say(f"Saved {path}")

    # As a tab

    @property
    def moving(self) -> bool:
        return self._face.moving

    @property
    def _face(self) -> Editor | Arcade:
        return self.editor if self.editing and self.editor else self.arcade

    def update(self, seconds: float) -> None:
        self._face.update(seconds)

    def handle(self, event: pygame.Event) -> None:
        self._face.handle(event)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        if isinstance(self._face, Editor):
            self._face.draw(canvas, area)
            return
        strip, view = widgets.rows(area, 40, 1)
        self.spots["stages"], strip = widgets.columns(strip, 200, 1)
        if widgets.dropdown(canvas, self.spots["stages"], self.stage.name, "Choose a stage  [L]"):
            self.choose()
        self.arcade.draw(canvas, strip, view, [self._retry, self._new, self._edit])

    def exports(self) -> list[Export]:
        name = Path(self.stage.name).stem
        return [Export("Stage", name, (SUFFIX,), partial(write_stage, self.stage))]

    def present(self) -> None:
        self.play()

    def leave(self) -> None:
        self.arcade.pause()
        if self.editor:
            self.editor.lift()

    def close(self) -> None:
        self._keep()
