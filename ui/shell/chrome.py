"""One frame of the window: the bars, the tab between them, and what lies over it."""

import time
from typing import TYPE_CHECKING

from pygame import Rect, Surface

from ui import theme
from ui.shell import overlays, transport, widgets
from ui.shell.canvas import Canvas, blend

if TYPE_CHECKING:
    from ui.shell.window import Window


def draw(window: Window) -> None:
    canvas = window.canvas
    canvas.tooltip, canvas.unfinished = "", False
    canvas.surface.fill(theme.BACKGROUND)
    window.messages.dismiss_clicked(canvas)
    dialogs = list(window.dialogs)
    with canvas.untouchable(bool(dialogs)), window.reporting():
        with canvas.untouchable(canvas.hovering(window.tour.place(canvas))):
            _page(window, canvas)
        window.tour.draw(canvas)
    for dialog in dialogs:
        if dialog.dims:
            canvas.veil(canvas.area, 0.65)
        with canvas.untouchable(dialog is not dialogs[-1]), window.reporting():
            dialog.draw(canvas)
    window.messages.draw(canvas)
    if canvas.tooltip and canvas.pointer.grip is None:
        overlays.tooltip(canvas, canvas.tooltip)


def _page(window: Window, canvas: Canvas) -> None:
    top, body, bottom = widgets.rows(canvas.area.inflate(-20, -16), 28, 1, 28)
    _top_bar(window, canvas, top)
    tab = window.tab
    if tab is None:
        _loading(canvas, body, window.front, window.front in window.loading)
        return
    if tab.transport:
        controls, bottom = widgets.columns(bottom, transport.WIDTH, 1, gap=16)
        tab.transport.draw(canvas, controls)
    buttons = [action for action in tab.actions if action.button]
    widgets.toolbar(canvas, bottom, buttons, right=tab.transport is not None)
    with canvas.clipped(body):
        tab.draw(canvas, body)


def icon() -> Surface:
    canvas = Canvas(Surface((84, 84)), 3)
    canvas.surface.fill(theme.BACKGROUND)
    _logo(canvas, canvas.area.move(2, 0))
    return canvas.surface


def _logo(canvas: Canvas, rect: Rect) -> None:
    for index in range(3):
        height = 8 + 5 * index
        step = Rect(rect.left + 2 + 7 * index, rect.bottom - 5 - height, 5, height)
        canvas.box(step, theme.SERIES[index], 2)


def _top_bar(window: Window, canvas: Canvas, rect: Rect) -> None:
    _logo(canvas, rect)
    canvas.text("EvoArcade", (rect.left + 30, rect.centery), size=theme.HEADING, face="Sans-Bold")
    for index, action in enumerate(window.tab_actions):
        place = Rect(rect.left + 150 + 88 * index, rect.top, 84, rect.height)
        in_front = action.label == window.front
        if widgets.button(canvas, place, action.label, on=in_front, tip=action.tip, quiet=True):
            action.run()
    if window.tour.offered:
        window.tour.draw_offer(canvas, rect)
    widgets.toolbar(
        canvas, rect, [window.export_action, window.help_action], right=True, quiet=True
    )


def _loading(canvas: Canvas, area: Rect, name: str, under_way: bool) -> None:
    x, y = area.center
    if not under_way:
        canvas.text(f"{name} could not be loaded.", (x, y), theme.BAD, anchor="center")
        return
    for index in range(3):
        lit = int(time.monotonic() * 3) % 3 == index
        colour = blend(theme.SERIES[index], theme.BACKGROUND, 0 if lit else 0.7)
        canvas.circle((x + 26 * (index - 1), y - 50), 8, colour)
    canvas.text(f"Getting {name} ready", (x, y), size=theme.TITLE, anchor="center")
    note = "The first start compiles the simulation for this computer. Later starts are quick."
    canvas.text(note, (x, y + 32), theme.MUTED, anchor="center")
