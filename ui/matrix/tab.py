"""The Matrix tab: a match that plays as it is watched, and the controls that choose it."""

import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pygame import Rect

from game.errors import InputError
from game.matrix.games import Game, load_game
from game.matrix.settings import GAMES, SCENARIOS
from game.settings import build, changed, declared, read_toml
from learning.automata import stga
from learning.automata.match import Match
from learning.automata.registry import PLAYERS
from learning.automata.settings import DuelSettings
from ui import theme
from ui.export import Export
from ui.matrix.exports import match_exports
from ui.matrix.view import MatchView
from ui.shell import widgets
from ui.shell.actions import Action
from ui.shell.canvas import Canvas
from ui.shell.dialogs import Menu
from ui.shell.form import SettingsForm
from ui.shell.latest import Latest
from ui.shell.tab import Tab
from ui.shell.transport import Transport
from ui.shell.window import Window

ROUNDS_A_SECOND = 200  # at 1×
BUDGET = {True: 0.002, False: 0.013}  # seconds of play in a frame, with and without visualisation
FIGURES_EVERY = 0.2  # seconds, without visualisation
BIRTH_SEARCH = 1000  # rounds
SHEETS = (".csv", ".tsv", ".txt")  # Excel saves its Unicode text as .txt
MENUS = {"row": "1", "column": "2", "game": "g", "scenario": "c"}  # and their keys


