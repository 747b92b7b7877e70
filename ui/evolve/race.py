"""Who races, and a race as it is played back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from game.platformer.drawing.scene import Ghost, Scene
from game.platformer.episode import Frame
from game.platformer.physics import CLEARED
from learning.modular.agent import FRAMES_PER_DECISION
from learning.modular.run import State, start
from learning.modular.team import Team
from learning.modular.watching import Attempt, Decision, race

ENDING = 26  # frames for which a fall or a win plays out
HURRY = 5  # times faster, while only stragglers are left
PATIENCE = 1.3  # frames a tile before a race is hurried; twice that if the followed team will win
GHOSTS = 100  # drawn at most


@dataclass(frozen=True, eq=False)
class Lineup:
    """Teams of one generation of `state`. The camera starts on `first`."""

    state: State
    generation: int
    title: str
    teams: tuple[Team, ...]
    first: int = 0

    @classmethod
    def whole(cls, state: State) -> Self:
        """All of the latest generation."""
        if not state.history:
            return cls(state, 0, "Generation 0, untrained", state.teams)
        number = state.generation
        return cls(state, number, f"Generation {number}", state.teams, state.history[-1].best_index)

    @classmethod
    def best(cls, state: State, generation: int) -> Self:
        """The best team of any generation; before training, none is best."""
        if generation == 0:
            return cls.whole(start(state.settings, state.arena.files))
        team = state.history[generation - 1].best
        return cls(state, generation, f"Generation {generation}, best team", (team,))

    @classmethod
    def champion(cls, state: State) -> Self:
        champion = state.history[-1].champion
        title = f"Champion, from generation {champion.generation}"
        return cls(state, champion.generation, title, (champion.team,))


class Film(Sequence[Frame]):
    """An attempt's frames, each worked out when it is first needed."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt

    def __len__(self) -> int:
        return self.attempt.frames + 1

    def __getitem__(self, index: Any) -> Any:
        numbers = range(len(self))[index]
        if isinstance(numbers, range):
            return [self.attempt.frame(number) for number in numbers]
        return self.attempt.frame(numbers)


class Race:
    """Making one plays every attempt, so do it off the main thread. `time` is in frames."""

    def __init__(self, lineup: Lineup, number: int) -> None:
        self.lineup, self.number, self.settings = lineup, number, lineup.state.settings
        self.stage = lineup.state.arena.race_stage(number)
        self.attempts = race(self.settings, lineup.teams, self.stage)
        self.ends = np.array([attempt.frames for attempt in self.attempts])
        self.endings = np.array([attempt.status for attempt in self.attempts])
        self._poses = np.concatenate([attempt.poses for attempt in self.attempts])
        self._starts = np.cumsum(self.ends + 1) - self.ends - 1
        self.scene = Scene(self.stage)
        self.followed = lineup.first
        self.loyal = False  # it stays with the followed team, and ends when that team does
        self.time = 0.0

    @property
    def attempt(self) -> Attempt:
        return self.attempts[self.followed]

    @property
    def decision(self) -> Decision:
        return self.attempt.decision(int(self.time))

    @property
    def running(self) -> np.ndarray:
        return self.ends > self.time

    @property
    def over(self) -> bool:
        return bool(self.time >= (self.attempt.frames if self.loyal else self.ends.max()) + ENDING)

    @property
    def hurried(self) -> bool:
        patience = PATIENCE * self.stage.columns * (2 if self.attempt.status == CLEARED else 1)
        late = self.time > min(self.attempt.frames + ENDING, patience)
        return late and not self.loyal and len(self.attempts) > 1 and bool(self.running.any())

    def advance(self, frames: float) -> None:
        """Let time pass. When the followed team is out, the camera goes to another."""
        self.time += frames * (HURRY if self.hurried else 1)
        lost = self.attempt.status != CLEARED and self.time > self.attempt.frames + ENDING
        if lost and not self.loyal:
            self.followed = self._heir()

    def _heir(self) -> int:
        """Of the teams that outlast a followed one that loses, the one that will get furthest."""
        outlast = self.ends > max(self.time, self.attempt.frames + ENDING)
        if self.attempt.status == CLEARED or not outlast.any():
            return self.followed
        return int(np.where(outlast, self._poses["x"][self._starts + self.ends], -1).argmax())

    def step(self) -> None:
        """On to the next decision."""
        self.time = (self.time // FRAMES_PER_DECISION + 1) * FRAMES_PER_DECISION

    def poses(self) -> np.ndarray:
        """Every team's POSE now, between frames."""
        now, after = (
            self._poses[self._starts + np.minimum(self.ends, int(self.time) + ahead)]
            for ahead in (0, 1)
        )
        for axis in "xy":
            now[axis] += (after[axis] - now[axis]) * (self.time % 1)
        return np.asarray(now)

    def ghosts(self) -> Iterator[tuple[int, Ghost]]:
        """The other teams in view, one of each that are in the same place. They fade when out."""
        poses, view = self.poses(), self.scene.camera.view.inflate(64, 64)
        strength = np.clip(1 - (self.time - self.ends) / ENDING, 0, 1)
        seen = (strength > 0) & (poses["x"] > view.left) & (poses["x"] < view.right)
        seen[self.followed] = False
        places = {(int(x), int(y)): i for i, x, y in zip(*_chosen(seen, poses), strict=True)}
        for index in list(places.values())[:GHOSTS]:
            x, y, vx, vy, on_ground, _ = poses[index].item()
            yield index, Ghost(x, y, vx, vy, on_ground, opacity=0.5 * strength[index])


def _chosen(seen: np.ndarray, poses: np.ndarray) -> tuple[list[int], list[float], list[float]]:
    return np.flatnonzero(seen).tolist(), poses["x"][seen].tolist(), poses["y"][seen].tolist()
