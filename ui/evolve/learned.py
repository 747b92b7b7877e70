"""A map of what one module has learned, with the followed team's present state marked on it."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from ui import theme
from ui.charts.chart import chart_export
from ui.charts.live import LiveChart
from ui.charts.policy import Policy, PolicyChart, action_name, sign_key
from ui.evolve.mask_view import purpose
from ui.evolve.overview import Overview
from ui.export import Export
from ui.shell import widgets
from ui.shell.canvas import Canvas
from ui.shell.dialogs import Menu

if TYPE_CHECKING:
    from ui.evolve.tab import EvolveTab


class Learned(Overview):
    lower_share = 0.6

    def __init__(self, tab: EvolveTab) -> None:
        super().__init__(tab)
        self.programme.hold()
        self.chart = LiveChart(PolicyChart)
        self.slot = 0
        self.policy = self._usual()

    def _usual(self) -> Policy:
        """Across, the distance to something; up, the hero's own state, if the mask has them."""
        race = self.programme.race
        self.slot %= len(race.attempt.team.modules)
        module, sensors = race.attempt.team.modules[self.slot], race.settings.senses.sensors
        finest = sorted(module.gene.mask, key=lambda index: -sensors[index].bins)
        across = min(finest, key=lambda index: sensors[index].about == "hero")
        up = min(finest, key=lambda index: (index == across, sensors[index].about != "hero"))
        return Policy(race.settings, module, across, up)

    def choose(self, axis: int, sensor: int) -> None:
        policy = self.policy
        axes = [policy.across, policy.up]
        if sensor == axes[1 - axis]:
            axes.reverse()
        axes[axis] = sensor
        self.policy = Policy(policy.settings, policy.module, *axes)

    def press(self, keys: str) -> None:
        self.slot += (keys == "down") - (keys == "up")
        if keys in ("left", "right"):
            policy, axis = self.policy, int(keys == "left")
            now, other = (policy.up, policy.across) if axis else (policy.across, policy.up)
            free = [index for index in policy.module.gene.mask if index != other] or [now]
            self.choose(axis, free[(free.index(now) + 1) % len(free)])

    def exports(self) -> Sequence[Export]:
        return [chart_export(PolicyChart, self.policy, "policy")]

    def draw_lower(self, canvas: Canvas, rect: Rect) -> None:
        modules = self.programme.race.attempt.team.modules
        if self.policy.module is not modules[self.slot % len(modules)]:
            self.policy = self._usual()
        policy, sensors = self.policy, self.policy.settings.senses.sensors
        note = f"from {purpose(policy.module.gene)}"
        inside = widgets.panel(
            canvas, rect, f"What {theme.LETTERS[self.slot % len(modules)]} has learned", note
        )
        controls, plot, key = widgets.rows(inside, 28, 1, 14, gap=4)
        chooser, *boxes = widgets.columns(controls, 28 * len(modules), 1, 1)
        self.slot = widgets.module_chooser(canvas, chooser, self.slot % len(modules), len(modules))
        labels = {sensors[index].label: index for index in policy.module.gene.mask}
        for axis, (box, index) in enumerate(zip(boxes, (policy.across, policy.up), strict=True)):
            label, tip = sensors[index].label, f"Another sensor of its mask  [{'→←'[axis]}]"
            if widgets.dropdown(canvas, box, f"{'↔↕'[axis]} {label}", tip):
                pick = partial(self._pick, axis, labels)
                self.tab.window.ask(Menu(box, list(labels), pick, label))
        self.chart.draw(canvas, plot, policy)
        legend = f"{sign_key(policy.settings.left_button)}   □ now   blank: never met"
        canvas.text(legend, key.center, theme.MUTED, theme.SMALL, anchor="center", width=key.width)
        self._mark(canvas, policy)

    def _pick(self, axis: int, sensors: dict[str, int], label: str) -> None:
        self.choose(axis, sensors[label])

    def _mark(self, canvas: Canvas, policy: Policy) -> None:
        chart, readings = self.chart, self.programme.race.decision.readings
        if self.tab.transport.visual:
            x, y = readings[policy.across], readings[policy.up]
            (left, top), (right, bottom) = (
                chart.place(x - 0.5, y + 0.5),
                chart.place(x + 0.5, y - 0.5),
            )
            cell = Rect(left, top, right - left + 1, bottom - top + 1).clip(chart.plot)
            canvas.frame(cell, theme.BACKGROUND, 2, 4)
            canvas.frame(cell, theme.TEXT, 2, 2)
        if canvas.hovering(chart.plot):
            point = zip(chart.value(canvas.pointer.position), policy.map.action.shape, strict=True)
            place = tuple(min(max(round(value), 0), size - 1) for value, size in point)
            if (action := int(policy.map.action[place])) >= 0:
                name = action_name(action, policy.settings.left_button)
                value, visits = policy.map.value[place], policy.map.visits[place]
                text = f"It prefers {name}: Q = {value:.1f}, from {visits:,.0f} visits, "
                canvas.tip(chart.plot, text + "averaged over its other sensors.")