class MatrixTab(Tab):
    transport: Transport

    @classmethod
    def prepare(cls) -> None:
        Match(DuelSettings(runs=1))
        stga.decode(0, False)

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._asked = self._started = DuelSettings()
        self.match, self.view = Match(self._started), MatchView()
        self._starting = Latest(window, self._begin)
        self._owed = 0.0  # rounds that time has paid for
        self._most = 100.0  # rounds that fit in a frame
        self._undrawn = 0.0  # seconds
        self.transport = Transport(lambda: self.match.advance(1), self.restart)
        self._menus = {
            name: Action(f"Choose the {self._label(name)}", key, partial(self.choose, name))
            for name, key in MENUS.items()
        }
        self._seeds = [
            Action("Previous seed", "shift+n", partial(self.next_seed, -1)),
            Action("Next seed", "n", partial(self.next_seed, 1)),
        ]
        buttons = [
            ("Shift matrix", "x", self.shift, "Move the matrix by n/2 now, and see who recovers"),
            ("Next birth", "b", self.next_birth, "Step to StGA's next crossover or mutation"),
            ("10× longer", "l", self.lengthen, "Let this match go on for ten times the rounds"),
            ("Open CSV", "ctrl+o", self.ask_game, "Your own game; you can also drop a file here"),
            ("Settings", "s", self.edit, "Every setting of the game and the players"),
        ]
        self._second = Action(
            "Column's CSV…",
            "ctrl+shift+o",
            self.ask_column_game,
            "A second file with the column player's payoffs, for a game that is not zero-sum",
        )
        self.actions = [
            *self._menus.values(),
            *self._seeds,
            *(Action(*fields, button=True) for fields in buttons),
            self._second,
        ]

    # Time

    @property
    def running(self) -> bool:
        return not (self.transport.paused or self.match.finished or self._starting.busy)

    @property
    def moving(self) -> bool:
        return self.running and (self.transport.visual or self._undrawn >= FIGURES_EVERY)

    def update(self, seconds: float) -> None:
        if not self.running:
            return
        self._undrawn += seconds
        due = (
            self._most
            if self.transport.flat_out
            else ROUNDS_A_SECOND * self.transport.speed * seconds
        )
        self._owed = min(self._owed + due, self._most)
        rounds, start = int(self._owed), time.perf_counter()
        self._owed -= rounds
        self.match.advance(rounds)
        if self.transport.flat_out:
            share = (time.perf_counter() - start) / BUDGET[self.transport.visual]
            self._most = max(100, self._most / min(max(share, 0.5), 2))
        if self.match.finished:
            self.window.later()

    def next_birth(self) -> None:
        self.transport.paused = True
        states = [player.state for player in self.match.first.players if stga.is_stga(player)]
        if not any(state.members < state.n for state in states):
            self.window.say("Only an StGA with fewer members than strategies breeds.")
            return
        for _ in range(BIRTH_SEARCH):
            if self.match.finished:
                break
            self.match.advance(1)
            if any(map(stga.has_bred, states)):
                return
        self.window.say("No child was born in these rounds.")

    def shift(self) -> None:
        self.match.shift()

    def lengthen(self) -> None:
        self.match.lengthen()

    # Choosing a match

    @property
    def wanted(self) -> DuelSettings:
        """Ahead of the match's settings while the next one is got ready."""
        return self._asked if self._starting.busy else self._started

    def start(self, settings: DuelSettings, game: Game | None = None) -> None:
        """Reading a file or compiling a player takes a moment, so it is done on a thread."""
        self._asked = settings
        self._starting.request(partial(Match, settings, game))

    def _begin(self, match: Match) -> None:
        self.match, self._started, self._most = match, self._asked, 100

    def change(self, **values: object) -> None:
        same_game = self.wanted is self._started and not {"game", "column_game"} & values.keys()
        self.start(changed(self.wanted, **values), self.match.game if same_game else None)

    def restart(self) -> None:
        self.change()

    def next_seed(self, step: int) -> None:
        self.change(seed=(self.wanted.seed + step) % 2**32)

    def choose(self, name: str) -> None:
        menus: dict[str, tuple[Sequence[str], dict[str, object]]] = {
            "game": (GAMES, {"column_game": "", "threshold": 0}),
            "scenario": (list(SCENARIOS), {"shift": 0, "period": 0, "extra_shifts": ()}),
        }
        options, implied = menus.get(name, (list(PLAYERS), {}))
        anchor, chosen = self.spots.get(name, Rect()), getattr(self.wanted, name)
        menu = Menu(anchor, options, lambda value: self.change(**implied, **{name: value}), chosen)
        self.window.ask(menu)

    def edit(self) -> None:
        def apply(settings: DuelSettings) -> None:
            self.start(settings, load_game(settings))  # a fault then shows in the form

        self.window.ask(SettingsForm(self.window, "Matrix settings", self.wanted, apply))

    def ask_game(self) -> None:
        self.window.ask_open("Open a game, or settings", (*SHEETS, ".toml"), self.open)

    def ask_column_game(self) -> None:
        if self.wanted.game in GAMES:
            raise InputError("Open the row player's CSV first.")
        title = "Open the column player's payoffs"
        self.window.ask_open(
            title, SHEETS, lambda path: self.change(column_game=str(path.absolute()))
        )

    def open(self, path: Path) -> None:
        if path.suffix.lower() == ".toml":
            self.start(build(DuelSettings, read_toml(DuelSettings, path)))
        else:
            self.change(game=str(path.absolute()), column_game="", threshold=0)

    def exports(self) -> Sequence[Export]:
        return match_exports(self.match)

    def present(self) -> None:
        self.transport.paused, self.transport.visual = False, True

    # Drawing

    def draw(self, canvas: Canvas, area: Rect) -> None:
        self._undrawn = 0
        bar, body = widgets.rows(area, 28, 1, gap=6)
        self._draw_bar(canvas, bar)
        self.view.draw(canvas, body, self.match, still=not self.running, full=self.transport.visual)

    def _draw_bar(self, canvas: Canvas, bar: Rect) -> None:
        wanted, match = self.wanted, self.match
        own_file = wanted.game not in GAMES
        row, versus, column, game, scenario, less, seed, more, rest = widgets.columns(
            bar, 110, 18, 110, 216, 154, 24, 80, 24, 1, gap=4
        )
        if own_file:
            game, second = widgets.columns(game, 1, 62, gap=2)
            widgets.action_button(
                canvas, second, self._second, "✓ 2nd" if wanted.column_game else "+ 2nd"
            )
        self.spots = {"row": row, "column": column, "game": game, "scenario": scenario}
        texts = {
            "game": Path(wanted.game).name if own_file else f"Game: {wanted.game}",
            "scenario": f"Scenario: {wanted.scenario}",
        }
        canvas.text("vs", versus.center, theme.MUTED, anchor="center")
        for name, action in self._menus.items():
            tip = f"{declared(DuelSettings)[name].meta.description}  [{action.key_label}]"
            if widgets.dropdown(
                canvas, self.spots[name], texts.get(name) or getattr(wanted, name), tip
            ):
                action.run()
        widgets.action_button(canvas, less, self._seeds[0], "◂")
        canvas.text(f"Seed {wanted.seed}", seed.center, anchor="center", width=seed.width)
        widgets.action_button(canvas, more, self._seeds[1], "▸")
        status = "Getting ready…" if self._starting.busy else _progress(match)
        canvas.text(status, rest.move(-4, 0).midright, anchor="midright", width=rest.width)

    @staticmethod
    def _label(name: str) -> str:
        return str(declared(DuelSettings)[name].meta.title).lower()


def _progress(match: Match) -> str:
    if not match.finished:
        return f"{match.played:,} / {match.settings.rounds:,}"
    ahead = sum(row > column for row, column in (duel.totals for duel in match.duels))
    return f"End: {match.names[0]} led {ahead} of {len(match.duels)}"
