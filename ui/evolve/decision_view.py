"""A decision written out: states, Q-values, gates, rewards and the update."""

from collections.abc import Sequence

import numpy as np
from pygame import Rect

from game.platformer.rewards import SIGNALS
from game.platformer.senses import Sensor
from learning.modular.equations import ACTIONS, BUTTONS
from learning.modular.watching import Decision, ModuleView
from ui import theme
from ui.charts.policy import action_name, action_sign, sign_key
from ui.evolve.mask_view import purpose
from ui.shell import widgets
from ui.shell.canvas import Canvas, blend

ROW, SUM_ROW, LINE = 66, 46, 12


def number(value: float, places: int = 2) -> str:
    return f"{value:z.{places}f}".replace("-", "−")


def height(decision: Decision) -> int:
    return sum(map(_height, decision.modules)) + SUM_ROW * decision.rules.summed


def _height(module: ModuleView) -> int:
    return max(ROW, LINE * len(module.gene.mask) + 8)


def _parts(row: Rect) -> list[Rect]:
    return widgets.columns(row, 0.24, 0.39, 0.37, gap=12)


def headings(canvas: Canvas, row: Rect, decision: Decision) -> None:
    state, values, update = _parts(row)
    left = decision.rules.left_button
    canvas.text("State s", state.midleft, theme.MUTED, 12)
    canvas.text("Q(s, a)", state.midright, theme.MUTED, 12, anchor="midright")
    for action, cell in enumerate(widgets.columns(values, *[1] * ACTIONS, gap=2)):
        pressed = action == decision.action
        if pressed:
            canvas.box(cell.inflate(0, -2), theme.TEXT, 4)
        colour = theme.BACKGROUND if pressed else theme.TEXT
        canvas.text(action_sign(action, left), cell.center, colour, anchor="center")
        canvas.tip(cell, f"{action_name(action, left).capitalize()}{', as pressed' * pressed}")
    rule = "δ = r + γ·Q(s′, a′) − Q(s, a);   Q ← Q + α·δ"
    canvas.text(rule, update.midleft, theme.MUTED, 12, width=update.width)


def modules(canvas: Canvas, rect: Rect, decision: Decision, sensors: Sequence[Sensor]) -> None:
    top = rect.top
    for slot, module in enumerate(decision.modules):
        row = Rect(rect.left, top, rect.width, _height(module))
        top = row.bottom
        canvas.box(Rect(row.topleft, (row.width, 1)), theme.LINE)
        state, values, update = _parts(row.inflate(0, -8))
        widgets.badge(canvas, (state.left + 10, state.centery), slot, 10)
        readings = [
            f"{sensors[index].label}: {sensors[index].readings[decision.readings[index]]}"
            for index in module.gene.mask
        ]
        place = Rect(state.left + 28, state.top, state.width - 28, state.height)
        _lines(canvas, place, readings, theme.SMALL)
        canvas.tip(state, f"It learns from: {purpose(module.gene)}.")
        _values(canvas, values, module.q, module.probabilities, module.proposal, theme.SERIES[slot])
        canvas.tip(
            values,
            "Each action's Q, and its chance if this module chose alone. Its proposal is framed.",
        )
        _lines(canvas, update, update_lines(decision, module), 12)
        canvas.tip(
            update,
            "r is its reward. K, its contribution, is how well its latest proposals were followed.",
        )
    if decision.rules.summed:
        row = Rect(rect.left, top, rect.width, SUM_ROW)
        canvas.box(Rect(row.topleft, (row.width, 1)), theme.FAINT)
        label, values, key = _parts(row.inflate(0, -8))
        canvas.text(
            "Σ  The action is drawn from the sum", label.midleft, size=12, width=label.w + 10
        )
        _values(
            canvas, values, decision.summed_q, decision.probabilities, decision.action, theme.TEXT
        )
        text = sign_key(decision.rules.left_button)
        canvas.text(text, key.midleft, theme.MUTED, theme.SMALL, width=key.width)


