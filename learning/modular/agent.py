"""The compiled life of one team: sense, propose, gate, act, learn.

`live` is the only loop. Training, evaluation, races and the microscope differ in their `Rules`
and in how many decisions they ask for at a time.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.chance import Stream, below, uniform
from game.compiled import inline, kernel
from game.platformer.physics import (
    CAUGHT,
    CLEARED,
    DASH,
    FELL,
    LEFT,
    RIGHT,
    RUNNING,
    STALLED,
    Enemies,
    begin,
    begin_at,
)
from game.platformer.rewards import SIGNALS, Signals, hold
from game.platformer.sensors import Sight, sense
from game.platformer.terrain import AIR, SOLID, Record
from game.platformer.world import World, tile_at
from learning.modular.equations import (
    Values,
    agreement,
    best_action,
    boltzmann_action,
    button_margin,
    contribution,
    temporal_difference,
)
from learning.modular.tables import Store, row_of

FRAMES_PER_DECISION = 3
PATIENCE = 40  # decisions without a new furthest x, after which an episode has stalled
TRACE = 8  # decisions that an error passes back over

MODULE = np.dtype(
    [
        ("mask", np.uint64),  # state = what is sensed & mask
        ("row", np.uint64),  # of the present state, in its table
        ("room", np.int64),  # for new states
        ("trace", np.uint64, TRACE),  # the rows of the latest decisions, as a ring
        ("payments", np.float32, len(SIGNALS)),
        *[(name, np.float32) for name in ("reward", "value", "next_value", "error", "k")],
        ("proposal", np.int64),
        *[(name, np.float64) for name in ("sum_reward", "sum_k", "sum_reward_k")],
    ],
    align=True,
)
LIFE = np.dtype(
    [
        *[(name, np.int64) for name in ("next_stage", "decisions", "age", "stalled_for", "action")],
        ("trace", np.uint64, TRACE),  # the actions of the latest decisions, as a ring
        ("sensed", np.uint64),
        ("furthest", np.float64),
        *[(name, np.int64) for name in ("frames", "episodes", "cleared", "cleared_frames")],
        ("progress", np.float64),  # Σ over episodes of the share of the stage covered
        ("playing", np.bool_),
        ("crowded", np.bool_),  # a table ran out of room
        ("from_start", np.bool_),  # only such episodes are counted
    ],
    align=True,
)


class Rules(NamedTuple):
    learn: bool
    summed: bool
    shared_error: bool
    left_button: bool
    tau: np.float32
    alpha: np.float32
    gamma: np.float32
    trace_decay: np.float32
    contribution_decay: np.float32
    random_starts: float
    tie_seed: np.uint64  # outside training, every episode draws the same numbers from this


class Agent(NamedTuple):
    """All that `live` changes."""

    life: NDArray[np.void]  # one LIFE
    episode: NDArray[np.void]  # one EPISODE
    enemies: Enemies
    modules: NDArray[np.void]  # MODULE
    store: Store
    log: NDArray[np.uint8]  # the buttons of its first decisions, as many as fit
    signals: Signals
    rng: Stream


@kernel
def live(
    world: World,
    sight: Sight,
    rules: Rules,
    agent: Agent,
    decisions: int,
    episodes: int,
    losses: int,
) -> None:
    """Play the world's stages in turn until the agent has made `decisions` decisions in all, ended
    `episodes` episodes, or lost more than `losses`. It then stands ready for the next decision."""
    life, hero = agent.life[0], agent.episode[0]
    acted = False
    while True:
        if not life["playing"]:
            if life["episodes"] >= episodes or life["episodes"] - life["cleared"] > losses:
                return
            _start_episode(world, rules, agent)
        life["sensed"] = sense(world, hero, agent.enemies, sight)
        _find_rows(agent, rules.learn)
        if acted:
            acted = False
            if rules.learn:
                _learn(rules, agent)
            if hero["status"] != RUNNING:
                _end_episode(life, hero)
                if life["decisions"] >= decisions or life["crowded"]:
                    return
                continue
        if life["decisions"] >= decisions or life["crowded"]:
            return
        action = _choose(rules, agent)
        buttons = buttons_of(action, rules.left_button)
        _remember(agent, action, buttons)
        hold(world, hero, agent.enemies, buttons, FRAMES_PER_DECISION, agent.signals)
        _watch_for_stalling(life, hero)
        acted = True


@inline
def buttons_of(action: int, left_button: bool) -> int:
    return action | LEFT if left_button and action & (DASH | RIGHT) == DASH else action


@inline
def _find_rows(agent: Agent, claim: bool) -> None:
    """Each module's state, from the sensors in its mask, and that state's row of Q."""
    life, store = agent.life[0], agent.store
    for index, module in enumerate(agent.modules):
        state = life["sensed"] & module["mask"]
        row = module["row"] = row_of(store, index, state)
        if store.states[index, row] != state and claim:
            store.states[index, row] = state
            module["room"] -= 1
            life["crowded"] |= module["room"] <= 0


@inline
def _values(agent: Agent, index: int) -> Values:
    """Qₘ(sₘ, ·): what one module makes of each action in its present state."""
    q = agent.store.q[np.uint64(index), agent.modules[index]["row"]]
    return q[0], q[1], q[2], q[3], q[4], q[5], q[6], q[7]


@inline
def _sum_values(agent: Agent) -> Values:
    """Σₘ Qₘ(sₘ, ·)."""
    q0 = q1 = q2 = q3 = q4 = q5 = q6 = q7 = np.float32(0)
    for index in range(len(agent.modules)):
        q = _values(agent, index)
        q0, q1, q2, q3 = q0 + q[0], q1 + q[1], q2 + q[2], q3 + q[3]
        q4, q5, q6, q7 = q4 + q[4], q5 + q[5], q6 + q[6], q7 + q[7]
    return q0, q1, q2, q3, q4, q5, q6, q7


@inline
def _choose(rules: Rules, agent: Agent) -> int:
    """Each module's proposal, and the action that passes the gates."""
    if rules.summed:
        for index, module in enumerate(agent.modules):
            module["proposal"] = best_action(_values(agent, index))
        return boltzmann_action(_sum_values(agent), rules.tau, agent.rng)
    for index, module in enumerate(agent.modules):
        module["proposal"] = boltzmann_action(_values(agent, index), rules.tau, agent.rng)
    action = 0
    for button in range(3):
        most, wish = np.float32(-np.inf), 0
        for index, module in enumerate(agent.modules):
            margin = button_margin(agent.store.q[index, module["row"]], module["proposal"], button)
            wish = module["proposal"] if margin > most else wish
            most = max(most, margin)
        action |= wish & 1 << button
    return action


