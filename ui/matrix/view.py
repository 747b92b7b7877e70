"""A match on a canvas: the same picture for the tab and for a clip."""

from pygame import Rect

from game.matrix.games import SIDES
from game.matrix.settings import SCENARIOS
from learning.automata import stga
from learning.automata.match import Match
from learning.studies.matrix_paper import FINDINGS
from ui import theme
from ui.charts.duel import Choices, ChoicesChart, Totals, TotalsChart
from ui.charts.heat_map import amount
from ui.charts.live import LiveChart
from ui.matrix.beliefs import draw_beliefs
from ui.matrix.heat_map import HeatMap
from ui.matrix.population import draw_population
from ui.shell import widgets
from ui.shell.canvas import Canvas

CURVE_POINTS = 300


class MatchView:
    def __init__(self) -> None:
        self._heat_map = HeatMap()
        self._totals_chart = LiveChart(TotalsChart)
        self._choices_charts = [LiveChart(ChoicesChart) for _ in SIDES]
        self._match: Match | None = None
        self._seen: object = None

    def draw(
        self, canvas: Canvas, area: Rect, match: Match, *, still: bool = False, full: bool = True
    ) -> None:
        """Only the cumulative payoff unless `full`. Time is `still` while stepping."""
        if still or not full or match is not self._match:
            self._look_at(match)
        top, body = widgets.rows(area, 18, 1, gap=6)
        text, colour = caption(match)
        canvas.text(text, top.move(4, 0).midleft, colour, width=top.width - 4)
        canvas.tip(top, text)
        if not full:
            self._draw_totals(canvas, body, match)
            return
        game, *others = (widgets.rows(part, 1, 1) for part in widgets.columns(body, 0.9, 1, 0.95))
        self._heat_map.draw(canvas, game[0], match)
        self._draw_totals(canvas, game[1], match)
        for side, (history, inside) in enumerate(zip(*others, strict=True)):
            self._draw_choices(canvas, history, match, side)
            _draw_inside(canvas, inside, match, side, still)
        if not canvas.unfinished:  # the charts have caught up
            self._look_at(match)

    def _look_at(self, match: Match) -> None:
        if (moment := (match, match.played, match.settings)) != self._seen:
            self._match, self._seen = match, moment
            self._totals = Totals.of(match, CURVE_POINTS)
            self._choices = [Choices.of(match, side) for side in range(2)]
            self._heat_map.look_at(match)

    def _draw_totals(self, canvas: Canvas, rect: Rect, match: Match) -> None:
        row, column = match.names
        note = f"of {row}" if self._totals.zero_sum else f"— {row}  ■ {column}"
        inside = widgets.panel(canvas, rect, "Cumulative payoff", note)
        more = f" Faint: {row} in {len(match.duels) - 1} more runs." * (len(match.duels) > 1)
        canvas.tip(inside, f"Bold: {row} in the run shown.{more}")
        self._totals_chart.draw(canvas, inside.inflate(12, 4), self._totals)

    def _draw_choices(self, canvas: Canvas, rect: Rect, match: Match, side: int) -> None:
        latest = match.first.latest
        played = match.game.label(side, latest["strategies"][side])[:12]
        note = f"played {played} for {_signed(latest['payoffs'][side])}" if match.played else ""
        title = f"{SIDES[side].title()}: {match.names[side]}"
        inside = widgets.panel(canvas, rect, title)
        head = Rect(inside.left, inside.top - 24, inside.width, 20)
        total = _signed(latest["totals"][side])
        score = canvas.text(
            total, head.midright, theme.SERIES[side], anchor="midright", face="Sans-Bold"
        )
        left = head.left + canvas.text_width(title, face="Sans-Bold") + 10
        at, room = (left, head.centery + 1), score.left - left - 6
        canvas.text(note, at, theme.MUTED, theme.SMALL, width=room)
        chart = self._choices_charts[side]
        chart.draw(canvas, inside.inflate(12, 4), self._choices[side])
        if match.best[side].any():
            key = Rect(inside.right - 82, inside.bottom - 11, 12, 9)
            canvas.box(key, theme.FAINT)
            canvas.text("best region", key.move(5, 0).midright, theme.MUTED, theme.SMALL)
        canvas.tip(
            chart.plot,
            "A dot for each round's strategy. The pale band does best against a random player.",
        )


def _draw_inside(canvas: Canvas, rect: Rect, match: Match, side: int, still: bool) -> None:
    player = match.first.players[side]
    if stga.is_stga(player):
        draw_population(canvas, rect, match, side, still)
    elif player.beliefs:
        draw_beliefs(canvas, rect, match, side, player.beliefs(player.state))
    else:
        widgets.panel(canvas, rect, f"Inside {match.names[side]}", "this player shows nothing")


def caption(match: Match) -> tuple[str, str]:
    """One line, and its colour: what is wrong with the game, or else what the paper found."""
    settings = match.settings
    if match.faults:
        return f"{match.faults[0]} (Settings: S)", theme.BAD
    altered = settings.extra_shifts or settings.motion != SCENARIOS[settings.scenario]
    if altered or settings.scenario not in FINDINGS:
        return f"Beyond the paper: payoffs {settings.motion_in_words}.", theme.MUTED
    return (
        f"Payoffs {settings.motion}. In the paper's game, {FINDINGS[settings.scenario]}",
        theme.MUTED,
    )


def _signed(payoff: float) -> str:
    return f"+{amount(payoff)}" if payoff > 0 else amount(payoff)
