"""The first runs of a duel, played side by side so that they can be watched and charted."""

from typing import Self

from game.matrix.board import best_regions
from game.matrix.games import Game, load_game
from game.settings import changed
from learning.automata.duel import Duel
from learning.automata.settings import MAX_ROUNDS, DuelSettings

SHOWN_RUNS = 10
BANDS = 256  # of strategies, in pictures of the matrix and of its best regions


class Match:
    """`settings` always replay what has happened, shifts made by hand included."""

    def __init__(self, settings: DuelSettings, game: Game | None = None) -> None:
        self.settings, self.game = settings, game or load_game(settings)
        self.duels = [Duel(settings, self.game, run) for run in range(SHOWN_RUNS)[: settings.runs]]
        self.first = self.duels[0]
        self.names = settings.row, settings.column
        self.best = best_regions(self.game, BANDS)
        self.faults = self.game.degeneracies(settings.threshold)

    @property
    def played(self) -> int:
        return self.first.played

    @property
    def finished(self) -> bool:
        return self.played >= self.settings.rounds

    def advance(self, rounds: int) -> None:
        rounds = min(rounds, self.settings.rounds - self.played)
        for duel in self.duels:
            duel.advance(rounds)

    def finish(self) -> Self:
        self.advance(self.settings.rounds)
        return self

    def shift(self) -> None:
        """Move the matrix by half its strategies now, in every run."""
        shifts = (*self.settings.extra_shifts, str(self.played))
        self.settings = changed(self.settings, extra_shifts=shifts)
        for duel in self.duels:
            duel.shift()

    def lengthen(self) -> None:
        """Allow ten times the rounds."""
        self.settings = changed(self.settings, rounds=min(10 * self.settings.rounds, MAX_ROUNDS))
