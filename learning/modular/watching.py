"""Real play and real training, a decision at a time, for the window to show."""

import inspect
import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.platformer.episode import Frame, frame_of, press, replay
from game.platformer.physics import RUNNING, new_episodes
from game.platformer.sensors import THINGS, locate, readings_of, sight_of
from game.platformer.stage import Stage
from game.platformer.world import World, pack
from learning.modular.agent import FRAMES_PER_DECISION, Agent, Rules
from learning.modular.equations import ACTIONS, BUTTONS, boltzmann_probabilities, button_margin
from learning.modular.life import buttons_of, live
from learning.modular.run import State
from learning.modular.settings import RunSettings
from learning.modular.tables import Table, unload
from learning.modular.team import Gene, Team
from learning.modular.trials import ENDLESS, new_agent, new_pupil, rules_for, train

_margin, _buttons_of = inspect.unwrap(button_margin), inspect.unwrap(buttons_of)  # uncompiled


@dataclass(frozen=True)
class ModuleView:
    """One module's part in a decision. The fields from `reward` on are 0 outside training."""

    gene: Gene
    q: NDArray[np.float32]  # of each action, before the update
    probabilities: NDArray[np.float64]  # if it chose alone
    proposal: int
    margins: tuple[float, ...]  # how much it cares about each of the BUTTONS
    reward: float
    contribution: float  # K
    next_value: float  # Q(s′, a′), or 0 after a terminal state
    error: float  # δ
    updated: float  # Q(s, a) afterwards; traces add to α·δ if s and a were also met just before


@dataclass(frozen=True)
class Decision:
    number: int  # from 1
    frames: tuple[Frame, ...]  # the one sensed, then each one played
    readings: tuple[int, ...]  # the bin of every sensor
    modules: tuple[ModuleView, ...]
    action: int
    buttons: int  # as the physics takes them
    signals: tuple[float, ...]  # how much of each of the SIGNALS followed
    rules: Rules

    @property
    def winners(self) -> tuple[int, ...]:
        """The module that won each button."""
        return tuple(np.argmax([module.margins for module in self.modules], axis=0).tolist())

    @property
    def summed_q(self) -> NDArray[np.float32]:
        return np.add.reduce([module.q for module in self.modules])  # type: ignore[no-any-return]

    @property
    def probabilities(self) -> NDArray[np.float64]:
        """Those of the summed gate."""
        return boltzmann_probabilities(self.summed_q, float(self.rules.tau))


class _Stepper:
    def __init__(
        self, settings: RunSettings, team: Team, world: World, rules: Rules, agent: Agent
    ) -> None:
        self.settings, self.team, self.world, self.agent = settings, team, world, agent
        self.rules = rules._replace(credit=True)

    @property
    def decisions(self) -> int:
        """Made so far."""
        return int(self.agent.life[0]["decisions"])

    def _live(self, decisions: int) -> None:
        sight = sight_of(self.settings.sensor_set)
        live(self.world, sight, self.rules, self.agent, decisions, ENDLESS, ENDLESS)

    def step(self) -> Decision:
        agent, rules, life = self.agent, self.rules, self.agent.life[0]
        self._live(self.decisions)  # begins an episode if the last one has ended
        readings = readings_of(self.settings.senses, life["sensed"])
        table, rows = agent.store.q[:-1].reshape(-1, ACTIONS), agent.modules["row"].copy()
        values = table[rows]
        episode, enemies = agent.episode.copy(), agent.enemies[None].copy()
        self._live(self.decisions + 1)

        action = int(life["action"])
        buttons = _buttons_of(action, rules.left_button)
        frames = [frame_of(self.world, episode[0], enemies[0])]
        while len(frames) <= FRAMES_PER_DECISION and frames[-1].status == RUNNING:
            press(self.world, episode, enemies, buttons)
            frames.append(frame_of(self.world, episode[0], enemies[0]))
        frames[-1] = frame_of(self.world, agent.episode[0], agent.enemies)  # it may have stalled

        def view(gene: Gene, q: NDArray[np.float32], module: np.void, updated: float) -> ModuleView:
            proposal = int(module["proposal"])
            wish = action if rules.summed else proposal
            margins = [_margin(q, np.uint64(wish), button) for button in range(len(BUTTONS))]
            learning = [float(module[name]) for name in ("reward", "k", "next_value", "error")]
            chances = boltzmann_probabilities(q, float(rules.tau))
            return ModuleView(
                gene, q, chances, proposal, tuple(map(float, margins)), *learning, updated
            )  # type: ignore[call-arg]

        updated = table[rows, action].tolist()
        modules = tuple(map(view, self.team.genes, values, agent.modules, updated, strict=True))
        signals = tuple(agent.signals.tolist())
        return Decision(
            self.decisions,
            tuple(frames),
            tuple(readings.tolist()),
            modules,
            action,
            buttons,
            signals,
            rules,
        )


