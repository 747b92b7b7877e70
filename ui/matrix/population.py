"""Inside StGA: its members as bit strings with their probabilities, and how they breed."""

import math

import numpy as np
from pygame import Rect

from learning.automata.match import Match
from learning.automata.player import State
from learning.automata.stga import NO_BIRTH, decode, has_bred
from ui import theme
from ui.shell import widgets
from ui.shell.canvas import Canvas, Point, blend

LINE = 13
LETTER = 7  # the width of a bit
NAME = 80  # the width of a strategy's label
NURSERY = 4 * LINE + 2
CROSSED, MUTATED = theme.SERIES[2], theme.SERIES[4]
BREEDING = "After a failure, a child may replace the least likely member. Press B to see the next."
WHOLE_GAME = "The population holds every strategy of this game, so nothing breeds."


def draw_population(canvas: Canvas, rect: Rect, match: Match, side: int, still: bool) -> None:
    """Births last one round, so they are shown only when time stands `still`."""
    stga = match.first.players[side].state
    listing, nursery = widgets.rows(rect.inflate(-24, -40).move(0, 12), 1, NURSERY, gap=8)
    marks = {int(stga.chosen): ("▸", theme.TEXT)} if match.played else {}
    if still:
        marks[int(stga["crossed"]["slot"])] = "×", CROSSED
        marks[int(stga["mutated"]["slot"])] = "✱", MUTATED
        marks.pop(NO_BIRTH, None)
    places = _places(listing, stga.members, stga.bits)
    ranks = stga.p[: stga.members] + np.isin(range(stga.members), list(marks))  # marked ones first
    slots = np.sort(np.argsort(-ranks, kind="stable")[: len(places)]).tolist()

    note = (
        f"top {len(slots)} of {stga.members}"
        if len(slots) < stga.members
        else f"{len(slots)} members"
    )
    widgets.panel(
        canvas, rect, f"Inside {match.names[side]}", note + ", Gray code" * bool(stga.gray)
    )
    for slot, place in zip(slots, places, strict=True):
        _member(canvas, place, match, side, slot, marks.get(slot, ("", theme.MUTED)))
    canvas.box(Rect(nursery.left, nursery.top - 4, nursery.width, 1), theme.LINE)
    if still and has_bred(stga):
        left, right = widgets.columns(nursery, 1, 1)
        _crossover(canvas, left, stga["crossed"], stga.bits)
        _mutation(canvas, right, stga["mutated"], stga.bits)
    else:
        hint = WHOLE_GAME if stga.members == stga.n else BREEDING
        canvas.paragraph(f"▸ Just played. {hint}", nursery.move(0, 2), theme.MUTED, theme.SMALL)


def _places(rect: Rect, members: int, bits: int) -> list[Rect]:
    """Rows for as many members as fit, in as few columns as they need."""
    most_down, most_across = rect.height // LINE, max(1, rect.width // (bits * LETTER + 52))
    across = min(math.ceil(members / most_down), most_across)
    down = min(math.ceil(members / across), most_down)
    pitch = min(rect.height // down, 2 * LINE)
    return [
        Rect(column.left, column.top + row * pitch, column.width, pitch)
        for column in widgets.columns(rect, *[1] * across)
        for row in range(down)
    ][:members]


def _member(
    canvas: Canvas, row: Rect, match: Match, side: int, slot: int, mark: tuple[str, str]
) -> None:
    stga, game, (sign, colour) = match.first.players[side].state, match.game, mark
    code, p = int(stga.codes[slot]), float(stga.p[slot])
    named = bool(game.labels[side]) and row.width > 250
    label = game.label(side, decode(code, stga.gray))
    canvas.tip(row, f"Strategy {label}, with probability {p:.3f}")
    canvas.text(sign, row.midleft, colour, theme.SMALL)
    text, at = f"{code:0{stga.bits}b}", (row.left + 11, row.centery)
    left = canvas.text(text, at, colour, theme.SMALL, face="SansMono").right + 5
    if named:
        canvas.text(label, (left + 4, row.centery), colour, theme.SMALL, width=NAME - 8)
        left += NAME
    track = Rect(left, row.centery - 4, row.right - left, 8)
    canvas.box(track, theme.RAISED)
    canvas.box(Rect(track.topleft, (math.ceil(track.width * p), track.h)), theme.SERIES[side])


def _crossover(canvas: Canvas, rect: Rect, birth: State, bits: int) -> None:
    if birth["slot"] != NO_BIRTH:
        low = (1 << int(birth["cut"])) - 1
        lines = [
            (birth["high"], ~low),
            (birth["low"], low),
            (birth["child"], birth["child"] ^ birth["made"]),
        ]
        _family(canvas, rect, "× crossover", CROSSED, bits, lines)
        cut = rect.left + (bits - birth["cut"]) * LETTER
        canvas.box(Rect(cut, rect.top + LINE + 1, 1, 3 * LINE), CROSSED)


def _mutation(canvas: Canvas, rect: Rect, birth: State, bits: int) -> None:
    if birth["slot"] != NO_BIRTH:
        flipped = birth["high"] ^ birth["child"]
        lines = [(birth["high"], 0), (birth["child"], flipped)]
        _family(canvas, rect, "✱ mutation", MUTATED, bits, lines)


def _family(
    canvas: Canvas, rect: Rect, title: str, colour: str, bits: int, lines: list[tuple[int, int]]
) -> None:
    """Lines are (code, mask): parents with the bits they give, then the child with its flips."""
    canvas.text(title, (rect.left, rect.top + LINE / 2), colour, theme.SMALL)
    for index, (code, mask) in enumerate(lines, 1):
        is_child, y = index == len(lines), rect.top + (index + 0.5) * LINE + 1
        for place in range(bits):
            bit, x = bits - 1 - place, rect.left + place * LETTER
            marked = bool(mask >> bit & 1)
            _bit(canvas, (x, y), code >> bit & 1, marked, is_child, colour)
        if (x := rect.left + bits * LETTER + 6) < rect.right - 40:
            canvas.text("child" if is_child else "parent", (x, y), theme.MUTED, theme.SMALL)


def _bit(canvas: Canvas, at: Point, value: int, marked: bool, is_child: bool, colour: str) -> None:
    if marked:
        fill = colour if is_child else blend(theme.PANEL, colour, 0.3)
        canvas.box(Rect(at[0], at[1] - LINE // 2, LETTER, LINE - 1), fill)
    ink = (
        (theme.BACKGROUND if marked else colour)
        if is_child
        else theme.TEXT
        if marked
        else theme.MUTED
    )
    canvas.text(str(value), at, ink, theme.SMALL, face="SansMono")
