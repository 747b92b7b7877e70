"""The result figures of the matrix paper, from our own runs."""

from functools import partial

from game.matrix.board import new_board
from learning.studies.matrix_paper import MatrixResults
from ui.charts.chart import SUFFIXES, Chart, save_chart
from ui.charts.duel import Choices, ChoicesChart, Totals, TotalsChart
from ui.charts.heat_map import HeatMapChart, Payoffs
from ui.export import Export


def matrix_figures(results: MatrixResults) -> list[Export]:
    """Figures 2 to 11. Each one's `write` takes a .png, .svg, .pdf or .csv path."""
    matches = results.matches
    fixed, drifting = matches["fixed"], matches["I"]
    game, shift = fixed.game, fixed.game.shape[0] // 4
    moved = new_board(game, fixed.settings.motion, fixed.settings)
    moved.offset[:] = shift

    def payoff(number: int, scenario: str) -> Export:
        title = f"StGA's cumulative payoff, scenario {scenario}"
        return _figure(number, title, TotalsChart, Totals.of(matches[scenario]))

    still = Payoffs.of(game, fixed.first.board)
    return [
        _figure(2, "The payoff matrix, reconstructed", HeatMapChart, still),
        payoff(3, "fixed"),
        _figure(4, "StGA's strategies, scenario fixed", ChoicesChart, Choices.of(fixed, 0)),
        _figure(5, "SLA's strategies, scenario fixed", ChoicesChart, Choices.of(fixed, 1)),
        _figure(6, f"The matrix shifted by m = {shift}", HeatMapChart, Payoffs.of(game, moved)),
        _figure(7, "StGA's strategies, scenario I", ChoicesChart, Choices.of(drifting, 0)),
        _figure(8, "SLA's strategies, scenario I", ChoicesChart, Choices.of(drifting, 1)),
        payoff(9, "II-1"),
        payoff(10, "II-2"),
        payoff(11, "II-3"),
    ]


def _figure[D](number: int, title: str, kind: type[Chart[D]], data: D) -> Export:
    title = f"Figure {number}. {title}"
    write = partial(save_chart, kind, data, title=title)
    return Export(title, f"matrix-figure-{number:02}", SUFFIXES, write)
