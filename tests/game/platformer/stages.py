import numpy as np

from game.platformer.stage import Stage


def drawn(text):
    """A stage from its picture, with `M` at the start and the goal in the last column."""
    cells = np.array([list(line.encode()) for line in text.split()], np.uint8).T
    column, row = np.argwhere(cells == ord("M"))[0].tolist()
    return Stage("drawn", cells, (column, row), len(cells) - 1)
