"""One go at a stage in real time: the user's, the champion's or the solver's."""

from collections import deque
from collections.abc import Callable, Iterator

from game.platformer.drawing.effects import CONFETTI_LIFE, LIFE
from game.platformer.episode import Frame
from game.platformer.physics import CLEARED, FRAME_RATE, RUNNING


class Turn:
    """The game runs one frame ahead of the picture, which is drawn between the last two."""

    def __init__(self, player: str, first: Frame, advance: Callable[[], Frame]) -> None:
        self.player = player
        self.frames = deque([first], maxlen=LIFE + 2)
        self.clock = 0.0  # frames since the start
        self.paused = False
        self._advance = advance

    @property
    def latest(self) -> Frame:
        return self.frames[-1]

    @property
    def time(self) -> float:
        """The moment shown, as an index into `frames`."""
        return self.clock - self.frames[0].number

    @property
    def seconds(self) -> float:
        return min(self.clock, self.latest.number) / FRAME_RATE

    @property
    def ended(self) -> bool:
        return self.latest.status != RUNNING and self.clock >= self.latest.number

    @property
    def still(self) -> bool:
        return self.paused or self.clock > self.latest.number + CONFETTI_LIFE

    def play(self, seconds: float) -> Iterator[str]:
        """Let time pass. Yields the name of each sound that this makes."""
        if self.still:
            return
        self.clock += FRAME_RATE * seconds
        while (before := self.latest).status == RUNNING and before.number < self.clock:
            self.frames.append(after := self._advance())
            if after.status != RUNNING:
                yield "win" if after.status == CLEARED else "loss"
            elif after.stomps > before.stomps:
                yield "stomp"
            elif after.vy < 0 <= before.vy:
                yield "jump"
