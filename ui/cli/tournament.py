"""`evoarcade tournament`: every player against every other."""

import time

lazy from rich.table import Table

from game.settings import build
from learning.automata.settings import TournamentSettings
from ui.cli.duel import checked_game, heading, spread
from ui.cli.options import Config, Json, Threads, flags_for, given
from ui.cli.output import console, print_json, progress
lazy from learning.automata.duel import Duel
lazy from learning.studies import tournament as study
lazy from learning.studies.intervals import Interval

Flags = flags_for(TournamentSettings)


def tournament(
    *,
    flags: Flags = None,  # type: ignore[valid-type]
    config: Config = None,
    threads: Threads = None,
    json: Json = False,
) -> None:
    """Let every matrix player meet every other, on both sides, in each scenario."""
    settings = build(TournamentSettings, given(TournamentSettings, flags, config))
    game = checked_game(settings)
    for pairing in {duel.row: duel for duel in study.pairings(settings)}.values():
        Duel(pairing, game)  # compiles
    with progress("Playing") as report:
        start = time.perf_counter()
        standings = study.tournament(settings, game, threads, report)
        seconds = time.perf_counter() - start
    if json:
        ranking = [
            {
                "player": player,
                **_figures(overall),
                "scenarios": {name: _figures(value) for name, value in scenarios.items()},
            }
            for player, overall, scenarios in standings
        ]
        warnings = game.degeneracies(settings.threshold)
        print_json(
            {"game": game.name, "ranking": ranking, "seconds": seconds, "warnings": warnings}
        )
        return
    table = Table("player", "overall", *settings.scenarios, box=None, pad_edge=False)
    for column in table.columns[1:]:
        column.justify = "right"
    for place, (player, overall, scenarios) in enumerate(standings, 1):
        table.add_row(f"{place} {player}", *map(spread, [overall, *scenarios.values()]))
    out = console()
    out.width = 200  # a narrow terminal folds a long line; it must not cut a figure short
    out.print(f"{heading(settings, game)}, {settings.runs} runs of each pair each way round")
    out.print(table)
    out.print(f"Mean final payoff against the others, with 95% intervals. {seconds:.3g} s.")


def _figures(value: Interval) -> dict[str, float]:
    return {"mean": float(value.mean), "low": float(value.low), "high": float(value.high)}
