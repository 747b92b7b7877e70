"""A copy of the editor's unsaved stage in the data folder, so that it outlives even a crash."""

import secrets
from dataclasses import replace
from pathlib import Path

from game.platformer.stage import Stage
from game.platformer.stage_file import SUFFIX, read_stage, write_stage
from ui.data_folder import data_files, data_path
from ui.play.draft import UNNAMED

PREFIX = "unsaved-stage-"


class Keeper:
    """Each window writes a copy of its own, so that two cannot lose each other's work."""

    def __init__(self) -> None:
        self._name = f"{PREFIX}{secrets.token_hex(4)}{SUFFIX}"
        self._copy: Path | None = None

    def restore(self) -> Stage | None:
        """The latest stage that a window left."""
        if not (copies := data_files(f"{PREFIX}*{SUFFIX}")):
            return None
        stage, self._copy = read_stage(copies[0]), copies[0]
        return replace(stage, name=UNNAMED)

    def keep(self, stage: Stage | None) -> None:
        """Replace the copy, or with None remove it."""
        earlier, copy = self._copy, None
        if stage:
            write_stage(stage, copy := data_path(self._name))
        self._copy = copy
        if earlier and earlier != copy:
            earlier.unlink(missing_ok=True)
