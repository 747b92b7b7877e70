"""One generation's training: every team has its lesson, and modules of a kind pool theirs."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future

from game.errors import InputError
from learning.modular.settings import RunSettings
from learning.modular.store import TOO_MANY_STATES
from learning.modular.tables import LARGEST_VALUE, ROW_BYTES, Table, consolidate
from learning.modular.team import Module, Team
from learning.modular.trials import Lesson

MOST_LESSON_BYTES = 2**30  # of the states that all teams meet in one generation

type Seat = tuple[int, int]  # a team's index and a module's slot in it


def teach(
    settings: RunSettings,
    pupils: Sequence[Team],
    lesson_of: Callable[[int], Lesson],
    pool: Executor,
    threads: int,
) -> tuple[list[Lesson], tuple[Team, ...]]:
    """Each team's lesson, and the teams with what they learned.

    Pooling holds the GIL and training does not, so each class pools while later teams train.
    """
    lessons: list[Lesson] = []
    tables: dict[Seat, Future[Table]] = {}
    classes, size = _classes(settings, pupils), 0
    for index, lesson in enumerate(pool.map(lesson_of, range(len(pupils)), buffersize=2 * threads)):
        lessons.append(lesson)
        size += ROW_BYTES * sum(map(len, lesson.tables))
        if size > MOST_LESSON_BYTES:  # give up while there is still memory to save the run
            raise InputError(TOO_MANY_STATES)
        for slot, module in enumerate(pupils[index].modules):
            if seats := classes.get((index, slot)):
                learned = [lessons[team].tables[place] for team, place in seats]
                tables |= dict.fromkeys(seats, pool.submit(_pooled, module.table, learned))
    return lessons, tuple(
        Team(
            tuple(
                Module(gene, tables[index, slot].result()) for slot, gene in enumerate(team.genes)
            ),
            team.tie_seed,
        )
        for index, team in enumerate(pupils)
    )


def _classes(settings: RunSettings, pupils: Sequence[Team]) -> dict[Seat, list[Seat]]:
    """The modules that share a table, by the last of them. Without consolidating, each is alone."""
    classes: dict[object, list[Seat]] = defaultdict(list)
    for index, team in enumerate(pupils):
        for slot, gene in enumerate(team.genes):
            classes[gene.kind if settings.consolidate else (index, slot)].append((index, slot))
    return {seats[-1]: seats for seats in classes.values()}


def _pooled(start: Table, learned: Sequence[Table]) -> Table:
    table = consolidate(start, learned)
    if not abs(table.q).max(initial=0) < LARGEST_VALUE:
        raise InputError("The Q-values have grown without bound. Lower alpha or traces.")
    return table
