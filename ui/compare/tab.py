"""The Compare tab: a question, learning curves that fill in, and a table."""

import re
from collections.abc import Hashable, Sequence
from functools import partial
from pathlib import Path

from pygame import Rect

from game.files import read_text
from game.platformer.stage_file import stage_text
from game.settings import TOML_LIMIT, build, changed, declared, read_toml
from learning.modular.run import warm_up
from learning.studies.comparison import Comparison, plan
from learning.studies.setups import QUESTIONS, ComparisonSettings
from ui import theme
from ui.charts.comparison import CloseUp, Curves
from ui.charts.live import LiveChart
from ui.compare.chooser import Chooser
from ui.compare.exports import comparison_exports
from ui.compare.job import Job
from ui.compare.table_view import FRAME, ROW, TableView
from ui.export import Export
from ui.shell import widgets
from ui.shell.actions import Action
from ui.shell.canvas import Canvas
from ui.shell.dialogs import Confirm, Menu
from ui.shell.form import SettingsForm
from ui.shell.tab import Tab
from ui.shell.window import Window

WORTH_ASKING = 3 * 10**8  # frames trained, or some 20 seconds, before ending a comparison
MENUS = {  # setting: its key, how a value is shown, and the values offered
    "seeds": ("n", "Seeds: {:g}", (2, 3, 5, 10, 20)),
    "budget": ("b", "{:,g} M frames", (18, 36, 72, 180, 360, 720)),
}


