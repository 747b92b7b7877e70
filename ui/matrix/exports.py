"""What can be taken away from a match. None of it needs a window."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame

from game.matrix.games import SIDES, Game
from learning.automata.match import Match
from learning.automata.settings import DuelSettings
from ui import theme
from ui.charts.chart import chart_export
from ui.charts.duel import FIRST_SPAN, Choices, ChoicesChart, Totals, TotalsChart
from ui.charts.heat_map import HeatMapChart, Payoffs
from ui.export import Export, settings_export, write_gif
from ui.matrix.view import MatchView
from ui.shell.canvas import Canvas

CLIP_SIZE = (1024, 540)
CLIP_FRAMES = 80
CLIP_MILLISECONDS = 100


def match_exports(match: Match) -> list[Export]:
    """The charts as they stand, the settings that replay them, and a clip from the start."""
    settings, game = match.settings, match.game
    histories = [
        replace(
            chart_export(ChoicesChart, Choices.of(match, side), f"{name}-strategies"),
            label=f"Strategies of the {name} player",
        )
        for side, name in enumerate(SIDES)
    ]
    rounds = max(match.played, min(settings.rounds, FIRST_SPAN))
    return [
        chart_export(TotalsChart, Totals.of(match), "payoff"),
        *histories,
        chart_export(HeatMapChart, Payoffs.of(game, match.first.board), "matrix"),
        settings_export(settings, "duel-settings"),
        Export("Clip of the duel", "duel", (".gif",), partial(_write_clip, settings, game, rounds)),
    ]


def _write_clip(settings: DuelSettings, game: Game, rounds: int, path: Path) -> None:
    write_gif(path, clip(Match(settings, game), rounds, CLIP_FRAMES), CLIP_MILLISECONDS)


def clip(match: Match, rounds: int, frames: int) -> Iterator[pygame.Surface]:
    """Play a match up to `rounds`, drawing it `frames` times on one surface."""
    canvas, view = Canvas(pygame.Surface(CLIP_SIZE)), MatchView()
    for frame in range(1, frames + 1):
        match.advance(rounds * frame // frames - match.played)
        canvas.surface.fill(theme.BACKGROUND)
        view.draw(canvas, canvas.area.inflate(-20, -16), match, still=True)
        yield canvas.surface
