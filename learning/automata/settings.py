"""The settings of the players, of a duel and of a tournament."""

from typing import TYPE_CHECKING, Annotated, Literal

from game.errors import InputError, unknown
from game.matrix.settings import MAX_STRATEGIES, PAPER_SCENARIOS, SCENARIOS, GameSettings, Scenario
from game.settings import Seed, about
from learning.automata.registry import PLAYERS

MAX_POPULATION = 256
MAX_ROUNDS = 10**10
MAX_RUNS = 100_000
MAX_EXTRA_SHIFTS = 10_000
USUAL_PERIOD = 100

if TYPE_CHECKING:
    PlayerName = str
    ScenarioName = str
else:
    PlayerName, ScenarioName = Literal[*PLAYERS], Literal[*SCENARIOS]


class MatchSettings(GameSettings, frozen=True, kw_only=True):
    """What duels and tournaments share."""

    rounds: Annotated[int, about("Rounds", "Rounds in a run.", 1, MAX_ROUNDS, main=True)] = 10_000
    seed: Seed = 0

    stga_population: Annotated[
        int, about("StGA members", "Members of stga and stga-gray.", 2, MAX_POPULATION)
    ] = 20
    stga_reward: Annotated[
        float, about("StGA a", "How far a success draws StGA to the member played.", 0, 1)
    ] = 0.18
    stga_penalty: Annotated[
        float, about("StGA b", "How far a failure spreads StGA over its other members.", 0, 1)
    ] = 0.12
    stga_crossover: Annotated[
        float, about("StGA crossover", "StGA's chance of a crossover after a failure.", 0, 1)
    ] = 0.2
    stga_mutation: Annotated[
        float, about("StGA mutation", "StGA's chance of a mutation after a failure.", 0, 1)
    ] = 0.2

    sla_reward: Annotated[
        float, about("SLA a", "How far a success draws SLA to the strategy played.", 0.01, 1)
    ] = 0.15
    sla_penalty: Annotated[
        float, about("SLA b", "How far a failure spreads SLA over the other strategies.", 0.01, 1)
    ] = 0.08

    tuned_population: Annotated[
        int, about("Tuned members", "Members of stga-tuned.", 2, MAX_POPULATION)
    ] = 40
    tuned_reward: Annotated[float, about("Tuned a", "The a of stga-tuned.", 0, 1)] = 0.8
    tuned_penalty: Annotated[float, about("Tuned b", "The b of stga-tuned.", 0, 1)] = 0.37
    tuned_crossover: Annotated[
        float, about("Tuned crossover", "The chance of a crossover in stga-tuned.", 0, 1)
    ] = 0.93
    tuned_mutation: Annotated[
        float, about("Tuned mutation", "The chance of a mutation in stga-tuned.", 0, 1)
    ] = 0.6
    tuned_inherit: Annotated[
        float,
        about("Tuned inheritance", "A child's share of its parent's probability.", 0.01, 1),
    ] = 0.65

    ucb_discount: Annotated[
        float, about("UCB discount", "How much of its counts ucb keeps each round.", 0.1, 1)
    ] = 0.99
    ucb_bonus: Annotated[
        float, about("UCB bonus", "How much ucb favours strategies it has not tried.", 0, 10)
    ] = 0.6
    thompson_discount: Annotated[
        float, about("Thompson discount", "How much of its counts thompson keeps a round.", 0.1, 1)
    ] = 0.9
    q_rate: Annotated[float, about("Q rate α", "The learning rate of q.", 0, 1)] = 0.1
    q_exploration: Annotated[
        float, about("Q exploration", "How often q plays at random.", 0, 1)
    ] = 0.01


class DuelSettings(MatchSettings, frozen=True, kw_only=True):
    row: Annotated[PlayerName, about("Row player", "Who picks the row.", main=True)] = "stga"
    column: Annotated[PlayerName, about("Column player", "Who picks the column.", main=True)] = (
        "sla"
    )
    scenario: Annotated[
        ScenarioName,
        about(
            "Scenario",
            "How the matrix moves: I by one strategy every 10 rounds; II-1, II-2 and II-3 by half "
            "of them every 10, 100 and 1,000; in reactive a strategy wears with use.",
            main=True,
        ),
    ] = "fixed"
    runs: Annotated[
        int, about("Runs", "Runs, each with random numbers of its own.", 1, MAX_RUNS, main=True)
    ] = 10
    shift: Annotated[
        int,
        about(
            "Shift",
            "Strategies that the matrix moves at a time. 0 is the scenario's, or else half.",
            -MAX_STRATEGIES,
            MAX_STRATEGIES,
        ),
    ] = 0
    period: Annotated[
        int,
        about(
            "Period",
            f"Rounds between shifts. 0 is the scenario's, or {USUAL_PERIOD} if a shift is set.",
            0,
            MAX_ROUNDS,
        ),
    ] = 0
    extra_shifts: Annotated[
        tuple[str, ...],
        about("Extra shifts", "Rounds after which the matrix also moves by half its strategies."),
    ] = ()

    def __post_init__(self) -> None:
        if len(self.extra_shifts) > MAX_EXTRA_SHIFTS:
            raise InputError(f"The limit is {MAX_EXTRA_SHIFTS:,} extra shifts.")
        for text in self.extra_shifts:
            if not (text.isdecimal() and len(text) < 12):
                raise InputError(f"extra_shifts must be numbers of rounds, not {text!r:.60}.")

    @property
    def motion(self) -> Scenario:
        """The scenario, with any shift and period of the user's over it."""
        named = SCENARIOS[self.scenario]
        period = self.period or named.period or (USUAL_PERIOD if self.shift else 0)
        return Scenario(period, self.shift or named.shift, named.reactive)

    @property
    def motion_in_words(self) -> str:
        count = len(self.extra_shifts)
        extra = f", with {count:,} extra shift{'s' * (count > 1)} of n/2" if count else ""
        return f"{self.motion}{extra}"


class TournamentSettings(MatchSettings, frozen=True, kw_only=True):
    players: Annotated[
        tuple[str, ...], about("Players", "Who takes part; by default, all.", main=True)
    ] = ()
    scenarios: Annotated[
        tuple[str, ...], about("Scenarios", f"Any of {', '.join(SCENARIOS)}.", main=True)
    ] = PAPER_SCENARIOS
    runs: Annotated[
        int,
        about("Runs", "Runs of each pair, each way round, in each scenario.", 2, 1000, main=True),
    ] = 10

    def __post_init__(self) -> None:
        lists = ("player", self.players, PLAYERS), ("scenario", self.scenarios, SCENARIOS)
        for what, names, known in lists:
            for name in names:
                if name not in known:
                    raise unknown(what, name, known)
                if names.count(name) > 1:
                    raise InputError(f"The {what} {name} is given twice.")
        if len(self.players) == 1 or not self.scenarios:
            raise InputError("A tournament needs at least two players and a scenario.")
