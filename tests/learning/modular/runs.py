from functools import cache

from learning.modular.history import history_rows
from learning.modular.run import complete, start
from learning.modular.settings import settings_from

SMALL = {"population": 8, "updates": 1500, "validation": 40, "generations": 3}


@cache
def small_run(threads=1, **values):
    return complete(start(settings_from(SMALL | values)), threads)


def contents(table):
    return [table.states.tobytes(), table.q.tobytes(), table.visits.tobytes()]


def everything(state):
    """All that a run holds, in a form that compares by value."""
    teams = [*state.pupils, *state.teams, *(each.best for each in state.history)]
    tables = [[contents(module.table) for module in team.modules] for team in teams]
    genes = [each.genes for each in state.history]
    return state.settings, history_rows(state), genes, state.fitness, tables, state.size
