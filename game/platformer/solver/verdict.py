"""The solver's answer for one stage."""

from dataclasses import dataclass

from game.platformer.solver.bound import may_be_clearable
from game.platformer.solver.search import Grain, Route, search
from game.platformer.stage import Stage
from game.platformer.world import pack

GRAINS = (
    Grain(3, 8.0, 50_000),
    Grain(2, 4.0, 150_000),
    Grain(3, 8.0, 200_000, pull=0.0),
    Grain(1, 2.0, 400_000),
)


@dataclass(frozen=True)
class Verdict:
    clearable: bool | None  # None where the search ran out
    route: Route  # to the goal, or else as far as the search got

    def __str__(self) -> str:
        if self.clearable:
            return "Can be cleared"
        answer = "No way found" if self.clearable is None else "Cannot be cleared"
        return f"{answer}: got as far as column {self.route.column + 1}"


def solve(stage: Stage) -> Verdict:
    """Search ever more finely. Only the bound can say no, since a search skips similar states."""
    world = pack([stage])
    routes = [search(world, GRAINS[0])]
    if not routes[0].cleared and not may_be_clearable(stage):
        return Verdict(False, routes[0])
    for grain in GRAINS[1:]:
        if not routes[-1].cleared:
            routes.append(search(world, grain))
    best = max(routes, key=lambda route: (route.cleared, route.x))
    return Verdict(best.cleared or None, best)
