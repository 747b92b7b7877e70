"""What the editor can paint, and the row of buttons that chooses among them."""

from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.platformer.drawing import figures
from game.platformer.drawing.art import Picture, sprite
from game.platformer.episode import EnemyView
from game.platformer.stage_file import AIR, GOAL, START
from ui import theme
from ui.shell import widgets
from ui.shell.actions import Action
from ui.shell.canvas import Canvas

STANDING = figures.hero(0, 0, 0, True, 0, False)
WALKING, PRICKLY = (figures.enemy(EnemyView(0, 0, 0, -1, spiked)) for spiked in (False, True))
ICON = 24


class Tool(NamedTuple):
    label: str
    character: int
    meaning: str
    icon: Picture


def _tiles(*parts: str) -> Picture:
    return Picture("tiles", parts)


TOOLS = (
    Tool("Ground", ord("X"), "Solid earth", _tiles("soil", "soil-0", "soil-shadow", "grass")),
    Tool("Platform", ord("%"), "A floor to jump through from below", _tiles("plank", "grass")),
    Tool("Block", ord("#"), "Solid stone", _tiles("stone")),
    Tool("Walker", ord("g"), "An enemy to stomp", WALKING),
    Tool("Spiked", ord("y"), "An enemy to avoid", PRICKLY),
    Tool("Start", START, "Where the hero begins", STANDING),
    Tool("Goal", GOAL, "The column to reach", figures.flag(0)._replace(transform="scale(.36)")),
    Tool("Erase", AIR, "Air; the right button erases too", Picture("effects", ("pillow",))),
)


class Toolbox:
    def __init__(self) -> None:
        self.tool = TOOLS[0]
        self.actions = [
            Action(tool.label, str(number), partial(setattr, self, "tool", tool), tool.meaning)
            for number, tool in enumerate(TOOLS, 1)
        ]

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        places = widgets.columns(rect, *[1] * len(TOOLS), gap=4)
        for tool, action, place in zip(TOOLS, self.actions, places, strict=True):
            widgets.action_button(canvas, place, action, " ")
            if tool is self.tool:
                canvas.frame(place, theme.ACCENT, 6)
            icon = sprite(tool.icon, round(ICON * canvas.scale)).image
            canvas.image(icon, (place.left + 24, place.centery), "center")
            canvas.text(tool.label, (place.left + 44, place.centery))
            key = place.right - 8, place.top + 10
            canvas.text(action.key_label, key, theme.MUTED, theme.SMALL, anchor="midright")
