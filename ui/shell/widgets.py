"""Controls and layout. Each control draws itself and says what the mouse did to it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pygame import Rect

from ui import theme
from ui.shell.actions import Action
from ui.shell.canvas import Canvas, Point, blend

BUTTON_HEIGHT = 28


def columns(rect: Rect, *widths: float, gap: int = theme.GAP) -> list[Rect]:
    """Split `rect`. A width above 1 is in units; the others are shares of what is left."""
    spans = _spans(rect.left, rect.width, widths, gap)
    return [Rect(start, rect.top, size, rect.height) for start, size in spans]


def rows(rect: Rect, *heights: float, gap: int = theme.GAP) -> list[Rect]:
    """Split `rect` from top to bottom, as `columns` does from left to right."""
    spans = _spans(rect.top, rect.height, heights, gap)
    return [Rect(rect.left, start, rect.width, size) for start, size in spans]


def _spans(start: float, room: int, sizes: Sequence[float], gap: int) -> Iterator[tuple[int, int]]:
    left = room - gap * (len(sizes) - 1) - sum(size for size in sizes if size > 1)
    shares = sum(size for size in sizes if size <= 1)
    for size in sizes:
        end = start + (size if size > 1 else max(left, 0) * size / shares)
        yield round(start), round(end) - round(start)
        start = end + gap


def panel(canvas: Canvas, rect: Rect, title: str = "", note: str = "") -> Rect:
    """A card with a title and a quieter note. Returns the room inside."""
    canvas.box(rect, theme.PANEL, theme.RADIUS)
    inside = rect.inflate(-24, -16)
    if not title:
        return inside
    head, inside = rows(inside, 20, 1, gap=4)
    taken = canvas.text(title, head.midleft, face="Sans-Bold", width=head.width)
    room = head.right - taken.right - 10
    if note and room > 40:
        canvas.text(
            note, (taken.right + 10, head.centery + 1), theme.MUTED, theme.SMALL, width=room
        )
    return inside


def button(
    canvas: Canvas, rect: Rect, label: str, *, on: bool = False, tip: str = "", quiet: bool = False
) -> bool:
    """Whether the button was clicked. `on` lights it; a `quiet` one has no face until hovered."""
    hovering = canvas.hovering(rect)
    if on:
        canvas.box(rect, blend(theme.ACCENT, theme.TEXT, 0.4 * hovering), 6)
    elif hovering or not quiet:
        canvas.box(rect, theme.HOVER if hovering else theme.RAISED, 6)
    colour = theme.BACKGROUND if on else theme.TEXT
    canvas.text(label, rect.center, colour, anchor="center", width=rect.width - 4)
    if tip:
        canvas.tip(rect, tip)
    return canvas.clicked(rect)


def action_button(
    canvas: Canvas, rect: Rect, action: Action, label: str = "", *, quiet: bool = False
) -> None:
    on = action.on is not None and action.on()
    if button(canvas, rect, label or action.label, on=on, tip=action.tip, quiet=quiet):
        action.run()


def toolbar(
    canvas: Canvas,
    rect: Rect,
    actions: Sequence[Action],
    *,
    right: bool = False,
    quiet: bool = False,
) -> None:
    """A row of buttons from one end of `rect`, squeezed if they would not fit."""
    widths = [canvas.text_width(action.label) + 20.0 for action in actions]
    gaps = 4 * (len(actions) - 1)
    row = Rect(rect.left, 0, min(rect.width, sum(widths) + gaps), BUTTON_HEIGHT)
    row.centery = rect.centery
    if right:
        row.right = rect.right
    shares = [width / sum(widths) for width in widths]
    for place, action in zip(columns(row, *shares, gap=4), actions, strict=True):
        action_button(canvas, place, action, quiet=quiet)


def dropdown(canvas: Canvas, rect: Rect, text: str, tip: str = "") -> bool:
    """A box that shows a choice. When it is clicked, open a `Menu` under it."""
    canvas.box(rect, theme.HOVER if canvas.hovering(rect) else theme.RAISED, 6)
    canvas.text(text, (rect.left + 8, rect.centery), width=rect.width - 26)
    canvas.text("▾", (rect.right - 8, rect.centery), theme.MUTED, anchor="midright")
    if tip:
        canvas.tip(rect, tip)
    return canvas.clicked(rect)


def slider(canvas: Canvas, rect: Rect, index: int, count: int) -> int:
    """A knob with `count` stops. Returns the stop that it is at."""
    if held := canvas.dragged(rect.inflate(14, 0)):
        index = min(max(round((held[0] - rect.left) / rect.width * (count - 1)), 0), count - 1)
    knob = rect.left + rect.width * index / max(count - 1, 1)
    canvas.box(Rect(rect.left, rect.centery - 2, rect.width, 4), theme.HOVER, 2)
    canvas.box(Rect(rect.left, rect.centery - 2, knob - rect.left, 4), theme.ACCENT, 2)
    canvas.circle((knob, rect.centery), 7, theme.TEXT)
    return index


def bar(canvas: Canvas, rect: Rect, fraction: float, colour: str = theme.ACCENT) -> None:
    """A level from 0 to 1."""
    canvas.box(rect, theme.RAISED, 3)
    canvas.box(Rect(rect.topleft, (rect.width * min(max(fraction, 0), 1), rect.height)), colour, 3)


def badge(canvas: Canvas, centre: Point, series: int, radius: int = 8) -> None:
    """A module's letter on its colour."""
    canvas.circle(centre, radius, theme.SERIES[series])
    letter = theme.LETTERS[series]
    canvas.text(letter, centre, theme.BACKGROUND, radius + 3, anchor="center", face="Sans-Bold")


