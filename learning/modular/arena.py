"""Where a run's stages come from. Training and validation stages have seeds of their own."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from game.platformer.generator import generate, generate_world
from game.platformer.stage import Stage
from game.platformer.world import World, pack
from learning.modular.settings import RunSettings

BATCH_COLUMNS = 30_000  # generated stages are made, and shared among threads, in batches this long
MOST_TRAINING_COLUMNS = 300_000


def batches(count: int, length: int) -> Iterator[tuple[int, int]]:
    """The number and size of each batch, for `count` stages of this length."""
    size = BATCH_COLUMNS // length
    for number, first in enumerate(range(0, count, size)):
        yield number, min(size, count - first)


class Arena:
    """Generated stages or, if there are any, `files`."""

    def __init__(self, settings: RunSettings, files: Sequence[Stage]) -> None:
        self.settings, self.files = settings, tuple(files)

    @cached_property
    def validation(self) -> list[World]:
        """What the champion is chosen on. With files, that is the files themselves."""
        if self.files:
            return [pack(self.files)]
        settings = self.settings
        return [
            generate_world(settings, size, settings.seed, "validation", number)
            for number, size in batches(settings.validation, settings.length)
        ]

    def training(self, generation: int) -> World:
        """A generation's stages. All teams meet them in the same order, to be compared fairly."""
        if self.files:
            return self.validation[0]
        settings = self.settings
        columns = min(2 * settings.updates, MOST_TRAINING_COLUMNS)  # a dash covers 2 a decision
        count = columns // settings.length + 1
        return generate_world(settings, count, settings.seed, "training", generation)

    def training_stage(self, generation: int, index: int) -> Stage:
        if self.files:
            return self.files[index]
        return generate(self.settings, self.settings.seed, "training", generation, index=index)

    def race_stage(self, number: int) -> Stage:
        """A fresh stage to show, or the files in turn."""
        if self.files:
            return self.files[number % len(self.files)]
        return generate(self.settings, self.settings.seed, "race", number)
