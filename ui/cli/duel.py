"""`evoarcade duel`: two players, several runs."""

import math
import time

lazy from rich.table import Table

from game.settings import build
from learning.automata.settings import DuelSettings, MatchSettings
from ui.cli.options import Config, Json, Threads, flags_for, given
from ui.cli.output import console, print_json, progress, remark
lazy from game.matrix.games import Game, load_game
lazy from learning.automata.duel import Duel
lazy from learning.studies.duels import final_payoffs
lazy from learning.studies.intervals import Interval, interval

Flags = flags_for(DuelSettings)

LISTED_RUNS = 20


def duel(
    *,
    flags: Flags = None,  # type: ignore[valid-type]
    config: Config = None,
    threads: Threads = None,
    json: Json = False,
) -> None:
    """Let two players meet in a matrix game, and report the final payoffs of each run."""
    settings = build(DuelSettings, given(DuelSettings, flags, config))
    game = checked_game(settings)
    Duel(settings, game)  # compiles
    with progress("Playing") as report:
        start = time.perf_counter()
        (payoffs,) = final_payoffs([settings], game, threads, report)
        seconds = time.perf_counter() - start
    if json:
        print_json(
            {
                "row": settings.row,
                "column": settings.column,
                "game": game.name,
                "shape": game.shape,
                "scenario": settings.scenario,
                "rounds": settings.rounds,
                "payoffs": payoffs.tolist(),
                "seconds": seconds,
                "warnings": game.degeneracies(settings.threshold),
            }
        )
        return
    table = Table("run", f"row: {settings.row}", f"column: {settings.column}", box=None)
    for column in table.columns:
        column.justify = "right"
    if settings.runs <= LISTED_RUNS:
        rounded = payoffs.round(_decimals(abs(payoffs).max()))
        for run, pair in enumerate(rounded, 1):
            table.add_row(str(run), *(f"{total:+z,.10g}" for total in pair))
    if settings.runs > 1:
        table.add_row("mean, 95%", *(spread(interval(side)) for side in payoffs.T), style="bold")
        ahead = payoffs > payoffs[:, ::-1]
        table.add_row("ahead in", *(f"{count:,} of {settings.runs:,}" for count in ahead.sum(0)))
    out = console()
    out.print(f"{heading(settings, game)}, {settings.motion_in_words}")
    out.print(table)
    out.print(f"{seconds:.3g} s, {settings.runs * settings.rounds / seconds:,.0f} rounds a second")


def checked_game(settings: MatchSettings) -> Game:
    """The game, after a warning if nothing can be learned in it."""
    game = load_game(settings)
    for fault in game.degeneracies(settings.threshold):
        remark(f"Warning: {fault}")
    return game


def heading(settings: MatchSettings, game: Game) -> str:
    rows, columns = game.shape
    return f"{game.name} ({rows:,} × {columns:,}), {settings.rounds:,} rounds, seed {settings.seed}"


def spread(value: Interval) -> str:
    size = float(max(abs(value.mean), value.margin))
    decimals = 0 if size >= 10 else _decimals(size)
    return f"{value.mean:+z,.{decimals}f} ±{value.margin:,.{decimals}f}"


def _decimals(size: float) -> int:
    """Two, or as many as it takes to show two figures of a small number."""
    return max(2, 1 - math.floor(math.log10(size))) if size else 2