def update_lines(decision: Decision, module: ModuleView) -> list[str]:
    """The Q update with its actual numbers."""
    rules, value = decision.rules, float(module.q[decision.action])

    def term(amount: float) -> str:
        return f"({number(amount)})" if round(amount, 2) < 0 else number(amount)

    own = module.reward + float(rules.gamma) * module.next_value - value
    error = (
        f"{number(module.reward)} + {rules.gamma:.3g} × {term(module.next_value)} − {term(value)}"
    )
    error = f"δ = {error} = {number(own)}"
    after = value + float(rules.alpha) * module.error
    update = f"Q ← {number(value)} + {rules.alpha:.3g} × {term(module.error)} = {number(after)}"
    rewards = f"r = {number(module.reward)}      K = {number(module.contribution)}"
    if rules.shared_error:
        rewards += f"      team's mean δ = {number(module.error)}"
    if abs(module.updated - after) >= 0.005:  # the same cell was also met a moment ago
        return [rewards, error, update, f"and with its traces, {number(module.updated)}"]
    return [rewards, error, update]


def gates(canvas: Canvas, rect: Rect, decision: Decision) -> None:
    """Who won each button and by how much, and what followed."""
    *rows, foot = widgets.rows(rect, 1, 1, 1, 1, gap=2)
    for button, row in enumerate(rows):
        winner, pressed = decision.winners[button], decision.action >> button & 1
        stakes = sorted((module.margins[button] for module in decision.modules), reverse=True)
        lamp, badge, words = widgets.columns(row, 92, 20, 1)
        lamp = lamp.inflate(0, min(0, 28 - lamp.height))
        canvas.box(lamp, theme.SERIES[winner] if pressed else theme.RAISED, 6)
        label = f"{BUTTONS[button].capitalize()} {'on' if pressed else 'off'}"
        canvas.text(
            label, lamp.center, theme.BACKGROUND if pressed else theme.MUTED, anchor="center"
        )
        widgets.badge(canvas, badge.center, winner, 9)
        lead = f"won by {number(stakes[0] - stakes[1])}, with" if len(stakes) > 1 else "has"
        text = f"{lead} {number(stakes[0])} at stake"
        canvas.text(text, words.midleft, size=12, width=words.width)
        canvas.tip(
            row, "A module's stake is its Q for the action, less its Q with this button flipped."
        )
    events = [
        name for name, amount in zip(SIGNALS[1:], decision.signals[1:], strict=True) if amount
    ]
    outcome = ", ".join([f"{number(decision.signals[0], 1)} px", *events])
    canvas.text(f"Then: {outcome}", foot.midleft, theme.ACCENT if events else theme.TEXT, 12)
    rates = (
        f"α {decision.rules.alpha:.3g}   γ {decision.rules.gamma:.3g}   τ {decision.rules.tau:.3g}"
    )
    canvas.text(rates, foot.midright, theme.MUTED, theme.SMALL, anchor="midright")


def _lines(canvas: Canvas, rect: Rect, lines: Sequence[str], size: int) -> None:
    for line, place in zip(lines, widgets.rows(rect, *[1] * len(lines), gap=0), strict=True):
        canvas.text(line, place.midleft, size=size, width=place.width)


def _values(
    canvas: Canvas, rect: Rect, q: np.ndarray, chances: np.ndarray, chosen: int, colour: str
) -> None:
    for action, cell in enumerate(widgets.columns(rect, *[1] * ACTIONS, gap=2)):
        canvas.box(cell, theme.RAISED)
        level = round(cell.height * chances[action])
        filled = Rect(cell.left, cell.bottom - level, cell.width, level)
        canvas.box(filled, blend(colour, theme.RAISED, 0.7))
        if action == chosen:
            canvas.frame(cell, colour)
        x, y = cell.center
        text = number(q[action], 1 if abs(q[action]) < 1000 else 0)
        canvas.text(text, (x, y - 8), size=theme.SMALL, anchor="center")
        ink = theme.TEXT if chances[action] > 0.1 else theme.MUTED
        canvas.text(f"{chances[action]:.0%}", (x, y + 9), ink, theme.SMALL, anchor="center")
