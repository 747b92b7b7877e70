"""The Evolve tab: its actions, its views, and starting, saving and opening runs."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame

from game.errors import InputError
from game.settings import changed, read_toml
from learning.modular import run_file
from learning.modular.run import State, start
from learning.modular.settings import RunSettings, settings_from
from learning.modular.team import Team
from learning.modular.watching import sighted
from ui.charts.evolution import ClearRate, ModuleCount, usage
from ui.charts.live import LiveChart
from ui.evolve.ancestry import Ancestry
from ui.evolve.blinding import Blinding
from ui.evolve.exports import run_exports
from ui.evolve.form import RunForm
from ui.evolve.learned import Learned
from ui.evolve.mask_view import Part
from ui.evolve.microscope import UnderMicroscope
from ui.evolve.overview import Overview
from ui.evolve.programme import Programme
from ui.evolve.race import Lineup, Race
from ui.evolve.usage_view import UsageView
from ui.export import Export
from ui.recent_runs import Shelf, recent
from ui.shell.actions import Action, chord
from ui.shell.canvas import Canvas
from ui.shell.dialogs import Confirm, Menu
from ui.shell.latest import Latest
from ui.shell.tab import Tab
from ui.shell.transport import Transport
from ui.shell.window import Window

VIEWS = {
    UnderMicroscope: ("Microscope", "m", "Step through one team's real training."),
    Learned: ("Learned", "l", "A map of what a module prefers to do."),
    Blinding: ("Blind", "b", "Take a sense away from a copy of the champion."),
    Ancestry: ("Ancestry", "a", "A mask's parents, crossover and mutation."),
}


class EvolveTab(Tab):
    transport: Transport
    held_keys = (("← →", "Earlier or later generation"), ("↑ ↓", "Another module, in a view"))
    _first_race: Race

    @classmethod
    def prepare(cls) -> None:
        """Only what the first race needs: training compiles the rest while that race runs."""
        cls._first_race = race = _opening(partial(start, settings_from({})))
        sighted(race.settings, race.attempt.world, 0, race.attempt.frame(0))

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.transport = Transport(lambda: self.view.step(), self.restart)
        self.clear_rate, self.module_count = LiveChart(ClearRate), LiveChart(ModuleCount)
        self.usage = UsageView()
        self.senses = False
        self.programme = Programme(window, self.transport, self._first_race)
        self.view = Overview(self)
        self._shelf = Shelf()
        self._starting = Latest[tuple[Race, InputError | None]](
            window, lambda result: self._replace_run(*result)
        )
        self.back = Action("Back to now", "escape n", self.present, "Return to the newest race.")
        self.next_team = Action("Next team", "f", lambda: self.view.follow(1), repeats=True)
        self.actions = [
            Action("Senses", "e", self._toggle_senses, "Draw what the team senses on the stage.",
                   on=lambda: self.senses, button=True),
            *(
                Action(label, key, partial(self._toggle_view, kind), meaning,
                       on=partial(self._in_view, kind), button=True)
                for kind, (label, key, meaning) in VIEWS.items()
            ),
            Action("Settings", "s", self._edit, "The preset, the seed and the rest.", button=True),
            Action("Runs", "ctrl+r", self._menu, "Save, open or reopen a run.", button=True),
            Action("Save the run", "ctrl+s", self._ask_save),
            Action("Open a run or settings", "ctrl+o", self._ask_open),
            self.next_team,
            Action("Previous team", "shift+f", lambda: self.view.follow(-1), repeats=True),
            self.back,
        ]  # fmt: skip
        if window.front != "Evolve":
            self.leave()

    @property
    def state(self) -> State:
        return self.programme.state

    @property
    def settings(self) -> RunSettings:
        return self.state.settings

    @property
    def champion(self) -> Team | None:
        champion = self.state.champion
        return champion.team if champion else None

    @property
    def moving(self) -> bool:
        return self.transport.visual and not self.transport.paused

    def update(self, seconds: float) -> None:
        self.view.update(seconds)

    def draw(self, canvas: Canvas, area: pygame.Rect) -> None:
        self.view.draw(canvas, area)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN:
            self.view.press(chord(event))

    def exports(self) -> Sequence[Export]:
        race = self.programme.race
        lineup = replace(race.lineup, first=race.followed)
        return [*self.view.exports(), *run_exports(self.state, lineup, race.number)]

    def leave(self) -> None:
        """Unwatched, it trains on, so that Play has a champion. The tour wants to see it learn."""
        if not self.transport.paused and self.window.tour.index is None:
            self.programme.training.aim(math.inf)

    # Views

    def present(self) -> None:
        self.view.leave()
        self.view = Overview(self)
        if self.programme.pinned:
            self.programme.resume()

    def take_away(self, part: Part) -> None:
        self._toggle_view(Blinding)
        if isinstance(self.view, Blinding):
            self.view.toggle(part)

    def _toggle_senses(self) -> None:
        self.senses = not self.senses

    def _in_view(self, kind: type[Overview]) -> bool:
        return type(self.view) is kind

    def _toggle_view(self, kind: type[Overview]) -> None:
        if self._in_view(kind):
            self.present()
        elif kind is Blinding and not self.champion:
            self.window.say("There is no champion until the first generation has trained.")
        else:
            previous, self.view = self.view, Overview(self)
            previous.leave()
            self.view = kind(self)

    # Runs

    def restart(self) -> None:
        self._start(partial(start, self.settings, self.state.arena.files))

    def train_on(self, path: Path) -> None:
        values = {"stage": (str(path),), "seed": self.settings.seed}
        self._start(partial(start, settings_from(values)))

    def open(self, path: Path) -> None:
        if path.suffix.lower() == ".toml":
            self._start(partial(start, settings_from(read_toml(RunSettings, path))))
        else:
            self._start(partial(self._shelf.load, path))

    def close(self) -> None:
        self.programme.training.aim(0)
        self._shelf.keep(self.state)

    def _start(self, make: Callable[[], State]) -> None:
        """Another run, once the present one has been kept. Both are slow, so a thread does them."""

        def work() -> tuple[Race, InputError | None]:
            race = _opening(make)
            try:
                self._shelf.keep(self.state)
            except InputError as error:
                return race, error
            return race, None

        self._starting.request(work)

    def _replace_run(self, race: Race, error: InputError | None) -> None:
        if error:
            text = f"{error}\nCancel to keep it here, and save it somewhere else."
            title = "The present run cannot be kept"
            self.window.ask(Confirm(title, text, "Discard it", partial(self._begin, race)))
        else:
            self._begin(race)

    def _begin(self, race: Race) -> None:
        self.view.leave()
        self.programme.close()
        self.programme = Programme(self.window, self.transport, race)
        self.view = Overview(self)
        self.transport.paused = False
        if self.window.tab is not self:
            self.leave()

    def _edit(self) -> None:
        self.window.ask(RunForm(self.window, "Settings", self.settings, self._apply, "Apply"))

    def _apply(self, settings: RunSettings) -> None:
        """More generations continue the run; any other change starts a new one."""
        state = self.state
        if settings == state.settings:
            return
        longer = settings.generations >= state.generation
        if longer and changed(state.settings, generations=settings.generations) == settings:
            self._start(partial(replace, state, settings=settings))
        else:
            same_files = settings.stage == state.settings.stage
            self._start(partial(start, settings, state.arena.files if same_files else ()))

    def _menu(self) -> None:
        choices: dict[str, Callable[[], object]] = {
            "Save…": self._ask_save,
            "Open…": self._ask_open,
            **{f"Reopen {name}": partial(self.open, path) for name, path in recent().items()},
        }
        area = self.window.canvas.area
        anchor = pygame.Rect(area.right - 210, area.bottom - 52 - 28 * len(choices), 200, 0)
        self.window.ask(Menu(anchor, list(choices), lambda name: choices[name]()))

    def _ask_open(self) -> None:
        self.window.ask_open("Open a run or settings", (run_file.SUFFIX, ".toml"), self.open)

    def _ask_save(self) -> None:
        def save(path: Path) -> None:
            self.window.write(path, partial(self._shelf.save, self.state))

        name = f"{self.settings.preset}-{self.settings.seed}{run_file.SUFFIX}"
        self.window.ask_save("Save the run", name, save)


def _opening(make: Callable[[], State]) -> Race:
    """The first race of a run, with all that is slow to work out made ready."""
    state = make()
    if state.history:
        usage(state.history, len(state.settings.senses.sensors))
    return Race(Lineup.whole(state), 0)