@inline
def _remember(agent: Agent, action: int, buttons: int) -> None:
    life = agent.life[0]
    if life["decisions"] < len(agent.log):
        agent.log[life["decisions"]] = buttons
    place = np.uint64(life["age"]) % np.uint64(TRACE)
    life["action"] = life["trace"][place] = action
    for module in agent.modules:
        module["trace"][place] = module["row"]
    life["age"] += 1
    life["decisions"] += 1


@inline
def _learn(rules: Rules, agent: Agent) -> None:
    """Every module learns from the pressed action and its own reward."""
    life, status = agent.life[0], agent.episode[0]["status"]
    latest, action = np.uint64(life["age"] - 1), np.uint64(life["action"])
    terminal = status in (CLEARED, FELL, CAUGHT)
    team_best = best_action(_sum_values(agent)) if rules.summed else 0
    total = np.float32(0)
    for index, module in enumerate(agent.modules):
        reward = np.float32(0)
        for signal in range(len(SIGNALS)):
            reward += module["payments"][signal] * agent.signals[signal]
        k = contribution(
            module["k"],
            np.float32(agreement(module["proposal"], life["action"])),
            rules.contribution_decay,
        )
        module["reward"], module["k"] = reward, k
        module["sum_reward"] += reward
        module["sum_reward_k"] += reward * k
        module["sum_k"] += k * (reward != 0)

        after = _values(agent, index)
        best = team_best if rules.summed else best_action(after)
        row = module["trace"][latest % np.uint64(TRACE)]
        module["value"] = agent.store.q[index, row, action]
        module["next_value"] = (
            np.float32(0) if terminal else agent.store.q[index, module["row"], np.uint64(best)]
        )
        module["error"] = temporal_difference(
            reward, rules.gamma, module["next_value"], module["value"]
        )
        total += module["error"]
        agent.store.visits[index, row, action] += np.float32(1)
    depth = min(life["age"], TRACE if rules.trace_decay else 1)
    for index, module in enumerate(agent.modules):
        if rules.shared_error:
            module["error"] = total / np.float32(len(agent.modules))
        change = rules.alpha * module["error"]
        for back in range(depth):
            place = (latest - np.uint64(back)) % np.uint64(TRACE)
            agent.store.q[index, module["trace"][place], life["trace"][place]] += change
            change *= rules.trace_decay


@inline
def _watch_for_stalling(life: Record, hero: Record) -> None:
    life["stalled_for"] = 0 if hero["x"] > life["furthest"] else life["stalled_for"] + 1
    life["furthest"] = max(life["furthest"], hero["x"])
    if life["stalled_for"] >= PATIENCE and hero["status"] == RUNNING:
        hero["status"] = STALLED


@inline
def _start_episode(world: World, rules: Rules, agent: Agent) -> None:
    life, hero = agent.life[0], agent.episode[0]
    stage = life["next_stage"] % len(world.courses)
    life["next_stage"] += 1
    if not rules.learn:
        agent.rng[0] = rules.tie_seed
    begin(world, stage, hero)
    life["from_start"] = True
    if uniform(agent.rng) < rules.random_starts:
        course = world.courses[stage]
        for _ in range(64):
            column, row = below(agent.rng, course["goal"]), below(agent.rng, course["rows"])
            if (
                tile_at(world, hero, column, row) != SOLID
                and tile_at(world, hero, column, row + 1) != AIR
            ):
                begin_at(world, stage, hero, column, row)
                life["from_start"] = False
                break
    life["playing"], life["furthest"] = True, hero["x"]
    life["age"] = life["stalled_for"] = 0
    for module in agent.modules:
        module["k"] = 0


@inline
def _end_episode(life: Record, hero: Record) -> None:
    life["playing"] = False
    life["frames"] += hero["frame"]
    if life["from_start"]:
        life["episodes"] += 1
        life["progress"] += life["furthest"] / hero["goal_x"]
        if hero["status"] == CLEARED:
            life["cleared"] += 1
            life["cleared_frames"] += hero["frame"]
