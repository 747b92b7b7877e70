"""The stage in the editor, with its history. It can always be written as a stage file."""

from dataclasses import replace

import numpy as np

from game.errors import InputError
from game.platformer.drawing.tiles import look
from game.platformer.stage import PLATFORMS, Cells, Stage
from game.platformer.stage_file import AIR, GOAL, START, parse_stage, standing_room

UNNAMED = "my-stage.txt"
HISTORY_BYTES = 2**26
LANDSCAPE = b"X|" + PLATFORMS  # what carries on when a stage is made longer

type Cell = tuple[int, int]


def blank() -> Stage:
    rows = ["-"] * 13 + ["--M".ljust(56, "-") + "F"] + ["X" * 60] * 2
    return parse_stage("\n".join(rows), UNNAMED)


class Draft:
    def __init__(self, stage: Stage, saved: bool = True) -> None:
        self.stage = stage  # with the stroke that is under way
        self.saved = stage if saved else None
        self._history = [stage]
        self._place = 0

    @property
    def unsaved(self) -> bool:
        return self.stage is not self.saved

    def commit(self) -> None:
        """Make one step of all the changes since the last call."""
        if self.stage is not self._history[self._place]:
            kept = max(HISTORY_BYTES // self.stage.cells.size, 2)
            self._history = [*self._history[: self._place + 1], self.stage][-kept:]
            self._place = len(self._history) - 1

    def travel(self, steps: int) -> None:
        """Undo (-1) or redo (1)."""
        self.commit()
        self._place = min(max(self._place + steps, 0), len(self._history) - 1)
        self.stage = self._history[self._place]

    def paint(self, character: int, start: Cell, end: Cell) -> None:
        """Paint a line of cells, around the start and the goal; or move one of those to `end`."""
        stage, cells = self.stage, self.stage.cells.copy()
        if character == START:
            cells[cells == START] = AIR
            cells[end] = START
            self._change(cells, start=end)
        elif character == GOAL:
            if end != stage.start:
                _remove_goal(stage, cells)
                cells[end] = GOAL
            self._change(cells, goal=end[0])
        else:
            count = max(abs(end[0] - start[0]), abs(end[1] - start[1])) + 1
            for cell in map(tuple, np.linspace(start, end, count).round().astype(int).tolist()):
                if cell != stage.start and cells[cell] != GOAL:
                    cells[cell] = character
            self._change(cells)

    def resize(self, columns: int, rows: int) -> None:
        """Add or cut columns on the right and rows at the top. The goal keeps its distance."""
        stage, cells = self.stage, self.stage.cells.copy()
        goal = stage.goal + columns
        if columns:
            _remove_goal(stage, cells)
        edge = np.where(np.isin(cells[-1], list(LANDSCAPE)), cells[-1], AIR).astype(np.uint8)
        cells = np.vstack([cells, *[edge] * columns])[: max(stage.columns + columns, 0)]
        cells = np.pad(cells, ((0, 0), (max(rows, 0), 0)), constant_values=AIR)[:, max(-rows, 0) :]
        start = stage.start[0], stage.start[1] + rows
        self._change(cells, start=start, goal=goal)

    def _change(self, cells: Cells, start: Cell | None = None, goal: int | None = None) -> None:
        old = self.stage
        new = replace(
            old, cells=cells, start=start or old.start, goal=old.goal if goal is None else goal
        )
        if not standing_room(cells).any():
            raise InputError("A stage needs some floor.")
        if new.goal < new.columns - 1 and GOAL not in cells[new.goal]:
            room = np.flatnonzero(standing_room(cells[new.goal, None]))
            cells[new.goal, room[-1] if len(room) else 0] = GOAL
        if (new.start, new.goal) != (old.start, old.goal) or not np.array_equal(cells, old.cells):
            self.stage = new


def _remove_goal(stage: Stage, cells: Cells) -> None:
    """A marker that was sunk into the ground leaves no hole."""
    for column, row in np.argwhere(cells == GOAL).tolist():
        behind = look(stage, column, row)
        cells[column, row] = AIR if behind == GOAL else behind
