"""Take senses or modules away from a copy of the champion, and see what they were worth."""

from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from learning.modular.evaluation import on_stages, on_unseen
from learning.modular.probing import blinded, switched_off
from learning.modular.run import State
from learning.modular.team import Team
from learning.modular.trials import Score
from ui import theme
from ui.evolve.mask_view import MaskGrid, Part
from ui.evolve.overview import Overview
from ui.evolve.race import Lineup
from ui.shell import widgets
from ui.shell.canvas import Canvas
from ui.shell.latest import Latest

if TYPE_CHECKING:
    from ui.evolve.tab import EvolveTab

STAGES = 1000


def judge(state: State, team: Team) -> Score:
    if state.arena.files:
        return sum(on_stages(state.settings, team, state.arena.files), Score())
    return on_unseen(state.settings, team, STAGES)


class Blinding(Overview):
    lower_share = 0.27

    def __init__(self, tab: EvolveTab) -> None:
        super().__init__(tab)
        self.state = self.programme.state
        self.lineup = Lineup.champion(self.state)
        self.whole = self.lineup.teams[0]
        self.removed: list[Part] = []
        self.cursor: Part | None = None
        self.before: Score | None = None
        self.after: Score | None = None
        self._judging = Latest(tab.window, partial(setattr, self, "after"))
        tab.window.background(
            partial(judge, self.state, self.whole), partial(setattr, self, "before")
        )
        self.programme.pin(self.lineup)

    def leave(self) -> None:
        """The copy must not pass for the champion in another view."""
        self._judging.close()
        if len(self.programme.race.attempts) == 2 or self.removed:
            self.programme.cut_to(self.lineup)

    def toggle(self, part: Part) -> None:
        slot, sensor = part
        genes, senses = self.whole.genes, self.state.settings.senses
        if slot >= len(genes) or (sensor is not None and sensor not in genes[slot].mask):
            self.tab.window.say("The champion does not have that. Click one that it has.")
            return
        self.removed = [
            each for each in [*self.removed, part] if [*self.removed, part].count(each) == 1
        ]
        team = self.whole
        for slot, sensor in self.removed:
            team = (
                switched_off(team, slot) if sensor is None else blinded(team, slot, sensor, senses)
            )
        self.after = None
        self._judging.request(partial(judge, self.state, team))
        title = "The altered copy; its ghost is the champion"
        altered = Lineup(self.state, self.lineup.generation, title, (team, self.whole))
        self.programme.pin(altered if self.removed else self.lineup)

    def press(self, keys: str) -> None:
        genes = self.whole.genes
        parts = [(slot, each) for slot, gene in enumerate(genes) for each in (None, *gene.mask)]
        if keys == "return" and self.cursor:
            self.toggle(self.cursor)
        elif keys in ("up", "down", "left", "right"):
            step = 1 if keys in ("down", "right") else -1
            index = parts.index(self.cursor) + step if self.cursor else 0
            self.cursor = parts[index % len(parts)]

    def follow(self, step: int) -> None:
        """The copy is always the one followed."""

    def clicked_team(self, index: int) -> None:
        """The copy is always the one followed."""

    def draw_side(self, canvas: Canvas, rect: Rect) -> int | None:
        race = self.programme.race
        inside = widgets.panel(canvas, rect, "Masks", self.lineup.title)
        live = self.tab.transport.visual and race.lineup is self.programme.pinned
        grid = MaskGrid(
            canvas,
            inside,
            self.state.settings.senses.sensors,
            self.whole.genes,
            race.decision if live else None,
            removed=self.removed,
            cursor=self.cursor,
        )
        if grid.clicked:
            self.toggle(grid.clicked)
        return grid.lit

    def draw_lower(self, canvas: Canvas, rect: Rect) -> None:
        files = self.state.arena.files
        stages = "its stage files" if files else f"{STAGES:,} unseen stages"
        inside = widgets.panel(canvas, rect, "Take a sense away", f"clear rate on {stages}")
        before, after, text = widgets.rows(inside, 26, 26, 1, gap=4)
        self._bar(canvas, before, "Before", self.before, theme.GOOD)
        if self.removed:
            self._bar(canvas, after, "After", self.after, theme.BAD)
        canvas.paragraph(self._account(), text.move(0, 4), theme.MUTED, 12)

    def _bar(self, canvas: Canvas, rect: Rect, name: str, score: Score | None, colour: str) -> None:
        label, bar, figure = widgets.columns(rect, 56, 1, 72)
        canvas.text(name, label.midleft)
        widgets.bar(canvas, bar.inflate(0, -8), score.clear_rate if score else 0, colour)
        text = f"{score.clear_rate:.1%}" if score else "…"
        canvas.text(text, figure.midright, size=theme.HEADING, anchor="midright", face="Sans-Bold")

    def _account(self) -> str:
        if not self.removed:
            return (
                "Click a lit bit to blind a copy of the champion to that sensor, or a letter to "
                "switch its module off; or use the arrows and Enter. The run is untouched."
            )
        sensors = self.state.settings.senses.sensors
        losses = [
            f"{theme.LETTERS[slot]} "
            + ("is off" if sensor is None else f"is blind to {sensors[sensor].label.lower()}")
            for slot, sensor in self.removed
        ]
        return f"{'; '.join(losses)}. Click a cross to give it back."
