"""Which race is shown next, and how far training runs ahead of it."""

import math
from dataclasses import replace
from functools import partial

from game.platformer.physics import FRAME_RATE
from learning.modular.run import State
from learning.workers import cores
from ui.evolve.race import Lineup, Race
from ui.evolve.training import Training
from ui.shell.latest import Latest
from ui.shell.transport import Transport
from ui.shell.window import Window

FASTEST = 8  # times real time; past this a race is a blur, so more speed only skips more


def next_shown(generation: int, speed: float) -> float:
    """Most changes early, so the gaps widen: 0, 1, 3, 7, 15 at 1×, and faster with the speed."""
    if speed == math.inf:
        return speed
    return generation + max(1, round((generation + 1) * math.sqrt(speed)))


class Programme:
    def __init__(self, window: Window, transport: Transport, race: Race) -> None:
        self.transport, self.race = transport, race
        self.training = Training(window, race.lineup.state)
        self.pinned: Lineup | None = None  # shown again and again, in place of new generations
        self._reached = race.lineup.generation  # the latest that has raced
        self._stepped_to = 0
        self._unwatched = False  # the race is only a stand-in, for its masks
        self._next = Latest(window, self._begin)

    @property
    def state(self) -> State:
        return self.training.state

    def train(self) -> None:
        """Keep training one race ahead. Drawing the stage gets a core to itself."""
        transport = self.transport
        goal = self._stepped_to if transport.paused else next_shown(self._reached, transport.speed)
        self.training.aim(goal, max(1, cores() - transport.visual))

    def update(self, seconds: float) -> None:
        transport, race = self.transport, self.race
        self.train()
        if transport.visual and not transport.paused:
            race.advance(seconds * FRAME_RATE * min(transport.speed, FASTEST))
        if self._next.busy or self._next.failed:
            return
        if transport.visual and self._unwatched:
            self.play(Lineup.whole(self.state))
        elif transport.visual and race.over:
            self.play(self.pinned or self._due())
        elif not transport.visual and not self.pinned and race.lineup.state is not self.state:
            self.play(Lineup.best(self.state, self.state.generation))
            self._unwatched = True

    def step(self) -> None:
        """One decision or, with the visualisation off, one generation."""
        if self.transport.visual:
            self.race.step()
        else:
            self._stepped_to = self.state.generation + 1

    def play(self, lineup: Lineup, same_stage: bool = False) -> None:
        self._unwatched = False
        self._next.request(partial(Race, lineup, self.race.number + (not same_stage)))

    def pin(self, lineup: Lineup) -> None:
        self.pinned = lineup
        self.play(lineup, same_stage=True)

    def cut_to(self, lineup: Lineup) -> None:
        """As `pin`, but at once, so only for a single team."""
        self.pinned = lineup
        self._next.cancel()
        self._begin(Race(lineup, self.race.number))

    def hold(self) -> None:
        """Stay with the followed team, on stage after stage."""
        self.pinned = replace(self.race.lineup, first=self.race.followed)
        self.race.loyal = True
        self._unwatched = False
        self._next.cancel()

    def follow(self, index: int) -> None:
        self.race.followed = index % len(self.race.attempts)
        if self.race.loyal:
            self.hold()
        elif not self.race.running[self.race.followed]:
            self.race.time = 0  # its race is run, so see it from the start

    def rewind(self, generation: int) -> None:
        generation = min(max(generation, 0), self.state.generation)
        if not self.pinned or self.pinned.generation != generation:
            latest = generation == self.state.generation
            self.pin(Lineup.whole(self.state) if latest else Lineup.best(self.state, generation))

    def resume(self) -> None:
        """Back to the newest generation."""
        self.pinned = None
        self.play(self._due())

    def close(self) -> None:
        self.training.aim(0)
        self._next.close()

    def _due(self) -> Lineup:
        state = self.state
        if state.finished and self._reached == state.generation:
            return Lineup.champion(state)
        return Lineup.whole(state)

    def _begin(self, race: Race) -> None:
        self.race = race
        race.loyal = self.pinned is not None
        self._reached = max(self._reached, race.lineup.generation)
