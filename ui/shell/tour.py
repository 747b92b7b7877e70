"""The guided tour: captions over the live window, offered once and always in the help."""

from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from pygame import Rect

from game.errors import InputError
from ui import theme
from ui.data_folder import data_path
from ui.shell import widgets
from ui.shell.actions import Action
from ui.shell.canvas import Canvas

if TYPE_CHECKING:
    from ui.shell.window import Window

WIDTH = 400


class Stop(NamedTuple):
    """A caption on a tab, and which of the tab's `spots` it points out."""

    tab: str
    spot: str
    title: str
    text: str


STOPS = (
    Stop(
        "Play",
        "",
        "First, try it yourself",
        "Run with → or D, jump with Space, dash with Shift, and reach the flag. The agent has to "
        "learn this from nothing: it is told no rules, only rewarded and punished.",
    ),
    Stop(
        "Evolve",
        "race",
        "A generation races",
        "Each ghost is a team of small learners, on a stage that it has never seen. Click one to "
        "follow it. Press R to see them learn from nothing.",
    ),
    Stop(
        "Evolve",
        "masks",
        "Meet the modules",
        "Each lettered column is a module: a Q-table with a reward of its own. It sees only the "
        "sensors that its mask lights. Rest the mouse on a sensor to find it on the stage.",
    ),
    Stop(
        "Evolve",
        "gates",
        "Gates share out the buttons",
        "The modules often disagree, and a gate settles it. Each button takes the letter and "
        "colour of the module that had most at stake in it.",
    ),
    Stop(
        "Evolve",
        "usage",
        "Watch the masks evolve",
        "Nobody tells a module what to look at. Masks start random and the useful ones breed, so "
        "the sensors that matter grow brighter from one generation to the next.",
    ),
    Stop(
        "Evolve",
        "chart",
        "Go back, and look inside",
        "Drag along this chart to see an earlier generation. The buttons under it open one "
        "decision, what a module has learned, or a champion with a sense taken away.",
    ),
    Stop(
        "Matrix",
        "",
        "A second game",
        "Here a genetic algorithm and a learning automaton each pick a strategy, round after "
        "round, knowing only whether they won. See who recovers when the payoffs move.",
    ),
)


class Tour:
    def __init__(self, window: Window) -> None:
        self.window = window
        self.index: int | None = None
        self.offered = False
        self.start = Action("Guided tour", "ctrl+t", lambda: self.go(0), "A one-minute tour")
        self._steps = [
            Action("End", "escape", self.end),
            Action("Back", "backspace", lambda: self.go(max((self.index or 0) - 1, 0))),
            Action("Next", "return", lambda: self.go((self.index or 0) + 1)),
        ]

    @property
    def actions(self) -> list[Action]:
        return [] if self.index is None else self._steps

    def offer_once(self) -> None:
        with suppress(InputError, OSError):
            data_path("tour-offered").touch(exist_ok=False)
            self.offered = True

    def go(self, index: int) -> None:
        self.end()
        if index < len(STOPS):
            self.index = index
            self.window.show(STOPS[index].tab, lambda tab: tab.present())

    def end(self) -> None:
        self.index, self.offered = None, False

    def draw_offer(self, canvas: Canvas, bar: Rect) -> None:
        _, invitation, refusal, _ = widgets.columns(bar, 1, 190, 28, 150, gap=2)
        if widgets.button(canvas, invitation, "New here? Take the tour", tip=self.start.tip):
            self.start.run()
        if widgets.button(canvas, refusal, "✕", tip="The tour stays in the help.", quiet=True):
            self.end()

    def place(self, canvas: Canvas) -> Rect:
        """Where the caption is: beside what it points out, on the side with more room."""
        if self.index is None:
            return Rect()
        height = canvas.paragraph_size(STOPS[self.index].text, WIDTH - 32)[1]
        card, spot, area = Rect(0, 0, WIDTH, height + 88), self._spot(), canvas.area
        if spot is None:
            card.topright = area.right - 24, 144
        elif spot.left > WIDTH + 24:
            card.midright = spot.left - 12, spot.centery
        elif spot.centery < area.centery:
            card.midtop = spot.centerx, spot.bottom + 12
        else:
            card.midbottom = spot.centerx, spot.top - 12
        return card.clamp(area.inflate(-24, -96))

    def draw(self, canvas: Canvas) -> None:
        if self.index is None:
            return
        stop, card = STOPS[self.index], self.place(canvas)
        if spot := self._spot():
            canvas.frame(spot.inflate(4, 4), theme.ACCENT, theme.RADIUS, 3)
        canvas.box(card, theme.PANEL, 12, theme.ACCENT)
        head, body, foot = widgets.rows(card.inflate(-32, -24), 22, 1, 28, gap=6)
        canvas.text(stop.title, head.midleft, size=theme.HEADING, face="Sans-Bold")
        canvas.paragraph(stop.text, body)
        canvas.text(f"{self.index + 1} of {len(STOPS)}", foot.midleft, theme.MUTED)
        widgets.toolbar(canvas, foot, self._steps, right=True)

    def _spot(self) -> Rect | None:
        tab = self.window.tab
        return tab.spots.get(STOPS[self.index].spot) if tab and self.index is not None else None