class CompareTab(Tab):
    @classmethod
    def prepare(cls) -> None:
        warm_up()

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.job = Job(window, plan(ComparisonSettings()))
        self.close_up = False
        self._charts, self._table = (LiveChart(Curves), LiveChart(CloseUp)), TableView()
        self._answered: dict[Hashable, Comparison] = {}
        self._questions = [
            Action(question.text, str(key), partial(self.change, setups=question.setups))
            for key, question in enumerate(QUESTIONS.values(), 1)
        ]
        self._own = Action("Your own set-ups…", "c", self.choose)
        self._menus = {
            name: Action(f"Choose the {name}", key, partial(self._ask, name),
                         str(declared(ComparisonSettings)[name].meta.description))
            for name, (key, _, _) in MENUS.items()
        }  # fmt: skip
        self._pause = Action("Run or pause", "space", self.toggle_pause, button=True)
        self.actions = [
            *self._questions,
            self._own,
            *self._menus.values(),
            self._pause,
            Action("Restart", "r", self.restart, "Run this comparison again.", button=True),
            Action("Cancel", "x", self.cancel, "Stop, and keep the figures.", button=True),
            Action("Close-up", "z", self._toggle_close_up, "Show clear rates above 90% only.",
                   on=lambda: self.close_up, button=True),
            Action("Settings", "s", self.edit, "Seeds, budget, stages and the rest.", button=True),
            Action("Open a set-up or comparison", "ctrl+o", self._ask_open),
            Action("Scroll the table up", "up", partial(self._scroll, -1), repeats=True),
            Action("Scroll the table down", "down", partial(self._scroll, 1), repeats=True),
        ]  # fmt: skip

    @property
    def comparison(self) -> Comparison:
        return self.job.comparison

    @property
    def settings(self) -> ComparisonSettings:
        return self.comparison.settings

    @property
    def begun(self) -> bool:
        return self.comparison.progress > 0

    def start(self, settings: ComparisonSettings) -> None:
        """A comparison that has been finished before is shown again, and one under way goes on."""
        wanted, present = plan(settings), self.comparison
        if present.finished:
            self._answered[_identity(present)] = present
        if _identity(wanted) != _identity(present) or self.job.ended:
            self._go_over_to(self._answered.get(_identity(wanted), wanted))
        else:
            self.job.go()

    def change(self, **values: object) -> None:
        self.start(changed(self.settings, **values))

    def restart(self) -> None:
        self._go_over_to(plan(self.settings))

    def _go_over_to(self, comparison: Comparison) -> None:
        def begin() -> None:
            self._replace(comparison)
            self.job.go()

        if self.job.ended or self.comparison.finished or self.comparison.frames < WORTH_ASKING:
            begin()
        else:
            text = "Its figures so far are kept in the data folder, but it cannot be continued."
            self.window.ask(Confirm("End the comparison under way?", text, "End it", begin))

    def _replace(self, comparison: Comparison) -> None:
        with self.window.reporting():
            self.cancel()
        self.job = Job(self.window, comparison)

    def toggle_pause(self) -> None:
        if self.job.running:
            self.job.paused = True
        elif not self.job.ended:
            self.job.go()
        elif self.begun:
            self.window.say("This comparison has ended. Restart runs it again.")
        else:
            self.restart()

    def cancel(self) -> None:
        self.job.cancel()
        self.job.keep()

    def close(self) -> None:
        self.job.keep()

    def choose(self) -> None:
        self.window.ask(Chooser(self.window, self.settings.setups, lambda s: self.change(setups=s)))

    def edit(self) -> None:
        form = SettingsForm(self.window, "Comparison", self.settings, self.start, label="Compare")
        self.window.ask(form)

    def open(self, path: Path) -> None:
        """A comparison's settings, or a run's, which join the set-ups."""
        if re.search(r"^\s*setups\s*=", read_text(path, TOML_LIMIT), re.MULTILINE):
            self.start(build(ComparisonSettings, read_toml(ComparisonSettings, path)))
        else:
            self.change(setups=list(dict.fromkeys([*self.settings.setups, str(path.absolute())])))

    def exports(self) -> Sequence[Export]:
        return comparison_exports(self.comparison) if self.begun else ()

    def _ask(self, name: str) -> None:
        _, form, values = MENUS[name]
        options = {form.format(value): value for value in values}
        chosen = form.format(getattr(self.settings, name))

        def pick(text: str) -> None:
            settings = changed(self.settings, **{name: options[text]})
            if self.begun or self.job.running:
                self.start(settings)
            else:
                self._replace(plan(settings))

        self.window.ask(Menu(self.spots.get(name, Rect()), list(options), pick, chosen))

    def _ask_open(self) -> None:
        self.window.ask_open("Open a set-up or a comparison", [".toml"], self.open)

    def _toggle_close_up(self) -> None:
        self.close_up = not self.close_up

    def _scroll(self, rows: int) -> None:
        self._table.scroll.offset += ROW * rows

    # Drawing

    def draw(self, canvas: Canvas, area: Rect) -> None:
        comparison = self.comparison
        questions, answer = widgets.columns(area, 252, 1)
        most = FRAME + (area.height // 2 - FRAME) // ROW * ROW
        curves, table = widgets.rows(answer, 1, min(self._table.height(comparison), most))
        self._draw_questions(canvas, questions)
        self._draw_curves(canvas, curves, comparison)
        self._table.draw(canvas, table, comparison)

    def _draw_questions(self, canvas: Canvas, rect: Rect) -> None:
        inside = widgets.panel(canvas, rect, "Ask a question").inflate(8, 0)
        listed = [question.setups for question in QUESTIONS.values()]
        notes = [
            " against ".join(each) if len(each) < 3 else f"{len(each)} set-ups" for each in listed
        ]
        cards = zip(
            [*self._questions, self._own], [*notes, "presets, controls, files"], strict=True
        )
        chosen = [*listed, self.settings.setups].index(self.settings.setups)
        for index, (action, note) in enumerate(cards):
            card = Rect(inside.left, inside.top + 4 + 56 * index, inside.width, 52)
            if index == chosen or canvas.hovering(card):
                face = theme.HOVER if canvas.hovering(card) else theme.RAISED
                canvas.box(card, face, 6, theme.ACCENT if index == chosen else None)
            left, room = card.left + 10, card.width - 14
            canvas.text(action.label, (left, card.top + 17), width=room)
            canvas.text(note, (left, card.top + 36), theme.MUTED, theme.SMALL, width=room)
            key = card.right - 10, card.top + 36
            canvas.text(action.key_label, key, theme.FAINT, theme.SMALL, anchor="midright")
            if canvas.clicked(card):
                action.run()

    def _draw_curves(self, canvas: Canvas, rect: Rect, comparison: Comparison) -> None:
        head, line, body = widgets.rows(widgets.panel(canvas, rect), 28, 18, 1, gap=4)
        title, *places = widgets.columns(head, 1, 104, 136, gap=4)
        text = comparison.settings.title
        canvas.text(text, title.midleft, size=theme.HEADING, face="Sans-Bold", width=title.width)
        self.spots = dict(zip(MENUS, places, strict=True))
        for name, action in self._menus.items():
            value = MENUS[name][1].format(getattr(comparison.settings, name))
            if widgets.dropdown(canvas, self.spots[name], value, action.tip):
                action.run()

        chart = self._charts[self.close_up]
        caption, status, level = widgets.columns(line, 1, 120, 136)
        canvas.text(chart.kind.title, caption.midleft, theme.MUTED, theme.SMALL)
        chart.draw(canvas, body.inflate(8, 0), comparison)
        if self.begun or self.job.running:
            words = self._status(comparison)
            canvas.text(words, status.midright, theme.MUTED, theme.SMALL, anchor="midright")
            widgets.bar(canvas, level.inflate(0, -12), comparison.progress)
        else:
            self._draw_invitation(canvas, chart.plot)

    def _status(self, comparison: Comparison) -> str:
        if comparison.finished:
            return "Finished"
        word = "Cancelled at" if self.job.ended else "Paused at" if self.job.paused else "Running"
        return f"{word} {int(100 * comparison.progress)}%"

    def _draw_invitation(self, canvas: Canvas, plot: Rect) -> None:
        card = Rect(0, 0, 420, 116)
        card.center = plot.center
        canvas.box(card, theme.BACKGROUND, theme.RADIUS)
        lines = (
            "Every set-up trains on the same seeds and frames.",
            "Click a question, or start this one.",
        )
        for index, text in enumerate(lines):
            canvas.text(text, (card.centerx, card.top + 24 + 20 * index), anchor="center")
        if widgets.button(
            canvas,
            Rect(card.centerx - 60, card.bottom - 46, 120, 30),
            "Start",
            on=True,
            tip=self._pause.tip,
        ):
            self.restart()


def _identity(comparison: Comparison) -> Hashable:
    """With the set-ups and stages as they were read, since a file may have been edited."""
    stages = {names: tuple(map(stage_text, files)) for names, files in comparison.files.items()}
    setups = tuple(each.settings for each in comparison.outcomes)
    return comparison.settings, setups, frozenset(stages.items())
