"""Judging a team greedily, on stages that it has never seen or on stage files."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from game.platformer.generator import generate_world
from game.platformer.stage import Stage
from game.platformer.world import pack
from learning.modular.arena import batches
from learning.modular.settings import RunSettings
from learning.modular.team import Team
from learning.modular.trials import Score, play


def on_unseen(
    settings: RunSettings,
    team: Team,
    count: int = 1000,
    seed: int = 0,
    threads: int = 1,
    report: Callable[[Score], object] = lambda so_far: None,
) -> Score:
    """On generated stages that no run trains on or chooses by. One seed gives one set of them."""

    def judge(batch: tuple[int, int]) -> Score:
        number, size = batch
        return play(settings, team, generate_world(settings, size, seed, "unseen", number))

    total = Score()
    with ThreadPoolExecutor(threads) as pool:
        for score in pool.map(judge, batches(count, settings.length), buffersize=2 * threads):
            total += score
            report(total)
    return total


def on_stages(settings: RunSettings, team: Team, stages: Sequence[Stage]) -> list[Score]:
    """On each stage, once."""
    return [play(settings, team, pack([stage])) for stage in stages]