class Microscope(_Stepper):
    """One team's training in a state's latest generation (in the first, if there is none yet)."""

    def __init__(self, state: State, index: int) -> None:
        settings, team = state.settings, state.pupils[index]
        self.arena, self.generation = state.arena, max(state.generation, 1)
        world = state.arena.training(self.generation)
        spare = max(train(settings, team, world, self.generation, index).new_states)
        agent = new_pupil(settings, team, world, self.generation, index, spare)
        super().__init__(settings, team, world, rules_for(settings, team, self.generation), agent)
        self._stages: dict[int, Stage] = {}

    @property
    def finished(self) -> bool:
        return self.decisions >= self.settings.updates

    @property
    def stage(self) -> Stage:
        """That of the latest decision."""
        index = int(self.agent.episode[0]["stage"])
        if index not in self._stages:
            self._stages = {index: self.arena.training_stage(self.generation, index)}
        return self._stages[index]

    @property
    def tables(self) -> list[Table]:
        return [unload(self.agent.store, module) for module in range(len(self.team.modules))]

    def skip(self, decisions: int) -> None:
        """Train at full speed for a while, leaving at least the last decision to be stepped."""
        self._live(max(min(self.decisions + decisions, self.settings.updates - 1), self.decisions))


class Attempt:
    """A team's greedy play of one stage. `poses` has the hero's POSE at each frame from 0."""

    def __init__(
        self, settings: RunSettings, team: Team, stage: Stage, world: World | None = None
    ) -> None:
        self.settings, self.team, self.stage = settings, team, stage
        self.world = world or pack([stage])
        self._rules = rules_for(settings, team)
        agent = new_agent(settings, team, self.world, log=8 * max(stage.columns, 150))
        live(self.world, sight_of(settings.sensor_set), self._rules, agent, ENDLESS, 1, ENDLESS)
        self.status, self.frames = int(agent.episode[0]["status"]), int(agent.episode[0]["frame"])
        self.poses = replay(self.world, agent.log.repeat(FRAMES_PER_DECISION)[: self.frames])
        self.poses[-1]["status"] = self.status
        self._decisions: list[Decision] = []

    def decision(self, frame: int) -> Decision:
        """The decision in force just after a frame; past the end, the last."""
        index = min(frame, self.frames - 1) // FRAMES_PER_DECISION
        while len(self._decisions) <= index:
            self._decisions.append(self._stepper.step())
        return self._decisions[index]

    def frame(self, number: int) -> Frame:
        """With its enemies; past the end, the last."""
        frames = self.decision(number).frames
        return frames[min(number - frames[0].number, len(frames) - 1)]

    @cached_property
    def _stepper(self) -> _Stepper:
        agent = new_agent(self.settings, self.team, self.world)
        return _Stepper(self.settings, self.team, self.world, self._rules, agent)


def sighted(
    settings: RunSettings, world: World, stage: int, frame: Frame
) -> dict[str, tuple[float, float]]:
    """Where the enemy, the pit and the step are that the hero senses in a frame, if it does."""
    episodes, enemies = new_episodes(world, 1)
    awake = [(enemy.x, enemy.y) for enemy in frame.enemies if enemy.vx]
    enemies[0, : len(awake)][["x", "y"]] = np.array(awake, [("x", float), ("y", float)])
    episodes[["x", "y", "awake"]] = frame.x, frame.y, len(awake)
    places = np.full((len(THINGS), 2), np.nan)
    locate(world, stage, episodes, enemies, sight_of(settings.sensor_set), places)
    return {
        name: (x, y)
        for name, (x, y) in zip(THINGS, places.tolist(), strict=True)
        if not math.isnan(x)
    }


def race(settings: RunSettings, teams: tuple[Team, ...], stage: Stage) -> list[Attempt]:
    """Every team's attempt at one stage."""
    world = pack([stage])
    return [Attempt(settings, team, stage, world) for team in teams]
