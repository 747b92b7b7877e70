"""What a module has learned: its preferred action and that action's value, over two sensors."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D, Bbox

from game.platformer.physics import DASH, JUMP, RIGHT
from learning.modular.probing import PolicyMap, policy_map
from learning.modular.settings import RunSettings
from learning.modular.team import Module
from ui.charts.chart import Chart
from ui.export import Table


def action_name(action: int, left_button: bool) -> str:
    """An action in words."""
    moves = {0: "", DASH: "left" if left_button else "dash", RIGHT: "walk", DASH | RIGHT: "run"}
    words = ["jump" * bool(action & JUMP), moves[action & ~JUMP]]
    return " + ".join(filter(None, words)) or "rest"


def action_sign(action: int, left_button: bool) -> str:
    """An action in a sign or two; `sign_key` explains them."""
    moves = {0: "", DASH: "⇐" if left_button else "○", RIGHT: "→", DASH | RIGHT: "⇒"}
    return "▲" * bool(action & JUMP) + moves[action & ~JUMP] or "•"


def sign_key(left_button: bool) -> str:
    return f"▲ jump   → walk   ⇒ run   {'⇐ left' if left_button else '○ dash only'}   • rest"


@dataclass(frozen=True, eq=False)
class Policy:
    """A module seen along two sensors of its mask. Its other sensors are averaged over."""

    settings: RunSettings
    module: Module
    across: int
    up: int

    @cached_property
    def map(self) -> PolicyMap:
        return policy_map(self.module, self.across, self.up, self.settings.senses)


class PolicyChart(Chart[Policy]):
    title = "A module's preferred action and its value"
    margins = (104, 4, 62, 52)
    inches = (7.0, 4.2)

    def build(self, data: Policy) -> None:
        axes, style, left = self.axes, self.style, data.settings.left_button
        across, up = (data.settings.senses.sensors[index] for index in (data.across, data.up))
        image = axes.imshow(data.map.value.T, "cividis", aspect="auto", origin="lower")
        axes.set_xticks(range(across.bins), across.readings, rotation=30, ha="right")
        axes.set_yticks(range(up.bins), up.readings)
        axes.tick_params(length=0, labelsize=style.size - 1)
        if not style.live:  # the window names them on the controls that choose them
            axes.set(xlabel=f"{across.label}\n{sign_key(left)}", ylabel=up.label)
        bright = np.nan_to_num(data.map.value) > np.mean(image.get_clim())
        for action in np.unique(data.map.action[data.map.action >= 0]).tolist():
            sign = TextPath((0, 0), action_sign(action, left), 1, FontProperties(weight="bold"))
            box = Bbox.null()
            box.update_from_path(sign)
            marker = sign.transformed(Affine2D().translate(*-box.corners().mean(axis=0)))
            size = max(box.size) * (style.size + 3)
            for colour, cells in (("black", bright), ("white", ~bright)):
                places = np.nonzero(cells & (data.map.action == action))
                axes.plot(*places, color=colour, ls="", marker=marker, ms=size, mew=0)
        scale = axes.figure.colorbar(image, cax=axes.inset_axes((1.02, 0, 0.025, 1)))
        scale.ax.tick_params(colors=style.muted, labelsize=style.size - 1, length=2)
        scale.set_label("Value Q", color=style.muted, size=style.size - 1, labelpad=1)

    @staticmethod
    def layout(data: Policy) -> Hashable:
        return data

    @staticmethod
    def table(data: Policy) -> Table:
        across, up = (data.settings.senses.sensors[index] for index in (data.across, data.up))
        met = np.nonzero(data.map.action >= 0)
        actions = data.map.action[met].tolist()
        return {
            across.name: [across.readings[index] for index in met[0]],
            up.name: [up.readings[index] for index in met[1]],
            "action": [action_name(action, data.settings.left_button) for action in actions],
            "value": data.map.value[met].tolist(),
            "visits": data.map.visits[met].tolist(),
        }
