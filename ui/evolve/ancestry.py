"""Where a mask came from: its parents, their sum, the bits drawn and the mutation (Figure 2)."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pygame import Rect

from game.platformer.senses import Sensor
from learning.modular.team import Gene
from ui import theme
from ui.evolve.mask_view import NAMES, bit, sensor_rows, type_size
from ui.evolve.overview import Overview
from ui.shell import widgets
from ui.shell.canvas import Canvas, blend

if TYPE_CHECKING:
    from ui.evolve.tab import EvolveTab

STORIES = {
    "first": "This mask was drawn at random when the run began, so it has no parents.",
    "survivor": "This mask survived unchanged from the generation before.",
    "child": "The parents' bits are added. A 0 stays 0, a 2 becomes 1, and a random half of the "
    "1s are drawn.",
    "split": "This module split off from its parent, and took a share of its rewards.",
    "merged": "Two modules merged into this one, which has the rewards of both.",
}


def story(gene: Gene, sensors: Sequence[Sensor]) -> str:
    if gene.origin != "child":
        return STORIES[gene.origin]
    changes = [
        f"{verb} {', '.join(sensors[index].label.lower() for index in sorted(indices))}"
        for verb, indices in (
            ("dropped", set(gene.drawn) - set(gene.mask)),
            ("added", set(gene.mask) - set(gene.drawn)),
        )
        if indices
    ]
    mutation = f"A mutation {' and '.join(changes)}." if changes else "There was no mutation."
    return f"{STORIES['child']} {mutation}"


def steps(gene: Gene, length: int) -> dict[str, list[int]]:
    """The figure's columns, each with a number for every sensor."""

    def bits(mask: Sequence[int]) -> list[int]:
        return [int(index in mask) for index in range(length)]

    result = {f"Parent {n}": bits(mask) for n, mask in enumerate(gene.parents, 1)}
    if len(gene.parents) == 2:
        result["Sum"] = [sum(pair) for pair in zip(*result.values(), strict=True)]
    if gene.origin == "child":
        result["Drawn"] = bits(gene.drawn)
        result["Mutation"] = [(n in gene.mask) - (n in gene.drawn) for n in range(length)]
    return result | {"Mask": bits(gene.mask)}


class Ancestry(Overview):
    def __init__(self, tab: EvolveTab) -> None:
        super().__init__(tab)
        genes = self.programme.race.attempt.team.genes
        self.slot = max(range(len(genes)), key=lambda slot: len(set(genes[slot].parents)))
        self.programme.hold()

    def press(self, keys: str) -> None:
        self.slot += (keys == "down") - (keys == "up")
        super().press(keys)

    def draw_side(self, canvas: Canvas, rect: Rect) -> int | None:
        race = self.programme.race
        genes, sensors = race.attempt.team.genes, race.settings.senses.sensors
        inside = widgets.panel(canvas, rect, "Ancestry", self.team_name())
        chooser, head, body, foot = widgets.rows(inside, 28, 22, 1, 58, gap=4)
        self.slot = widgets.module_chooser(canvas, chooser, self.slot % len(genes), len(genes))
        if len(race.attempts) > 1:
            place = Rect(chooser.right - 90, chooser.top, 90, chooser.height)
            widgets.action_button(canvas, place, self.tab.next_team)
        gene, colour = genes[self.slot], theme.SERIES[self.slot]
        rows = sensor_rows(canvas, body, sensors)
        for row, sensor in zip(rows, sensors, strict=True):
            canvas.text(sensor.label, row.midleft, size=type_size(row), width=NAMES)
        figure = steps(gene, len(sensors))
        _, *columns = widgets.columns(head.union(body), NAMES - 8, *[1] * len(figure), gap=0)
        for column, (title, numbers) in zip(columns, figure.items(), strict=True):
            canvas.text(title, column.clip(head).center, theme.MUTED, theme.SMALL, anchor="center")
            for row, number in zip(rows, numbers, strict=True):
                cell = Rect(column.centerx - 19, row.top, 38, row.height)
                if title in ("Sum", "Mutation") and number:
                    text = f"{number}" if title == "Sum" else f"{number:+}".replace("-", "−")
                    size = type_size(row)
                    canvas.text(text, cell.center, size=size, anchor="center", face="Sans-Bold")
                else:
                    shade = colour if title == "Mask" else blend(colour, theme.PANEL, 0.45)
                    bit(canvas, cell, shade if number else None)
        canvas.paragraph(story(gene, sensors), foot.move(0, 6), theme.MUTED, 12)
        return next((index for index, row in enumerate(rows) if canvas.hovering(row)), None)
