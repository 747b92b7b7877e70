"""Which game is played, and the scenarios in which it moves."""

from typing import Annotated, NamedTuple

from game.matrix.classics import CLASSICS
from game.settings import Settings, about

FORMULAS = ("bid", "margin")
GAMES = (*FORMULAS, *CLASSICS)
MAX_STRATEGIES = 2**20
MAX_PAYOFF = 1e12


class Scenario(NamedTuple):
    """How the payoffs change during a duel."""

    period: int = 0  # rounds between shifts along the diagonal; 0 for never
    shift: int = 0  # strategies moved each time; 0 for half of them
    reactive: bool = False  # whether a strategy wears with use

    def __str__(self) -> str:
        distance = f"{self.shift:,}" if self.shift else "n/2"
        shifts = [f"shifting by {distance} every {self.period:,} rounds"] if self.period else []
        return " and ".join(shifts + ["wearing with use"] * self.reactive) or "fixed"


SCENARIOS = {
    "fixed": Scenario(),
    "I": Scenario(period=10, shift=1),
    "II-1": Scenario(period=10),
    "II-2": Scenario(period=100),
    "II-3": Scenario(period=1000),
    "reactive": Scenario(reactive=True),
}
PAPER_SCENARIOS = ("fixed", "I", "II-1", "II-2", "II-3")


class GameSettings(Settings, frozen=True, kw_only=True):
    game: Annotated[
        str,
        about("Game", f"A CSV file of payoffs, or one of {', '.join(GAMES)}.", main=True),
    ] = "bid"
    column_game: Annotated[
        str,
        about(
            "Column's CSV",
            "A second CSV file, laid out like the first, with the column player's payoffs. "
            "Without it a file's game is zero-sum.",
        ),
    ] = ""
    strategies: Annotated[
        int,
        about("Strategies", "Strategies a player in bid and margin.", 2, MAX_STRATEGIES, main=True),
    ] = 1024
    threshold: Annotated[
        float,
        about("Threshold", "A payoff above this is a success.", -MAX_PAYOFF, MAX_PAYOFF, main=True),
    ] = 0.0
    wear: Annotated[
        float,
        about(
            "Wear",
            "In the reactive scenario, a strategy loses this × the game's largest payoff × its "
            "share of the recent rounds beyond an even one.",
            0,
            100,
        ),
    ] = 2.0
    wear_rounds: Annotated[
        int, about("Wear rounds", "How many rounds count as recent for wear.", 1, 100_000)
    ] = 100
