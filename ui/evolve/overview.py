"""The tab's usual face: the race, the masks and the chart. Other views replace parts of it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pygame import Rect

from ui import theme
from ui.evolve.mask_view import NEWS, MaskGrid
from ui.evolve.stage_view import draw_race
from ui.export import Export
from ui.shell import widgets
from ui.shell.canvas import Canvas

if TYPE_CHECKING:
    from ui.evolve.tab import EvolveTab


class Overview:
    lower_share = 0.36  # of the height, for what is under the stage

    def __init__(self, tab: EvolveTab) -> None:
        self.tab, self.programme = tab, tab.programme

    def update(self, seconds: float) -> None:
        self.programme.update(seconds)

    def step(self) -> None:
        self.programme.step()

    def press(self, keys: str) -> None:
        """A key that no action took."""
        if keys in ("left", "right"):
            shown = self.programme.pinned or self.programme.race.lineup
            self.programme.rewind(shown.generation + (1 if keys == "right" else -1))

    def follow(self, step: int) -> None:
        self.programme.follow(self.programme.race.followed + step)

    def exports(self) -> Sequence[Export]:
        return ()

    def leave(self) -> None:
        """Another view takes its place."""

    def draw(self, canvas: Canvas, area: Rect) -> None:
        left, right = widgets.columns(area, 1, min(max(area.width * 0.38, 456), 560))
        lit = self.draw_side(canvas, right)
        if self.tab.transport.visual:
            stage, lower = widgets.rows(left, 1 - self.lower_share, self.lower_share)
            clicked = draw_race(canvas, stage, self.programme.race, self.tab.senses, lit)
            if clicked is not None:
                self.clicked_team(clicked)
        else:
            stage, lower = widgets.rows(left, 92, 1)
            self._figures(canvas, stage)
        self.draw_lower(canvas, lower)
        self.tab.spots |= {"race": stage, "chart": lower}

    def clicked_team(self, index: int) -> None:
        self.programme.follow(index)

    def draw_side(self, canvas: Canvas, rect: Rect) -> int | None:
        """Returns the sensor to point out on the stage."""
        tab, race = self.tab, self.programme.race
        genes = race.attempt.team.genes
        news = [
            f"{theme.LETTERS[slot]} has just {NEWS[gene.origin]}"
            for slot, gene in enumerate(genes)
            if gene.origin in NEWS
        ]
        inside = widgets.panel(canvas, rect, "Masks", "; ".join([self.team_name(), *news]))
        decision = race.decision if tab.transport.visual else None
        grid = MaskGrid(canvas, inside, race.settings.senses.sensors, genes, decision)
        tab.usage.draw(canvas, grid.beside, self.programme.state, race.lineup.generation, grid.lit)
        tab.spots |= {"masks": rect, "gates": grid.gates, "usage": grid.beside.inflate(8, 8)}
        if grid.clicked:
            tab.take_away(grid.clicked)
        return grid.lit

    def team_name(self) -> str:
        race = self.programme.race
        if len(race.attempts) == 1:
            return race.lineup.title
        return f"Generation {race.lineup.generation}, team {race.followed + 1}"

    def draw_lower(self, canvas: Canvas, rect: Rect) -> None:
        programme, chart, state = self.programme, self.tab.clear_rate, self.programme.state
        if state.settings.evolve_modules:
            rect, beside = widgets.columns(rect, 0.66, 0.34)
            self.tab.module_count.draw(canvas, widgets.panel(canvas, beside, "Modules"), state)
        note = f"{state.settings.preset}, seed {state.settings.seed}"
        if programme.pinned:
            note = ""
        elif not state.history and programme.training.busy:
            note = "training; a first start also compiles"
        elif state.champion:
            note = f"champion {state.champion.score.clear_rate:.1%}  ·  {note}"
        chart.draw(canvas, widgets.panel(canvas, rect, "Clear rate by generation", note), state)
        if programme.pinned:
            place = Rect(rect.right - 122, rect.top + 5, 112, 24)
            widgets.action_button(canvas, place, self.tab.back)
        shown, plot = programme.race.lineup.generation, chart.plot
        x = min(chart.place(shown, 0)[0], plot.right)
        canvas.box(Rect(x, plot.top, 1, plot.height), theme.MUTED)
        flag = Rect(0, 0, canvas.text_width(str(shown), theme.SMALL) + 14, 17)
        flag.midbottom = round(x), plot.bottom + 5
        flag.left = max(flag.left, plot.left)  # clear of the axis's labels
        canvas.box(flag, theme.TEXT, 8)
        canvas.text(str(shown), flag.center, theme.BACKGROUND, theme.SMALL, anchor="center")
        reach = Rect(plot.left - 6, plot.top, plot.width + 12, plot.height + 20)
        canvas.tip(reach, "Drag to go back to an earlier generation.  [←] [→]")
        if held := canvas.dragged(reach):
            programme.rewind(round(chart.value(held)[0]))

    def _figures(self, canvas: Canvas, rect: Rect) -> None:
        state = self.programme.state
        champion = f"{state.champion.score.clear_rate:.1%}" if state.champion else "–"
        figures = {
            "Generation": f"{state.generation:,} of {state.settings.generations:,}",
            "Frames trained": f"{state.frames / 1e6:,.0f} million",
            "Champion clears": champion,
        }
        places = widgets.columns(rect, 1, 1, 1)
        for place, (label, figure) in zip(places, figures.items(), strict=True):
            inside = widgets.panel(canvas, place, label)
            canvas.text(figure, inside.midleft, size=theme.TITLE + 4, width=inside.width)
