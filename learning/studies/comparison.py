"""Running platformer set-ups over seeds, on equal budgets of frames."""

from collections.abc import Generator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import batched
from pathlib import Path

from game.errors import InputError
from game.platformer.shape import Shape
from game.platformer.stage import Stage
from game.platformer.stage_file import read_stages
from game.platformer.world import World, pack
from game.settings import changed, declared
from learning.modular.agent import FRAMES_PER_DECISION
from learning.modular.evaluation import on_unseen
from learning.modular.history import named_masks
from learning.modular.run import advance, start
from learning.modular.settings import MAX_GENERATIONS, RunSettings
from learning.modular.team import Team
from learning.modular.trials import Score, play
from learning.studies.outcomes import Outcome, Point, Record
from learning.studies.setups import ComparisonSettings, read_setup

AT_ONCE = 6  # runs held in memory, unless there are more set-ups or threads than that


@dataclass(frozen=True, eq=False)
class Comparison:
    """A comparison as far as it has got. It never changes, so any thread may show it."""

    settings: ComparisonSettings
    outcomes: tuple[Outcome, ...]
    files: dict[tuple[str, ...], list[Stage]]  # by the setting that names them

    @property
    def progress(self) -> float:
        return sum(each.progress for each in self.outcomes) / len(self.outcomes)

    @property
    def frames(self) -> int:
        """Trained so far, by all its runs."""
        return sum(record.points[-1].frames for each in self.outcomes for record in each.records)

    @property
    def finished(self) -> bool:
        return all(each.progress == 1 for each in self.outcomes)

    @property
    def method(self) -> str:
        """How the figures are measured, in a sentence."""
        s = self.settings
        stages = f"{s.unseen:,} unseen stages"
        if s.test_stage:
            stages = f"{len(self.files[s.test_stage]):,} test stage files"
        elif len({_shape(each.settings) for each in self.outcomes}) > 1:
            stages += " of each set-up's own shape"
        seeds = f"Seeds {s.seed}–{s.seed + s.seeds - 1}" if s.seeds > 1 else f"Seed {s.seed}"
        return f"{seeds}, {s.budget:,g} million frames a run, champions judged on {stages}."


def _shape(settings: RunSettings) -> tuple[object, ...]:
    return tuple(getattr(settings, name) for name in declared(Shape))


def plan(settings: ComparisonSettings) -> Comparison:
    """A comparison with nothing run yet. All that could be refused is refused here."""
    with _blaming("In common"):
        read_setup(settings.common)
    outcomes = []
    for name in settings.setups:
        with _blaming(f"In the set-up {name:.80}"):
            setup = _within(read_setup(settings.common, name), settings.budget)
        outcomes.append(Outcome(name, setup, settings.seeds))
    named = {settings.test_stage, *(each.settings.stage for each in outcomes)}
    files = {names: read_stages([*map(Path, names)]) if names else [] for names in named}
    return Comparison(settings, tuple(outcomes), files)


@contextmanager
def _blaming(place: str) -> Generator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from error


def _within(setup: RunSettings, budget: float) -> RunSettings:
    """The set-up with as many whole generations as `budget` million frames pay for."""
    cost = FRAMES_PER_DECISION * setup.population * setup.updates
    generations = round(budget * 10**6) // cost
    if not 1 <= generations <= MAX_GENERATIONS:
        raise InputError(
            f"a generation takes {cost / 10**6:g} million frames, so a budget of {budget:g} pays "
            f"for {generations:,}. It must pay for 1 to {MAX_GENERATIONS:,}."
        )
    return changed(setup, generations=generations)


def run(comparison: Comparison, threads: int = 1) -> Generator[Comparison]:
    """Yields as each set-up gains a generation. To pause, stop asking; to cancel, close it."""
    settings = comparison.settings
    test = pack(comparison.files[settings.test_stage]) if settings.test_stage else settings.unseen
    seeds = range(settings.seed, settings.seed + settings.seeds)
    abreast = max(1, max(AT_ONCE, 2 * threads) // len(comparison.outcomes))
    pool = ThreadPoolExecutor(threads)
    try:
        for wave in batched(seeds, abreast, strict=False):
            comparison = yield from _abreast(comparison, wave, test, pool)
    finally:
        pool.shutdown(cancel_futures=True)


def _abreast(
    comparison: Comparison, seeds: Sequence[int], test: World | int, pool: Executor
) -> Generator[Comparison, None, Comparison]:
    """Some seeds of all set-ups keep pace in frames, so that their curves grow together."""
    before, outcomes = comparison.outcomes, list(comparison.outcomes)
    groups = [
        [Runner(each.settings, seed, comparison.files[each.settings.stage], test) for seed in seeds]
        for each in before
    ]
    steps = max(each.settings.generations for each in before)
    for step in range(1, steps + 1):
        due = {
            index: [pool.submit(runner.step) for runner in group]
            for index, group in enumerate(groups)
            if group[0].progress < step / steps
        }
        for index, futures in due.items():
            with _blaming(f"In the set-up {before[index].name:.80}"):
                records = (*before[index].records, *(future.result() for future in futures))
            outcomes[index] = replace(before[index], records=records)
            comparison = replace(comparison, outcomes=tuple(outcomes))
            yield comparison
    return comparison


class Runner:
    """One seed of one set-up. `test` is a world to judge champions in, or a count of stages."""

    def __init__(
        self, setup: RunSettings, seed: int, stages: list[Stage], test: World | int
    ) -> None:
        self.state, self.test = start(changed(setup, seed=seed), stages), test
        self.points: tuple[Point, ...] = ()

    @property
    def progress(self) -> float:
        return self.state.generation / self.state.settings.generations

    def step(self) -> Record:
        """Train a generation. A new champion is judged, which has no effect on the run."""
        state = advance(self.state)
        settings, latest = state.settings, state.history[-1]
        team = latest.champion.team
        crowned = latest.champion.generation == latest.number
        unseen = self._judge(team) if crowned else self.points[-1].unseen
        self.points += (Point(state.frames, unseen, latest.training.clear_rate),)
        # Training reads only the teams and the history's length and last row. The rest can go.
        self.state = replace(state, pupils=(), history=(latest,) * state.generation, size=0)
        usage = latest.usage(len(settings.senses.sensors))
        return Record(settings.seed, self.points, team.cells, named_masks(team, settings), usage)

    def _judge(self, team: Team) -> Score:
        settings = self.state.settings
        if isinstance(self.test, int):
            return on_unseen(settings, team, self.test, settings.seed)
        return play(settings, team, self.test)
