"""Small textbook games, with payoffs placed around zero so that success means something."""

from typing import NamedTuple


class Classic(NamedTuple):
    """A game that looks the same from both sides, unless the column's payoffs are given."""

    strategies: tuple[str, ...]
    row: list[list[int]]
    column: list[list[int]] | None = None


CLASSICS = {
    "rock-paper-scissors": Classic(
        ("rock", "paper", "scissors"), [[0, -1, 1], [1, 0, -1], [-1, 1, 0]]
    ),
    "prisoners-dilemma": Classic(("cooperate", "defect"), [[1, -2], [2, -1]]),
    "matching-pennies": Classic(("heads", "tails"), [[1, -1], [-1, 1]], [[-1, 1], [1, -1]]),
    "stag-hunt": Classic(("stag", "hare"), [[3, -1], [1, 1]]),
    "chicken": Classic(("swerve", "dare"), [[1, -1], [2, -4]]),
}
