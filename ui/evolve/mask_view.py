"""A team's masks: a row for each sensor and a column for each module, wired to the buttons."""

from collections.abc import Collection, Sequence

from pygame import Rect

from game.platformer.physics import LEFT
from game.platformer.rewards import SIGNALS
from game.platformer.senses import Sensor
from learning.modular.equations import BUTTONS
from learning.modular.team import Gene
from learning.modular.watching import Decision
from ui import theme
from ui.shell import widgets
from ui.shell.canvas import Canvas, blend

type Part = tuple[int, int | None]  # a module, and one of its sensors or the whole of it

HEAD, GATES, NAMES, VALUES = 28, 76, 124, 86
NEWS = {"split": "split off", "merged": "merged"}


def purpose(gene: Gene) -> str:
    """What a module is paid for."""
    return ", ".join(SIGNALS[signal] for signal in gene.signals) or "nothing"


def sensor_rows(canvas: Canvas, rect: Rect, sensors: Sequence[Sensor]) -> list[Rect]:
    """A row for each sensor, with those about one thing on one band."""
    rows = widgets.rows(rect, *[1] * len(sensors), gap=0)
    things = list(dict.fromkeys(sensor.about for sensor in sensors))
    for row, sensor in zip(rows, sensors, strict=True):
        if canvas.hovering(row):
            canvas.box(row.inflate(8, 0), theme.HOVER, 4)
        elif things.index(sensor.about) % 2 == 0:
            canvas.box(row.inflate(8, 0), blend(theme.PANEL, theme.RAISED, 0.45))
        canvas.tip(row, sensor.meaning)
    return rows


def type_size(row: Rect) -> int:
    return min(12, row.height - 3)


def bit(canvas: Canvas, cell: Rect, colour: str | None) -> None:
    """A mask's 1 is a tile in its module's colour, and a 0 is a dot."""
    if colour:
        canvas.box(cell.inflate(-6, -max(3, cell.height // 4)), colour, 4)
    else:
        canvas.circle(cell.center, 2, theme.FAINT)


class MaskGrid:
    """Draws itself when made. `lit` is then the sensor under the mouse, and `clicked` a Part.

    `rect` may leave room on the right, `beside`, whose rows line up with the sensors.
    """

    def __init__(
        self,
        canvas: Canvas,
        rect: Rect,
        sensors: Sequence[Sensor],
        genes: Sequence[Gene],
        decision: Decision | None,
        *,
        removed: Collection[Part] = (),
        cursor: Part | None = None,
    ) -> None:
        self.canvas, self.genes, self.removed = canvas, genes, removed
        self.lit: int | None = None
        self.clicked: Part | None = None
        head, body, self.gates = widgets.rows(rect, HEAD, 1, GATES, gap=0)
        width = min(38, 144 // len(genes), (rect.width - NAMES - VALUES) // len(genes))
        left = rect.left + NAMES + VALUES
        self.columns = [
            Rect(left + width * slot, head.top, width, HEAD + body.height)
            for slot in range(len(genes))
        ]
        start = self.columns[-1].right + 12
        self.beside = Rect(start, body.top, rect.right - start, body.height)
        self.rows = sensor_rows(canvas, body, sensors)
        canvas.text("Sensor", head.midleft, theme.MUTED, theme.SMALL)
        for slot, column in enumerate(self.columns):
            self._head(slot, column.clip(head))
        for index, (row, sensor) in enumerate(zip(self.rows, sensors, strict=True)):
            self._row(index, row, sensor, decision)
        if cursor:
            slot, chosen = cursor
            place = self.columns[slot].clip(head if chosen is None else self.rows[chosen])
            canvas.frame(place, theme.TEXT, 5)
        if decision:
            canvas.text(
                "Now", (left - 8, head.centery), theme.MUTED, theme.SMALL, anchor="midright"
            )
        self._gates(decision)

    def _head(self, slot: int, cell: Rect) -> None:
        canvas, gene, letter = self.canvas, self.genes[slot], theme.LETTERS[slot]
        if (slot, None) in self.removed:
            canvas.text("✕", cell.center, theme.SERIES[slot], theme.HEADING, anchor="center")
        else:
            widgets.badge(canvas, cell.center, slot, min(10, cell.width // 2 - 1))
        news = f" It has just {NEWS[gene.origin]}." if gene.origin in NEWS else ""
        if news:
            canvas.circle(cell.center, min(13, cell.width // 2 + 1), theme.TEXT, 2)
        canvas.tip(
            cell, f"Module {letter} learns from: {purpose(gene)}.{news} Click to switch it off."
        )
        if canvas.clicked(cell):
            self.clicked = slot, None

    def _row(self, index: int, row: Rect, sensor: Sensor, decision: Decision | None) -> None:
        canvas, size = self.canvas, type_size(row)
        used = any(index in gene.mask for gene in self.genes)
        colour = theme.TEXT if used else theme.MUTED
        canvas.text(sensor.label, row.midleft, colour, size, width=NAMES)
        if decision:
            value = sensor.readings[decision.readings[index]]
            at = self.columns[0].left - 8, row.centery
            colour = theme.FAINT if value == "none" else colour
            canvas.text(value, at, colour, min(size, theme.SMALL), anchor="midright", width=VALUES)
        if canvas.hovering(row):
            self.lit = index
        for slot, gene in enumerate(self.genes):
            cell, on = self.columns[slot].clip(row), index in gene.mask
            if on and ((slot, index) in self.removed or (slot, None) in self.removed):
                canvas.text("✕", cell.center, theme.SERIES[slot], size + 2, anchor="center")
            else:
                bit(canvas, cell, theme.SERIES[slot] if on else None)
            if on:
                canvas.tip(cell, f"{sensor.meaning} Click to take this sense away.")
                if canvas.clicked(cell):
                    self.clicked = slot, index

    def _gates(self, decision: Decision | None) -> None:
        canvas, area = self.canvas, self.gates
        places = widgets.columns(Rect(area.left, area.bottom - 34, area.width, 32), 1, 1, 1)
        for place in places:
            for column in self.columns:
                canvas.lines([column.midbottom, place.midtop], theme.LINE)
        winners = decision.winners if decision else ()
        for button, place in enumerate(places):
            name = BUTTONS[button].capitalize()
            if decision is None:
                canvas.box(place, theme.RAISED, 6)
                canvas.text(name, place.center, theme.MUTED, anchor="center")
                continue
            winner, pressed = winners[button], decision.action >> button & 1
            if name == "Dash" and decision.buttons & LEFT:
                name = "Left"
            colour = theme.SERIES[winner]
            wire = colour if pressed else blend(colour, theme.PANEL, 0.55)
            canvas.lines(
                [self.columns[winner].midbottom, place.midtop], wire, 3 if pressed else 1.5
            )
            canvas.box(place, colour if pressed else theme.RAISED, 6)
            ink = theme.BACKGROUND if pressed else theme.MUTED
            canvas.text(name, place.move(8, 0).center, ink, anchor="center", face="Sans-Bold")
            canvas.circle((place.left + 17, place.centery), 11, theme.PANEL)
            widgets.badge(canvas, (place.left + 17, place.centery), winner, 9)
            verdict = "pressed" if pressed else "left alone"
            stake = decision.modules[winner].margins[button]
            who = f"Module {theme.LETTERS[winner]} had most at stake: {stake:.1f}"
            canvas.tip(place, f"{name} is {verdict}. {who}.")
