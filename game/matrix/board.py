"""A game in play: its matrix shifts along the diagonal, or wears where it is used."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.compiled import inline, kernel
from game.matrix.games import TABLE, Game, beats
from game.matrix.settings import GameSettings, Scenario

type Strategies = NDArray[np.int64]


class Board(NamedTuple):
    """Pairs and first axes are (row player, column player)."""

    rule: int
    shape: tuple[int, int]
    table: NDArray[np.float64]
    period: int
    step: tuple[int, int]
    toll: float  # what each recent use, beyond an even share, takes off a strategy's payoff
    played: NDArray[np.int64]  # one element: the rounds so far
    offset: Strategies  # how far the matrix has shifted
    recent: Strategies  # [side, round mod length]: the latest choices
    uses: NDArray[np.int32]  # [side, strategy]: how often it is among them


def new_board(game: Game, scenario: Scenario, settings: GameSettings) -> Board:
    rows, columns = game.shape
    toll = settings.wear * game.largest / settings.wear_rounds if scenario.reactive else 0.0
    return Board(
        game.rule,
        game.shape,
        game.table,
        scenario.period,
        ((scenario.shift or rows // 2) % rows, (scenario.shift or columns // 2) % columns),
        toll,
        played=np.zeros(1, np.int64),
        offset=np.zeros(2, np.int64),
        recent=np.zeros((2, settings.wear_rounds if toll else 0), np.int64),
        uses=np.zeros((2, max(game.shape) if toll else 0), np.int32),
    )


@inline
def payoffs(board: Board, i: int, j: int) -> tuple[float, float]:
    """What both are paid now: A'[i, j] = A[(i − m) mod n, (j − m) mod n], less any wear."""
    rows, columns = board.shape
    home_i = i - board.offset[0] + rows * (i < board.offset[0])
    home_j = j - board.offset[1] + columns * (j < board.offset[1])
    if board.rule == TABLE:
        row, column = board.table[0, home_i, home_j], board.table[1, home_i, home_j]
    else:
        won, lost = beats(board.rule, home_i, home_j, rows), beats(board.rule, home_j, home_i, rows)
        row, column = float(won - lost), float(lost - won)
    if board.toll:
        return row - wear(board, 0, i), column - wear(board, 1, j)
    return row, column


@inline
def wear(board: Board, side: int, strategy: int) -> float:
    """What a strategy loses for having been played lately more than its even share."""
    even_share = board.recent.shape[1] / board.shape[side]
    return float(board.toll * max(board.uses[side, strategy] - even_share, 0))


@inline
def end_round(board: Board, i: int, j: int) -> None:
    """Count a round in which i and j were played, and let the matrix move."""
    if board.toll:
        _use(board, 0, i)
        _use(board, 1, j)
    board.played[0] += 1
    if board.period and board.played[0] % board.period == 0:
        for side in range(2):
            board.offset[side] = (board.offset[side] + board.step[side]) % board.shape[side]


@inline
def _use(board: Board, side: int, strategy: int) -> None:
    length = board.recent.shape[1]
    slot = board.played[0] % length
    if board.played[0] >= length:
        board.uses[side, board.recent[side, slot]] -= 1
    board.recent[side, slot] = strategy
    board.uses[side, strategy] += 1


def shift_by_half(board: Board) -> None:
    """One sudden shift of n/2, on top of the scenario."""
    shape = np.array(board.shape)
    board.offset[:] = (board.offset + shape // 2) % shape


def picture(board: Board, rows: Strategies, columns: Strategies) -> NDArray[np.float64]:
    """Both players' payoffs for these strategies now, as [side, row, column]."""
    result = np.empty((2, len(rows), len(columns)))
    _fill(board, rows, columns, result)
    return result


def sample(board: Board, side: int, size: int) -> Strategies:
    """One strategy from each of `size` equal bands: a worn one if it has any, else its middle."""
    count = board.shape[side]
    size = min(size, count)
    picked = (2 * np.arange(size) + 1) * count // (2 * size)
    worn = board.recent[side, : board.played[0]]
    if len(worn):
        worn = worn[np.argsort(board.uses[side, worn])]
        picked[worn * size // count] = worn
    return picked


@kernel
def _fill(board: Board, rows: Strategies, columns: Strategies, out: NDArray[np.float64]) -> None:
    for y in range(len(rows)):
        for x in range(len(columns)):
            out[0, y, x], out[1, y, x] = payoffs(board, rows[y], columns[x])


def best_regions(game: Game, size: int) -> tuple[NDArray[np.bool], NDArray[np.bool]]:
    """Each side's bands of strategies that do best against a random player, before any shift.

    Best is within a tenth of the range of mean payoffs. Where all do alike, none is best.
    """
    row, column = game.table
    if game.rule != TABLE:  # a formula may have 2²⁰ strategies, but is smooth enough to sample
        board = new_board(game, Scenario(), GameSettings())
        row, column = picture(board, sample(board, 0, size), sample(board, 1, size))

    def bands(means: NDArray[np.float64]) -> NDArray[np.bool]:
        best = np.flatnonzero(means > means.max() - np.ptp(means) / 10 + 1e-9 * game.largest)
        count = min(size, len(means))
        return np.isin(np.arange(count), best * count // len(means))

    return bands(row.mean(axis=1)), bands(column.mean(axis=0))
