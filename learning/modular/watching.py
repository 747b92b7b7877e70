"""Real play and real training, a decision at a time, for the window to show."""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.platformer.episode import Frame, frame_of, press, replay
from game.platformer.physics import new_episodes, time_limit
from game.platformer.sensors import THINGS, locate, readings_of, sight_of
from game.platformer.stage import Stage
from game.platformer.world import World, pack
from learning.modular.agent import FRAMES_PER_DECISION, Rules
from learning.modular.equations import ACTIONS, BUTTONS, boltzmann_probabilities, button_margin
from learning.modular.life import buttons_of
from learning.modular.run import State
from learning.modular.settings import RunSettings
from learning.modular.team import Gene, Team
from learning.modular.trials import Trial, rules_for

RECENT = 8  # decisions of an attempt that are kept in full; a picture needs the last few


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


def step(trial: Trial) -> Decision:
    """Let a trial make one decision, and say all about it."""
    trial.rules = rules = trial.rules._replace(credit=True, watched=True)
    life, world, made = trial.life, trial.world, int(trial.life["decisions"])
    trial.run(decisions=made)  # begins an episode if the last one has ended
    sensed, rows = life["sensed"], trial.agent.modules["row"].copy()
    before = trial.agent.store.q.reshape(-1, ACTIONS)[rows]
    episode, enemies = trial.agent.episode.copy(), trial.agent.enemies[None].copy()
    trial.run(decisions=made + 1)

    agent, action = trial.agent, int(life["action"])
    buttons = buttons_of(action, rules.left_button)
    frames = [frame_of(world, episode[0], enemies[0])]
    while episode[0]["frame"] + 1 < trial.hero["frame"]:
        press(world, episode, enemies, buttons)
        frames.append(frame_of(world, episode[0], enemies[0]))
    frames.append(frame_of(world, trial.hero, agent.enemies))

    after = agent.store.q.reshape(-1, ACTIONS)[rows, action].tolist()
    parts = zip(trial.team.genes, agent.modules, before, after, strict=True)
    return Decision(
        number=made + 1,
        frames=tuple(frames),
        readings=tuple(readings_of(trial.settings.senses, sensed).tolist()),
        modules=tuple(_view(*part, action, rules) for part in parts),
        action=action,
        buttons=buttons,
        signals=tuple(agent.signals.tolist()),
        rules=rules,
    )


def _view(
    gene: Gene, module: np.void, q: NDArray[np.float32], updated: float, action: int, rules: Rules
) -> ModuleView:
    wish = np.uint64(action if rules.summed else module["proposal"])
    return ModuleView(
        gene=gene,
        q=q,
        probabilities=boltzmann_probabilities(q, float(rules.tau)),
        proposal=int(module["proposal"]),
        margins=tuple(float(button_margin(q, wish, button)) for button in range(len(BUTTONS))),
        reward=float(module["reward"]),
        contribution=float(module["k"]),
        next_value=float(module["next_value"]),
        error=float(module["error"]),
        updated=updated,
    )


class Microscope:
    """One team's training in a state's latest generation (in the first, if there is none yet)."""

    def __init__(self, state: State, index: int) -> None:
        self.settings, self.team = state.settings, state.pupils[index]
        self.arena, self.generation = state.arena, max(state.generation, 1)
        self.world = state.arena.training(self.generation)
        self.trial = Trial.training(self.settings, self.team, self.world, self.generation, index)
        self._stages: dict[int, Stage] = {}

    @property
    def decisions(self) -> int:
        """Made so far."""
        return int(self.trial.life["decisions"])

    @property
    def finished(self) -> bool:
        return self.decisions >= self.settings.updates

    @property
    def stage_index(self) -> int:
        """Where in `world` the latest decision was made."""
        return int(self.trial.hero["stage"])

    @property
    def stage(self) -> Stage:
        index = self.stage_index
        if index not in self._stages:
            self._stages = {index: self.arena.training_stage(self.generation, index)}
        return self._stages[index]

    def step(self) -> Decision:
        return step(self.trial)

    def skip(self, decisions: int) -> None:
        """Train at full speed for a while, leaving at least the last decision to be stepped."""
        if not self.finished:
            self.trial.run(decisions=min(self.decisions + decisions, self.settings.updates - 1))


class Attempt:
    """A team's greedy play of one stage. `poses` has the hero's POSE at each frame from 0."""

    def __init__(
        self, settings: RunSettings, team: Team, stage: Stage, world: World | None = None
    ) -> None:
        self.settings, self.team, self.stage = settings, team, stage
        self.world = world or pack([stage])
        most = time_limit(stage.columns) // FRAMES_PER_DECISION + 1
        trial = Trial(settings, team, self.world, rules_for(settings, team), log=most)
        trial.run(episodes=1)
        self.status, self.frames = int(trial.hero["status"]), int(trial.hero["frame"])
        self.poses = replay(self.world, trial.agent.log.repeat(FRAMES_PER_DECISION)[: self.frames])
        self.poses[-1]["status"] = self.status
        self._again: Trial | None = None
        self._recent: deque[Decision] = deque(maxlen=RECENT)

    def decision(self, frame: int) -> Decision:
        """The decision in force just after a frame; past the end, the last."""
        number, recent = min(frame, self.frames - 1) // FRAMES_PER_DECISION + 1, self._recent
        if self._again is None or number < recent[0].number:
            rules = rules_for(self.settings, self.team)
            self._again = Trial(self.settings, self.team, self.world, rules)
            recent.clear()
        if self._again.life["decisions"] < number - RECENT:
            self._again.run(decisions=number - RECENT)
        while self._again.life["decisions"] < number:
            recent.append(step(self._again))
        return recent[number - recent[0].number]

    def frame(self, number: int) -> Frame:
        """With its enemies; past the end, the last."""
        frames = self.decision(number).frames
        return frames[min(number - frames[0].number, len(frames) - 1)]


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
