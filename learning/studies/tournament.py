"""A round robin: every player meets every other, on both sides, in each scenario."""

from itertools import permutations, product
from typing import NamedTuple

import msgspec
import numpy as np

from game.chance import derive
from game.matrix.games import Game
from learning.automata.registry import PLAYERS
from learning.automata.settings import DuelSettings, TournamentSettings
from learning.studies.duels import Report, final_payoffs
from learning.studies.intervals import Interval, interval


class Standing(NamedTuple):
    """A player's final payoff, averaged over its opponents. The intervals are across runs."""

    player: str
    overall: Interval
    scenarios: dict[str, Interval]


def pairings(settings: TournamentSettings) -> list[DuelSettings]:
    """Each has its own seed, which does not depend on who else takes part."""
    shared = msgspec.structs.asdict(settings)
    players, scenarios, seed = shared.pop("players"), shared.pop("scenarios"), shared.pop("seed")
    return [
        DuelSettings(
            **shared,
            row=row,
            column=column,
            scenario=scenario,
            seed=derive(seed, scenario, row, column),
        )
        for scenario, (row, column) in product(scenarios, permutations(players or PLAYERS, 2))
    ]


def tournament(
    settings: TournamentSettings,
    game: Game,
    threads: int | None = None,
    report: Report | None = None,
) -> list[Standing]:
    """The standings, best first."""
    players, duels = list(settings.players or PLAYERS), pairings(settings)
    scores = np.zeros((len(players), len(settings.scenarios), settings.runs))
    for duel, totals in zip(duels, final_payoffs(duels, game, threads, report), strict=True):
        scenario = settings.scenarios.index(duel.scenario)
        scores[players.index(duel.row), scenario] += totals[:, 0]
        scores[players.index(duel.column), scenario] += totals[:, 1]
    scores /= 2 * (len(players) - 1)
    standings = [
        Standing(
            player,
            interval(score.mean(axis=0)),
            dict(zip(settings.scenarios, map(interval, score), strict=True)),
        )
        for player, score in zip(players, scores, strict=True)
    ]
    return sorted(standings, key=lambda standing: -float(standing.overall.mean))
