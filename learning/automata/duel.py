"""One run of two players at a game, which can be stepped or played straight through."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.chance import stream
from game.compiled import kernel
from game.matrix.board import Board, end_round, new_board, payoffs, shift_by_half
from game.matrix.games import SIDES, Game
from learning.automata.player import Seat, call_choose, call_learn, seat
from learning.automata.registry import PLAYERS
from learning.automata.settings import DuelSettings

HISTORY = 2**14  # rounds kept; a longer run keeps every second one, then every fourth...
ROUND = np.dtype(
    [
        ("number", np.int64),  # the first round is 1
        ("strategies", np.int64, 2),
        ("payoffs", np.float64, 2),
        ("totals", np.float64, 2),
        ("offset", np.int64, 2),  # how far the matrix had shifted
    ]
)
type Rounds = NDArray[np.void]


class Log(NamedTuple):
    latest: Rounds  # one element
    history: Rounds  # every stride-th round, as far as there is room
    stride: int


class Duel:
    """Run number `run` of the settings. Its result does not depend on how it is stepped."""

    def __init__(self, settings: DuelSettings, game: Game, run: int = 0, kept: int = HISTORY):
        self.settings, self.game = settings, game
        self.board = new_board(game, settings.motion, settings)
        streams = [stream(settings.seed, "duel", run, side) for side in SIDES]
        self.players = [
            PLAYERS[name](count, settings, rng)
            for name, count, rng in zip(
                (settings.row, settings.column), game.shape, streams, strict=True
            )
        ]
        self._seats = list(map(seat, self.players, streams, strict=True))
        self._log = Log(np.zeros(1, ROUND), np.empty(kept, ROUND), stride=1)
        self._shifts_due = sorted(map(int, settings.extra_shifts))
        self._play(0)  # compiles now, so that no later step has to
        self._shift_if_due()

    @property
    def played(self) -> int:
        return int(self.board.played[0])

    @property
    def latest(self) -> np.void:
        """The latest round, as a ROUND."""
        return self._log.latest[0].copy()  # type: ignore[no-any-return]

    @property
    def totals(self) -> list[float]:
        return self._log.latest["totals"][0].tolist()  # type: ignore[no-any-return]

    @property
    def history(self) -> Rounds:
        """Evenly spaced rounds from the start until now: a view, good until the next step."""
        return self._log.history[: self.played // self._log.stride]

    def advance(self, rounds: int) -> None:
        end = self.played + rounds
        while self.played < end:
            _, history, stride = self._log
            if len(self.history) == len(history) > 0:
                history[: len(history) // 2] = history[1::2]
                self._log = self._log._replace(stride=2 * stride)
            full = len(history) * self._log.stride or end
            self._play(min(end, full, *self._shifts_due[:1]) - self.played)
            self._shift_if_due()

    def shift(self) -> None:
        """Move the matrix by half now, as an entry in the setting `extra_shifts` would."""
        self._shifts_due.insert(0, self.played)
        self._shift_if_due()

    def _shift_if_due(self) -> None:
        while self._shifts_due[:1] == [self.played]:
            self._shifts_due.pop(0)
            shift_by_half(self.board)

    def _play(self, rounds: int) -> None:
        row, column = self._seats
        play(self.board, row, column, float(self.settings.threshold), rounds, self._log)


@kernel
def play(board: Board, row: Seat, column: Seat, threshold: float, rounds: int, log: Log) -> None:
    """Both choose at once, and each learns only whether its payoff was above the threshold."""
    latest = log.latest[0]
    kept = board.played[0] // log.stride
    for _ in range(rounds):
        i = call_choose(row.choose, (row.state, row.rng))
        j = call_choose(column.choose, (column.state, column.rng))
        if not (0 <= i < board.shape[0] and 0 <= j < board.shape[1]):
            raise IndexError("A player chose a strategy that the game does not have.")
        paid = payoffs(board, i, j)
        call_learn(row.learn, (row.state, i, paid[0] > threshold, row.rng))
        call_learn(column.learn, (column.state, j, paid[1] > threshold, column.rng))

        latest.number += 1
        for side, strategy in enumerate((i, j)):
            latest.strategies[side] = strategy
            latest.payoffs[side] = paid[side]
            latest.totals[side] += paid[side]
            latest.offset[side] = board.offset[side]
        if latest.number == (kept + 1) * log.stride and kept < len(log.history):
            log.history[kept] = latest
            kept += 1
        end_round(board, i, j)
