"""Episodes that an outside learner steps together. Both Gymnasium environments are one of these."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from game.chance import Stream, below, stream
from game.compiled import inline, kernel
from game.errors import unknown
from game.platformer.generator import AIR, ROWS, Heights, fill_stages, generate_world
from game.platformer.physics import RUNNING, Enemies, begin, cell, new_episodes
from game.platformer.rewards import PAPER_SHARES, PAYMENTS, SIGNALS, Signals, hold
from game.platformer.senses import SENSOR_SETS
from game.platformer.sensors import Sight, sight_of
from game.platformer.shape import Shape
from game.platformer.stage import Cells, Stage
from game.platformer.stage_file import read_stages
from game.platformer.terrain import SOLID, Record
from game.platformer.wide_sensors import EVERY_SENSOR, sense_all
from game.platformer.world import World, lay_out, pack, tile_at
from game.settings import about

GRID, BEHIND, ABOVE = 16, 6, 8  # tiles a side, and those left of and above the hero's
WALKER, SPIKED = SOLID + 1, SOLID + 2  # in a grid, after the kinds of tile
RESTART = -1  # in place of buttons: begin a new episode

# The one of the paper's modules that each signal pays.
_PAYEES = tuple(
    next(module for module, share in enumerate(PAPER_SHARES) if signal in share)
    for signal in range(len(SIGNALS))
)


class Options(Shape, frozen=True, kw_only=True):
    frame_skip: Annotated[int, about("Frame skip", "Frames that an action lasts.", 1, 1000)] = 3
    buttons: Annotated[Literal["paper", "full"], about("Buttons", "The action space.")] = "paper"
    observation: Annotated[Literal["sensors", "grid"], about("Observation", "What is seen.")] = (
        "sensors"
    )
    sensors: Annotated[str, about("Sensors", "The set of sensors.")] = "fine"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.sensors not in SENSOR_SETS:
            raise unknown("set of sensors", self.sensors, SENSOR_SETS)


class State(NamedTuple):
    """Arrays with a row an episode."""

    episodes: NDArray[np.void]
    enemies: Enemies
    buttons: NDArray[np.int64]  # to hold in the next step, or RESTART
    readings: NDArray[np.int64]
    grids: NDArray[np.uint8]  # by [episode, row, column]; with no rows where sensors are observed
    rewards: NDArray[np.float64]  # of each module in the last step


class Supply(NamedTuple):
    """Where an episode's stage comes from. With files there are no `cells`."""

    rng: Stream
    cells: Cells  # by [episode, column, row]
    heights: Heights
    features: tuple[int, int, int]  # steps, pits and enemies


class Rules(NamedTuple):
    frame_skip: int
    sight: Sight
    bits: NDArray[np.uint64]  # each sensor's field and shift in what is sensed


class Batch:
    def __init__(self, count: int, path: Path | None, options: Options) -> None:
        self.options = options
        self._stages = read_stages([path]) if path else []
        # With no files, episode i plays stage i of the world, and that is generated anew each time.
        self._world = pack(self._stages) if path else generate_world(options, count, 0)
        senses, sees_grid = SENSOR_SETS[options.sensors], options.observation == "grid"
        self.state = State(
            *new_episodes(self._world, count),
            np.zeros(count, np.int64),
            np.zeros((count, len(senses.sensors)), np.int64),
            np.zeros((count, GRID * sees_grid, GRID), np.uint8),
            np.zeros((count, len(PAPER_SHARES))),
        )
        self.observations = self.state.grids if sees_grid else self.state.readings
        self._supply = Supply(
            stream(),
            np.zeros((0 if path else count, options.length, ROWS), np.uint8),
            np.zeros((1, options.length), np.int64),
            (options.steps, options.pits, options.enemies),
        )
        bits = np.array([senses.fields, senses.shifts], np.uint64)
        rules = Rules(options.frame_skip, sight_of(options.sensors), bits)
        signals = np.zeros(len(SIGNALS), np.float32)
        self._arguments = self._world, self.state, self._supply, rules, signals

    def reset(self, rng: np.random.Generator) -> None:
        """Start every episode. These stages and all that follow depend on `rng` alone."""
        self._supply.rng[0] = rng.bit_generator.random_raw()
        self.state.buttons[:] = RESTART
        self.step()

    def step(self) -> None:
        """Hold `state.buttons`, and fill the rewards and observations."""
        self._compiled_step(*self._arguments)

    def stage_of(self, index: int) -> Stage:
        """The stage that an episode is on."""
        if self._stages:
            return self._stages[int(self.state.episodes[index]["stage"])]
        column, row, goal = self._world.courses[index][["start_column", "start_row", "goal"]].item()
        return Stage("generated", self._supply.cells[index].copy(), (column, row), goal)

    @cached_property
    def _compiled_step(self) -> Callable[..., None]:
        """numba takes longer to look at the arguments' types than to step, so it looks once."""
        return _step.compile(tuple(map(numba.typeof, self._arguments)))  # type: ignore[attr-defined,no-any-return]

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_compiled_step"}


@kernel
def _step(world: World, state: State, supply: Supply, rules: Rules, signals: Signals) -> None:
    for index in range(len(state.episodes)):
        hero, enemies, rewards = state.episodes[index], state.enemies[index], state.rewards[index]
        rewards[:] = 0.0
        if state.buttons[index] == RESTART:
            begin(world, _next_stage(world, supply, index), hero)
        elif hero["status"] == RUNNING:
            hold(world, hero, enemies, state.buttons[index], rules.frame_skip, signals)
            for signal in range(len(PAYMENTS)):
                rewards[_PAYEES[signal]] += PAYMENTS[signal] * signals[signal]

        if state.grids.shape[1]:
            _fill_grid(world, hero, enemies, state.grids[index])
        else:
            sensed, bits = sense_all(world, hero, enemies, rules.sight, EVERY_SENSOR), rules.bits
            for sensor in range(bits.shape[1]):
                state.readings[index, sensor] = (sensed & bits[0, sensor]) >> bits[1, sensor]


@inline
def _next_stage(world: World, supply: Supply, index: int) -> int:
    """One of the files, or a new stage in the place of the episode's last, which is its size."""
    if not len(supply.cells):
        return below(supply.rng, len(world.courses))
    cells = supply.cells[index : index + 1]
    cells[:] = AIR
    fill_stages(cells, supply.heights, *supply.features, supply.rng)
    course = world.courses[index]
    column, spawn, end = course["first_column"], course["first_spawn"], index + 1
    place = World(
        world.courses[index:end],
        world.tiles[column:],
        world.outlooks[column:],
        world.spawns[spawn:],
    )
    lay_out(place, cells[0])
    course["first_column"], course["first_spawn"] = column, spawn
    course["start_row"] = ROWS - 1 - supply.heights[0, 0]
    return index


@inline
def _fill_grid(world: World, hero: Record, enemies: Enemies, grid: NDArray[np.uint8]) -> None:
    left, top = cell(hero["x"]) - BEHIND, cell(hero["y"]) - ABOVE
    for column in range(GRID):
        for row in range(GRID):
            grid[row, column] = tile_at(world, hero, left + column, top + row)
    for index in range(hero["awake"]):
        column, row = cell(enemies[index]["x"]) - left, cell(enemies[index]["y"]) - top
        if 0 <= column < GRID and 0 <= row < GRID:
            kind = SPIKED if enemies[index]["spiked"] else WALKER
            grid[row, column] = max(grid[row, column], kind)
