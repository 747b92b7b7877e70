"""What a platformer run can be exported as. No window is needed."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import pygame

from game.platformer.physics import FRAME_RATE
from learning.modular.run import State
from ui import theme
from ui.charts.chart import chart_export
from ui.charts.evolution import ClearRate, ModuleCount, SensorUse
from ui.evolve.mask_view import MaskGrid
from ui.evolve.race import Lineup, Race
from ui.evolve.stage_view import draw_race
from ui.export import Export, settings_export, write_gif
from ui.shell import widgets
from ui.shell.canvas import Canvas

CLIP_SIZE = (800, 330)
CLIP_FRAME = 50  # milliseconds


def run_exports(state: State, lineup: Lineup | None = None, stage: int = 0) -> list[Export]:
    """The charts, the settings, and a clip of `lineup` or else of the latest generation."""
    kinds = {"clear-rate": ClearRate, "sensor-use": SensorUse}
    if state.settings.evolve_modules:
        kinds["modules"] = ModuleCount
    charts = [chart_export(kind, state, name) for name, kind in kinds.items() if state.history]
    clip = partial(write_clip, lineups=[lineup or Lineup.whole(state)], stage=stage)
    return [
        *charts,
        settings_export(state.settings, "settings"),
        Export("A clip of the race", "race", (".gif",), clip),
    ]


def write_clip(
    path: Path, lineups: Sequence[Lineup], stage: int = 0, seconds: float = 12, speed: float = 1
) -> None:
    """A GIF of each lineup in turn on the run's race stage number `stage`, `seconds` at most."""

    def frames() -> Iterator[pygame.Surface]:
        canvas = Canvas(pygame.Surface(CLIP_SIZE))
        left, right = widgets.columns(canvas.area.inflate(-12, -12), 1, 330, gap=6)
        for lineup in lineups:
            race = Race(lineup, stage)
            for _ in range(round(1000 * seconds / CLIP_FRAME)):
                canvas.surface.fill(theme.BACKGROUND)
                draw_race(canvas, left, race)
                sensors, genes = race.settings.senses.sensors, race.attempt.team.genes
                MaskGrid(canvas, widgets.panel(canvas, right), sensors, genes, race.decision)
                yield canvas.surface
                race.advance(speed * FRAME_RATE * CLIP_FRAME / 1000)
                if race.over:
                    break

    write_gif(path, frames(), CLIP_FRAME)