def module_chooser(canvas: Canvas, rect: Rect, chosen: int, count: int) -> int:
    """A row of letters from the left of `rect`. Returns the one that is chosen."""
    for slot in range(count):
        place = Rect(rect.left + 28 * slot, rect.top, 28, rect.height)
        if slot == chosen:
            canvas.circle(place.center, 14, theme.TEXT, 2)
        badge(canvas, place.center, slot, 10)
        canvas.tip(place, f"Module {theme.LETTERS[slot]}  [↑] [↓]")
        if canvas.clicked(place):
            chosen = slot
    return chosen


def pill(
    canvas: Canvas, text: str, at: Point, colour: str = theme.TEXT, anchor: str = "topleft"
) -> Rect:
    """A label that can be read over a picture."""
    rect = Rect(0, 0, canvas.text_width(text) + 20, 24)
    setattr(rect, anchor, at)
    canvas.box(rect, theme.PANEL, 12)
    canvas.text(text, rect.center, colour, anchor="center")
    return rect


class Scroll:
    """How far a list that is taller than its place has been scrolled."""

    def __init__(self) -> None:
        self.offset = 0.0
        self._wanted: tuple[int, int] | None = None

    def reveal(self, top: int, bottom: int) -> None:
        self._wanted = top, bottom

    @contextmanager
    def view(self, canvas: Canvas, rect: Rect, height: int) -> Iterator[Rect]:
        """Yields the whole list's rectangle, of which only the part in `rect` shows."""
        self.offset -= 48 * canvas.scrolled(rect)
        if self._wanted:
            self.offset = min(max(self.offset, self._wanted[1] - rect.height), self._wanted[0])
            self._wanted = None
        hidden = max(0, height - rect.height)
        track = Rect(rect.right - 8, rect.top, 8, rect.height)
        if hidden and (held := canvas.dragged(track)):
            self.offset = (held[1] - rect.top) / rect.height * height - rect.height / 2
        self.offset = min(max(self.offset, 0), hidden)
        if hidden:
            length = max(20, rect.height**2 // height)
            top = rect.top + (rect.height - length) * self.offset / hidden
            canvas.box(Rect(track.left + 2, top, 5, length), theme.FAINT, 2)
        with canvas.clipped(rect):
            yield Rect(rect.left, rect.top - self.offset, rect.width - 12 * bool(hidden), height)
