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
from learning.modular.tables import Table, load, new_store, unload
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

    tables: tuple[Table, ...]  # the states that it visited, with this training's visits alone
    new_states: list[int]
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


def new_agent(
    settings: RunSettings, team: Team, world: World, *, spare: int = 0, log: int = 0
) -> Agent:
    """A working copy of a team, with room for `spare` new states in each table."""
    store = new_store(len(team.modules), max(len(each.table) for each in team.modules) + spare)
    modules = np.zeros(len(team.modules), MODULE)
    for index, module in enumerate(team.modules):
        load(store, index, module.table)
    modules["mask"] = [settings.senses.bits(gene.mask) for gene in team.genes]
    modules["room"] = [store.rows * 3 // 4 - len(module.table) for module in team.modules]
    episode, enemies = new_episodes(world, 1)
    signals, buttons = np.zeros(len(SIGNALS), np.float32), np.zeros(log, np.uint8)
    return Agent(np.zeros(1, LIFE), episode, enemies[0], modules, store, buttons, signals, stream())


def new_pupil(
    settings: RunSettings, team: Team, world: World, generation: int, index: int, spare: int
) -> Agent:
    """Team `index` as it begins a generation's training."""
    agent = new_agent(settings, team, world, spare=spare)
    shares = [[signal in gene.signals for signal in range(len(SIGNALS))] for gene in team.genes]
    agent.modules["payments"] = payments(settings, generation) * shares
    agent.life["next_stage"] = derive(settings.seed, "first stage", generation) % len(world.courses)
    return agent._replace(rng=stream(settings.seed, "exploring", generation, index))


def train(settings: RunSettings, team: Team, world: World, generation: int, index: int) -> Lesson:
    """One team's `updates` decisions. If a table outgrows its room, the same again with more."""
    rules, sight = rules_for(settings, team, generation), sight_of(settings.sensor_set)
    spare = 256
    while True:
        agent = new_pupil(settings, team, world, generation, index, spare)
        room = agent.modules["room"].copy()
        live(world, sight, rules, agent, settings.updates, ENDLESS, ENDLESS)
        if not agent.life[0]["crowded"]:
            break
        spare = agent.store.rows
    tables = tuple(
        unload(agent.store, module, visited_only=True) for module in range(len(team.modules))
    )
    life = agent.life[0]
    frames = life["frames"] + life["playing"] * agent.episode[0]["frame"]
    new_states = (room - agent.modules["room"]).tolist()
    return Lesson(
        tables, new_states, agent.modules, score_of(agent), int(frames), float(life["distance"])
    )


def play(settings: RunSettings, team: Team, world: World, losses: int = ENDLESS) -> Score:
    """Each stage of a world once, greedily, giving up once more than `losses` are lost."""
    agent, rules = new_agent(settings, team, world), rules_for(settings, team)
    live(world, sight_of(settings.sensor_set), rules, agent, ENDLESS, len(world.courses), losses)
    return score_of(agent)


def score_of(agent: Agent) -> Score:
    life = agent.life[0]
    return Score(
        *(life[name].item() for name in ("episodes", "cleared", "cleared_frames", "progress"))
    )
