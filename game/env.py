"""The platformer for Gymnasium: `gymnasium.make("game.env:EvoArcade-v0")`, or `make_vec`.

docs/gymnasium.md describes the options, spaces and rewards.
"""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from game.chance import derive
from game.errors import InputError, unknown
from game.platformer.batch import GRID, RESTART, SPIKED, Batch, Options
from game.platformer.physics import CLEARED, DASH, FRAME_RATE, JUMP, LEFT, RIGHT, RUNNING, TIMED_OUT
from game.platformer.senses import SENSOR_SETS
from game.settings import build
lazy from game.platformer.drawing.viewer import Viewer

PAPER_ACTIONS = 8  # an action's bits are the buttons JUMP, DASH and RIGHT
FULL_BUTTONS = LEFT, RIGHT, DASH, JUMP
MAX_COLUMNS = 2**21  # in the generated stages of all environments together
_EACH = np.ones(3)  # a product adds the modules' rewards faster than `sum` does

type Array = NDArray[Any]
type Info = dict[str, Any]
type StagePath = str | os.PathLike[str] | None


class EvoArcadeEnv(gymnasium.Env[Array, Any]):
    """One episode at a time. The reward is the sum of the paper's three modules' rewards."""

    metadata = {"render_modes": ["rgb_array", "human"], "render_fps": FRAME_RATE / 3}  # noqa: RUF012

    def __init__(self, stage: StagePath = None, render_mode: str | None = None, **options: Any):
        self._batch = _set_up(self, 1, stage, render_mode, options)
        self.observation_space, self.action_space = _spaces(self._batch.options)
        self._viewer = Viewer(render_mode == "human") if render_mode else None

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        self._batch.reset(self.np_random)
        if self._viewer:
            self._viewer.begin(self._batch.stage_of(0))
        observation, *_, info = self._outcome()
        return observation, info

    def step(self, action: Any) -> tuple[Array, float, bool, bool, Info]:
        batch = self._batch
        batch.state.buttons[0] = buttons = self._buttons(action)
        batch.step()
        if self._viewer:
            self._viewer.hold(buttons, batch.options.frame_skip)
        return self._outcome()

    def render(self) -> Any:
        return self._viewer.array() if self._viewer and self.render_mode == "rgb_array" else None

    def close(self) -> None:
        if self._viewer:
            self._viewer.close()

    def _buttons(self, action: Any) -> int:
        """Plain Python, since a NumPy call would cost as much as the step."""
        try:
            if self._batch.options.buttons == "paper":
                return range(PAPER_ACTIONS).index(np.asarray(action).item())
            held = zip(FULL_BUTTONS, np.asarray(action).tolist(), strict=True)
            return sum(button * (0, 1).index(on) for button, on in held)
        except (TypeError, ValueError) as error:
            raise InputError(f"{action!r} is not in {self.action_space}.") from error

    def _outcome(self) -> tuple[Array, float, bool, bool, Info]:
        state = self._batch.state
        episodes, rewards = state.episodes, state.rewards[0].copy()
        status = episodes["status"].item()
        info = {
            "x": episodes["x"].item(),
            "y": episodes["y"].item(),
            "cleared": status == CLEARED,
            "rewards": rewards,
        }
        terminated, truncated = status not in (RUNNING, TIMED_OUT), status == TIMED_OUT
        return (
            self._batch.observations[0].copy(),
            sum(rewards.tolist()),
            terminated,
            truncated,
            info,
        )


class EvoArcadeVectorEnv(VectorEnv[Array, Array, Array]):
    """Many episodes in one compiled loop. One that has ended is reset by the next step."""

    metadata = {"render_modes": ["rgb_array"], "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        stage: StagePath = None,
        render_mode: str | None = None,
        **options: Any,
    ):
        self.num_envs = num_envs
        self._batch = _set_up(self, num_envs, stage, render_mode, options)
        self.single_observation_space, self.single_action_space = _spaces(self._batch.options)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._viewers = [Viewer(in_window=False) for _ in range(num_envs)] if render_mode else []
        self._ended: Array | None = None  # in the last step

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: Info | None = None
    ) -> tuple[Array, Info]:
        if options:
            raise InputError(f"reset takes no options, but was given {', '.join(options)}.")
        super().reset(seed=derive(*seed) if isinstance(seed, Sequence) else seed)
        self._batch.reset(self.np_random)
        observations, *_, info = self._outcome()
        return observations, info

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        if self._ended is None:
            raise gymnasium.error.ResetNeeded("Call reset before step.")
        batch = self._batch
        batch.state.buttons[:] = self._buttons(np.asarray(actions))
        batch.state.buttons[self._ended] = RESTART
        batch.step()
        return self._outcome()

    def render(self) -> Any:
        return tuple(viewer.array() for viewer in self._viewers) or None

    def _buttons(self, actions: Array) -> Array:
        full = self._batch.options.buttons == "full"
        if actions.shape == self.action_space.shape:
            allowed = actions.astype(np.int64) & (1 if full else PAPER_ACTIONS - 1)
            if (allowed == actions).all():
                return allowed @ FULL_BUTTONS if full else allowed
        raise InputError(f"These actions are not {self.num_envs} of {self.single_action_space}.")

    def _outcome(self) -> tuple[Array, Array, Array, Array, Info]:
        batch, state = self._batch, self._batch.state
        for index, viewer in enumerate(self._viewers):
            if state.buttons[index] == RESTART:
                viewer.begin(batch.stage_of(index))
            else:
                viewer.hold(int(state.buttons[index]), batch.options.frame_skip)
        status = state.episodes["status"].copy()
        info = {
            "x": state.episodes["x"].copy(),
            "y": state.episodes["y"].copy(),
            "cleared": status == CLEARED,
            "rewards": state.rewards.copy(),
        }
        everyone = np.ones(self.num_envs, np.bool_)
        info |= {f"_{key}": everyone for key in info}
        self._ended, truncated = status != RUNNING, status == TIMED_OUT
        terminated = self._ended ^ truncated
        return batch.observations.copy(), state.rewards @ _EACH, terminated, truncated, info


def _set_up(
    env: EvoArcadeEnv | EvoArcadeVectorEnv,
    count: int,
    stage: StagePath,
    render_mode: str | None,
    given: Info,
) -> Batch:
    """Check the options, tell `env` how it renders, and make its episodes."""
    options = build(Options, given)
    if render_mode not in (None, *env.metadata["render_modes"]):
        raise unknown("render_mode", str(render_mode), env.metadata["render_modes"])
    if not 1 <= count <= MAX_COLUMNS // options.length:
        raise InputError(f"num_envs must be from 1 to {MAX_COLUMNS // options.length:,}.")
    env.render_mode = render_mode
    env.metadata = env.metadata | {"render_fps": FRAME_RATE / options.frame_skip}
    return Batch(count, None if stage is None else Path(stage), options)


def _spaces(options: Options) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
    """Of one environment's observations and actions."""
    bins = [sensor.bins for sensor in SENSOR_SETS[options.sensors].sensors]
    grid = spaces.Box(0, SPIKED, (GRID, GRID), np.uint8)
    return (
        grid if options.observation == "grid" else spaces.MultiDiscrete(bins),
        spaces.Discrete(PAPER_ACTIONS) if options.buttons == "paper" else spaces.MultiBinary(4),
    )


gymnasium.register(
    "EvoArcade-v0",
    entry_point="game.env:EvoArcadeEnv",
    vector_entry_point="game.env:EvoArcadeVectorEnv",
)
