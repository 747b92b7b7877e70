"""One team's real training, a decision at a time, with every number that goes into it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from game.platformer.drawing.scene import Scene
from game.platformer.physics import FRAME_RATE
from learning.modular.agent import FRAMES_PER_DECISION
from learning.modular.watching import Decision, Microscope, sighted
from ui.evolve import decision_view
from ui.evolve.overview import Overview
from ui.evolve.programme import FASTEST
from ui.evolve.stage_view import Senses
from ui.shell import widgets
from ui.shell.canvas import Canvas
from ui.shell.latest import Latest

if TYPE_CHECKING:
    from ui.evolve.tab import EvolveTab

LEAP = 1000  # decisions
SEARCH = 300  # decisions in which to look for an event


class UnderMicroscope(Overview):
    """Only the generation on show has its training to hand; after a rewind, the newest has."""

    def __init__(self, tab: EvolveTab) -> None:
        super().__init__(tab)
        race, transport = self.programme.race, tab.transport
        self.state, self.index = race.lineup.state, race.followed
        if race.lineup.teams is not self.state.teams:
            self.index = self.state.history[-1].best_index
        self.shown: tuple[Microscope, Decision, Scene] | None = None
        self.time = 0.0  # frames into the decision
        self.scroll = widgets.Scroll()
        self._was_paused, transport.paused = transport.paused, True
        self._opening = Latest(tab.window, self._show_next)
        self.follow(0)

    def leave(self) -> None:
        self.tab.transport.paused = self._was_paused
        self._opening.close()

    def follow(self, step: int) -> None:
        self.index = (self.index + step) % len(self.state.teams)
        self.shown = None
        self._opening.request(partial(Microscope, self.state, self.index))

    def _show_next(self, microscope: Microscope) -> None:
        decision, stage = microscope.step(), microscope.stage
        same = self.shown is not None and self.shown[2].stage is stage
        self.shown = microscope, decision, self.shown[2] if self.shown and same else Scene(stage)
        self.time = 0

    def step(self, skipped: int = 0) -> None:
        if self.shown is None:
            return
        microscope = self.shown[0]
        if microscope.finished:
            self.tab.transport.paused = True
            self.tab.window.say("That was this team's last decision of the generation.")
        else:
            microscope.skip(skipped)
            self._show_next(microscope)

    def to_event(self) -> None:
        """On to a decision that brings a reward other than distance."""
        self.tab.transport.paused = True
        for _ in range(SEARCH):
            self.step()
            if not self.shown or self.shown[0].finished or any(self.shown[1].signals[1:]):
                return

    def update(self, seconds: float) -> None:
        transport = self.tab.transport
        self.programme.train()
        if not transport.paused:
            self.time += seconds * FRAME_RATE * min(transport.speed, FASTEST)
            due, rest = divmod(self.time, FRAMES_PER_DECISION)
            if due:
                self.step(int(due) - 1)
                self.time = rest

    def press(self, keys: str) -> None:
        self.scroll.offset += decision_view.ROW * ((keys == "down") - (keys == "up"))
        if keys == "right":
            self.tab.transport.step()
        elif keys == "return":
            self.to_event()
        elif keys == "pagedown":
            self.step(LEAP - 1)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        if self.shown is None:
            widgets.panel(canvas, area, "Microscope", "opening this team's training…")
            return
        microscope, decision, scene = self.shown
        sensors = self.state.settings.senses.sensors
        height = decision_view.height(decision)
        upper, lower = widgets.rows(area, 1, min(height + 38, area.height - 224))
        view, side = widgets.columns(upper, 1, 456)
        time = min(self.time, len(decision.frames) - 1)
        now = scene.draw(canvas.region(view), decision.frames, time)
        stage = microscope.stage_index
        things = sighted(self.state.settings, microscope.world, stage, decision.frames[0])
        Senses(canvas, view, scene.camera, now, things).draw(sensors, decision, True, None)
        title = f"Generation {microscope.generation}, team {self.index + 1}, in training"
        widgets.pill(canvas, title, view.inflate(-16, -16).topleft)

        head, body = widgets.rows(widgets.panel(canvas, lower), 22, 1, gap=0)
        with self.scroll.view(canvas, body, height) as whole:
            decision_view.modules(canvas, whole, decision, sensors)
        decision_view.headings(canvas, Rect(head.topleft, (whole.width, head.height)), decision)

        note = f"of {self.state.settings.updates:,}"
        inside = widgets.panel(canvas, side, f"Decision {decision.number:,}", note)
        gates, controls = widgets.rows(inside, 1, 28)
        decision_view.gates(canvas, gates, decision)
        buttons: dict[str, tuple[str, Callable[[], None]]] = {
            "Step": ("One decision  [→]", self.tab.transport.step),
            "Next event": ("On to a wall, a pit or an enemy  [Enter]", self.to_event),
            f"Skip {LEAP:,}": ("Train at full speed  [Page Down]", partial(self.step, LEAP - 1)),
            "Next team": ("Another team's training  [F]", partial(self.follow, 1)),
        }
        places = widgets.columns(controls, *[1] * len(buttons), gap=4)
        for place, (label, (tip, run)) in zip(places, buttons.items(), strict=True):
            if widgets.button(canvas, place, label, tip=tip):
                run()
