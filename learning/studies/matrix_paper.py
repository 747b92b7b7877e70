"""The experiments of Tomikawa et al. (1995): StGA against SLA in five scenarios."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from game.matrix.games import load_game
from game.matrix.settings import PAPER_SCENARIOS
from game.settings import changed
from learning.automata.duel import Duel
from learning.automata.match import Match
from learning.automata.settings import DuelSettings
from learning.studies.claims import Claim
from learning.studies.duels import Report, final_payoffs
from learning.studies.intervals import interval

CAVEAT = (
    "The payoff matrix is a reconstruction, chosen to fit the paper's results, so agreement is "
    "calibration and not independent replication."
)
FINDINGS = {
    "fixed": "StGA gathers near n/2 and ends ahead in 9 runs of 10; SLA scatters.",
    "I": "StGA follows the slowly moving best region; SLA shows almost no pattern.",
    "II-1": "the matrix jumps before either can learn, so both do like random players.",
    "II-2": "StGA cannot search fast enough, and SLA ends slightly ahead.",
    "II-3": "StGA loses for a while after each jump, recovers, and mostly ends ahead.",
}


@dataclass(frozen=True)
class MatrixResults:
    matches: dict[str, Match]  # by scenario: the ten finished runs that the figures show
    finals: dict[str, NDArray[np.float64]]  # by scenario: StGA's final payoff in every run
    claims: list[Claim]


def reproduce_matrix(
    seed: int = 0, runs: int = 500, threads: int | None = None, report: Report | None = None
) -> MatrixResults:
    """Figures show the first ten runs, as the paper's do. Claims about payoffs rest on `runs`."""
    paper = DuelSettings(seed=seed, runs=runs)
    game = load_game(paper)
    setups = [changed(paper, scenario=scenario) for scenario in PAPER_SCENARIOS]
    at_random = changed(paper, scenario="II-1", row="uniform", column="uniform")
    *totals, by_chance = final_payoffs([*setups, at_random], game, threads, report)[:, :, 0]
    finals = dict(zip(PAPER_SCENARIOS, totals, strict=True))
    matches = {setup.scenario: Match(setup, game).finish() for setup in setups}
    claims = strategy_claims(matches["fixed"].duels, matches["I"].duels)
    claims += payoff_claims(finals, by_chance)
    claims.sort(key=lambda claim: int(claim.source.split()[1]))
    return MatrixResults(matches, finals, claims)


def payoff_claims(
    finals: dict[str, NDArray[np.float64]], by_chance: NDArray[np.float64]
) -> list[Claim]:
    """`by_chance` are the final payoffs of one random player against another, in II-1."""
    ahead = {scenario: float((totals > 0).mean()) for scenario, totals in finals.items()}
    fast, medium, chance = interval(finals["II-1"]), interval(finals["II-2"]), interval(by_chance)
    within_500 = float((np.abs(finals["II-2"]) <= 500).mean())

    def outcome(scenario: str) -> str:
        mean, margin = interval(finals[scenario])
        return (
            f"StGA ahead in {ahead[scenario]:.0%} of {len(finals[scenario])} runs, "
            f"mean {mean:+,.0f} ±{margin:.0f}"
        )

    return [
        Claim(
            "Figure 3",
            "With a fixed matrix, StGA ends ahead in 9 runs of 10.",
            outcome("fixed"),
            "ahead in at least 75% of runs",
            ahead["fixed"] >= 0.75,
        ),
        Claim(
            "Figure 9",
            "In II-1 the result is like that of two random players.",
            f"{outcome('II-1')}; random players {chance.mean:+.0f} ±{chance.margin:.0f}",
            "the two means' intervals overlap",
            bool(abs(fast.mean - chance.mean) <= fast.margin + chance.margin),
        ),
        Claim(
            "Figure 10",
            "In II-2 SLA is ahead overall.",
            outcome("II-2"),
            "the interval of StGA's mean is below zero",
            bool(medium.high < 0),
        ),
        Claim(
            "Figure 10",
            "SLA's lead in II-2 is slight: about 500 at most.",
            f"{within_500:.0%} of runs end within ±500",
            "at least 90% of runs do",
            within_500 >= 0.9,
        ),
        Claim(
            "Figure 11",
            "In II-3 StGA mostly ends ahead.",
            outcome("II-3"),
            "ahead in at least 70% of runs",
            ahead["II-3"] >= 0.7,
        ),
    ]


def strategy_claims(fixed: list[Duel], drifting: list[Duel]) -> list[Claim]:
    """What the paper reads from its strategy histories, measured over the runs shown."""
    (stga, sla), (stga_moving, sla_moving) = near_best(fixed), near_best(drifting)
    share = "of its choices within n/8 of the best strategy (25% by chance)"
    length, gain = max(map(longest_stay, fixed))
    return [
        Claim(
            "Figure 4",
            "StGA mostly picks strategies near n/2.",
            f"{stga:.0%} {share}",
            "more than half",
            stga > 0.5,
        ),
        Claim(
            "Figure 5",
            "SLA's choices scatter over all strategies.",
            f"{sla:.0%} {share}",
            "less than half",
            sla < 0.5,
        ),
        Claim(
            "Figure 5",
            "SLA wins while it stays on one strategy, there for some 2,000 rounds.",
            f"in {len(fixed)} runs its longest stay is {length:,} rounds, and gains {gain:+,.0f}",
            "a gain, over at least 1,000 rounds",
            length >= 1000 and gain > 0,
        ),
        Claim(
            "Figure 7",
            "StGA follows a matrix that moves one strategy every 10 rounds.",
            f"{stga_moving:.0%} {share}",
            "more than half",
            stga_moving > 0.5,
        ),
        Claim(
            "Figure 8",
            "SLA shows almost no pattern there.",
            f"{sla_moving:.0%} {share}",
            "less than half",
            sla_moving < 0.5,
        ),
    ]


def near_best(duels: list[Duel]) -> list[float]:
    """For each side, the share of choices within n/8 of where strategy n/2 had moved to."""
    n = duels[0].game.shape[0]
    rounds = np.concatenate([duel.history for duel in duels])
    home = (rounds["strategies"] - rounds["offset"]) % n
    return [float(share) for share in (np.abs(home - n / 2) <= n / 8).mean(axis=0)]


def longest_stay(duel: Duel, block: int = 100) -> tuple[int, float]:
    """The most rounds for which the column player kept one favourite, and its payoff meanwhile.

    Its favourite is the strategy that it played most in a block of rounds.
    """
    blocks = duel.history.reshape(-1, block)
    stays = groupby(blocks, lambda rounds: np.bincount(rounds["strategies"][:, 1]).argmax())
    longest = max((np.concatenate(list(stay)) for _, stay in stays), key=len)
    return len(longest), float(longest["payoffs"][:, 1].sum())
