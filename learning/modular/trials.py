"""Sending a team into a world, to train or to be judged."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from game.chance import derive, stream
from game.platformer.physics import new_episodes
from game.platformer.rewards import (
    CONTACT,
    DISTANCE,
    ENEMY_JUMPED,
    FALL,
    PAYMENTS,
    PIT_JUMPED,
    SIGNALS,
    STOMP,
)
from game.platformer.sensors import sight_of
from game.platformer.world import World
from learning.modular.agent import LIFE, MODULE, Agent, Rules
from learning.modular.life import live
from learning.modular.schedule import Rates, rates_in
from learning.modular.settings import RunSettings
from learning.modular.store import doubled, met, new_store
from learning.modular.tables import Table
from learning.modular.team import Team

ENDLESS = 2**62
GREEDY = 1e-9  # a temperature that only settles ties


@dataclass(frozen=True)
class Score:
    """How some episodes went."""

    episodes: int = 0
    cleared: int = 0
    cleared_frames: int = 0
    progress: float = 0.0  # the sum over episodes of the share of the stage covered

    def __add__(self, other: Self) -> Self:
        return type(self)(
            self.episodes + other.episodes,
            self.cleared + other.cleared,
            self.cleared_frames + other.cleared_frames,
            self.progress + other.progress,
        )

    @property
    def clear_rate(self) -> float:
        return self.cleared / max(self.episodes, 1)

    @property
    def mean_frames(self) -> float | None:
        """Of the cleared episodes."""
        return self.cleared_frames / self.cleared if self.cleared else None


@dataclass(frozen=True)
class Lesson:
    """What one team's training in one generation gave."""

    tables: tuple[Table, ...]  # the states that it met, with this training's visits alone
    modules: NDArray[np.void]  # MODULE, with the sums that fitness is made from
    score: Score
    frames: int
    distance: float


def rules_for(settings: RunSettings, team: Team, generation: int | None = None) -> Rules:
    """The rules of training in a generation or, with none, of greedy play."""
    rates = Rates(0, GREEDY, 0, 0) if generation is None else rates_in(settings, generation)
    return Rules(
        learn=generation is not None,
        summed=settings.gate == "summed",
        credit=generation is not None and settings.fitness in ("k", "reward-k"),
        watched=False,
        shared_error=settings.shared_error,
        left_button=settings.left_button,
        tau=np.float32(rates.tau),
        alpha=np.float32(rates.alpha),
        gamma=np.float32(settings.gamma),
        trace_decay=np.float32(settings.traces * settings.gamma),
        contribution_decay=np.float32(settings.contribution_decay),
        random_starts=0.0 if generation is None else settings.random_starts,
        tie_seed=np.uint64(team.tie_seed),
    )


def payments(settings: RunSettings, generation: int) -> NDArray[np.float32]:
    """What each of the SIGNALS pays in a generation."""
    scales = np.ones(len(SIGNALS), np.float32)
    scales[DISTANCE] = settings.distance_scale
    scales[FALL] = scales[CONTACT] = rates_in(settings, generation).death_scale
    scales[PIT_JUMPED] = scales[STOMP] = scales[ENEMY_JUMPED] = settings.bonus_scale
    return scales * np.array(PAYMENTS, np.float32)


class Trial:
    """A working copy of a team in a world. The team itself never changes."""

    def __init__(
        self, settings: RunSettings, team: Team, world: World, rules: Rules, log: int = 0
    ) -> None:
        self.settings, self.team, self.world, self.rules = settings, team, world, rules
        modules = np.zeros(len(team.modules), MODULE)
        modules["mask"] = [settings.senses.bits(gene.mask) for gene in team.genes]
        episode, enemies = new_episodes(world, 1)
        self.agent = Agent(
            life=np.zeros(1, LIFE),
            episode=episode,
            enemies=enemies[0],
            modules=modules,
            store=new_store([module.table for module in team.modules]),
            log=np.zeros(log, np.uint8),
            signals=np.zeros(len(SIGNALS), np.float32),
            rng=stream(),
        )
        self.life, self.hero = self.agent.life[0], episode[0]

    @classmethod
    def training(
        cls, settings: RunSettings, team: Team, world: World, generation: int, index: int
    ) -> Self:
        """Team `index` as it begins a generation's training."""
        trial = cls(settings, team, world, rules_for(settings, team, generation))
        shares = [[signal in gene.signals for signal in range(len(SIGNALS))] for gene in team.genes]
        trial.agent.modules["payments"] = payments(settings, generation) * shares
        trial.agent.rng[0] = derive(settings.seed, "exploring", generation, index)
        trial.life["next_stage"] = derive(settings.seed, "first", generation) % len(world.courses)
        return trial

    def run(self, decisions: int = ENDLESS, episodes: int = ENDLESS, losses: int = ENDLESS) -> None:
        """Until one of these totals is reached or, for `losses`, passed."""
        sight = sight_of(self.settings.sensor_set)
        while live(self.world, sight, self.rules, self.agent, decisions, episodes, losses):
            self.agent = self.agent._replace(store=doubled(self.agent.store))

    @property
    def score(self) -> Score:
        return Score(*self.life[["episodes", "cleared", "cleared_frames", "progress"]].item())

    @property
    def lesson(self) -> Lesson:
        tables = tuple(met(self.agent.store, module) for module in range(len(self.team.modules)))
        frames = self.life["frames"] + self.life["playing"] * self.hero["frame"]
        return Lesson(
            tables, self.agent.modules, self.score, int(frames), float(self.life["distance"])
        )


def train(settings: RunSettings, team: Team, world: World, generation: int, index: int) -> Lesson:
    trial = Trial.training(settings, team, world, generation, index)
    trial.run(decisions=settings.updates)
    return trial.lesson


def play(settings: RunSettings, team: Team, world: World, losses: int = ENDLESS) -> Score:
    """Each stage of a world once, greedily, giving up once more than `losses` are lost."""
    trial = Trial(settings, team, world, rules_for(settings, team))
    trial.run(episodes=len(world.courses), losses=losses)
    return trial.score
