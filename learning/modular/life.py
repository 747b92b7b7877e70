"""The compiled life of one team: sense, propose, gate, act, learn.

`live` is the only loop. Training, evaluation, races and the microscope differ in their `Rules`
and in how many decisions they ask for at a time.
"""

import numpy as np

from game.chance import below, uniform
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
    begin_at,
)
from game.platformer.rewards import DISTANCE, SIGNALS, hold
from game.platformer.sensors import Sight
from game.platformer.terrain import Record
from game.platformer.wide_sensors import EVERY_SENSOR, sense_all
from game.platformer.world import World, can_stand
from learning.modular.agent import FRAMES_PER_DECISION, PATIENCE, TRACE, Agent, Rules
from learning.modular.equations import (
    BUTTONS,
    Values,
    agreement,
    best_action,
    best_value,
    boltzmann_action,
    button_margin,
    contribution,
    summed,
    temporal_difference,
)
from learning.modular.store import cell_of, is_crowded, row_of, values_at

START_TRIES = 64  # random cells that are tried for a floor to start on


@kernel
def live(
    world: World,
    sight: Sight,
    rules: Rules,
    agent: Agent,
    decisions: int,
    episodes: int,
    losses: int,
) -> bool:
    """Play the world's stages in turn until the agent has made `decisions` decisions in all, ended
    `episodes` episodes, or lost more than `losses`. It then stands ready for the next decision.

    Returns True if it stopped early because its store must grow.
    """
    life, hero = agent.life[0], agent.episode[0]
    wanted = EVERY_SENSOR if rules.watched else np.uint64(0)
    for module in agent.modules:
        wanted |= module["mask"]
    acted = False
    while True:
        if not life["playing"]:
            if life["episodes"] >= episodes or life["episodes"] - life["cleared"] > losses:
                return False
            _start_episode(world, rules, agent)
        life["sensed"] = sense_all(world, hero, agent.enemies, sight, wanted)
        _find_states(agent)
        if acted and rules.learn:
            _learn(rules, agent)
        acted = hero["status"] == RUNNING
        if not acted:
            _end_episode(life, hero)
        if is_crowded(agent.store) or life["decisions"] >= decisions:
            return is_crowded(agent.store)
        if acted:
            action = _summed_gate(rules, agent) if rules.summed else _button_gates(rules, agent)
            _act(world, rules, agent, action)


@inline
def _find_states(agent: Agent) -> None:
    """Each module's state is what its mask lets through. Find that state's row of Q."""
    sensed = agent.life[0]["sensed"]
    for index, module in enumerate(agent.modules):
        module["row"] = row_of(agent.store, index, sensed & module["mask"])


@inline
def _team_values(agent: Agent) -> Values:
    """Σₘ Qₘ(sₘ, ·)."""
    total = values_at(agent.store, agent.modules[0]["row"])
    for module in agent.modules[1:]:
        total = summed(total, values_at(agent.store, module["row"]))
    return total


@inline
def _summed_gate(rules: Rules, agent: Agent) -> int:
    """Draw the action from the sum of the modules' values. Each proposes its own best."""
    if rules.credit:
        for module in agent.modules:
            module["proposal"] = best_action(values_at(agent.store, module["row"]))
    return boltzmann_action(_team_values(agent), rules.tau, agent.rng)


@inline
def _button_gates(rules: Rules, agent: Agent) -> int:
    """Each module draws a proposal, and each button goes to the module that cares most about it."""
    for module in agent.modules:
        module["proposal"] = boltzmann_action(
            values_at(agent.store, module["row"]), rules.tau, agent.rng
        )
    action = 0
    for button in range(len(BUTTONS)):
        most, wish = np.float32(-np.inf), 0
        for module in agent.modules:
            margin = button_margin(
                agent.store.q, cell_of(module["row"], module["proposal"]), button
            )
            wish = module["proposal"] if margin > most else wish
            most = max(most, margin)
        action |= wish & 1 << button
    return action


@inline
def buttons_of(action: int, left_button: bool) -> int:
    return action | LEFT if left_button and action & (DASH | RIGHT) == DASH else action


@inline
def _act(world: World, rules: Rules, agent: Agent, action: int) -> None:
    life, hero = agent.life[0], agent.episode[0]
    buttons = buttons_of(action, rules.left_button)
    if life["decisions"] < len(agent.log):
        agent.log[life["decisions"]] = buttons
    life["action"] = action
    life["decisions"] += 1
    for module in agent.modules:
        for back in range(TRACE - 1, 0, -1):
            module["trace"][back] = module["trace"][back - 1]
        module["trace"][0] = cell_of(module["row"], action)

    hold(world, hero, agent.enemies, buttons, FRAMES_PER_DECISION, agent.signals)

    life["distance"] += agent.signals[DISTANCE]
    life["stalled_for"] = 0 if hero["x"] > life["furthest"] else life["stalled_for"] + 1
    life["furthest"] = max(life["furthest"], hero["x"])
    if life["stalled_for"] >= PATIENCE and hero["status"] == RUNNING:
        hero["status"] = STALLED


@inline
def _learn(rules: Rules, agent: Agent) -> None:
    """Every module learns from the pressed action and its own reward."""
    store, status = agent.store, agent.episode[0]["status"]
    terminal = status in (CLEARED, FELL, CAUGHT)
    team_best = best_action(_team_values(agent)) if rules.summed else 0
    total_error = np.float32(0)
    _pay(agent)
    for module in agent.modules:
        if rules.credit:
            _credit(rules, agent, module)
        if terminal:
            module["next_value"] = 0
        elif rules.summed:
            module["next_value"] = store.q[cell_of(module["row"], team_best)]
        else:
            module["next_value"] = best_value(values_at(store, module["row"]))
        value = store.q[module["trace"][0]]
        module["error"] = temporal_difference(
            module["reward"], rules.gamma, module["next_value"], value
        )
        total_error += module["error"]
    for module in agent.modules:
        if rules.shared_error:
            module["error"] = total_error / np.float32(len(agent.modules))
        change = rules.alpha * module["error"]
        store.q[module["trace"][0]] += change
        store.visits[module["trace"][0]] += np.float32(1)
        if rules.trace_decay:
            for back in range(1, TRACE):
                change *= rules.trace_decay
                store.q[module["trace"][back]] += change


@inline
def _pay(agent: Agent) -> None:
    """Each module's reward for the last decision. Most decisions have no event but distance."""
    for module in agent.modules:
        module["reward"] = module["payments"][DISTANCE] * agent.signals[DISTANCE]
    for event in range(DISTANCE + 1, len(SIGNALS)):
        if agent.signals[event]:
            for module in agent.modules:
                module["reward"] += module["payments"][event] * agent.signals[event]


@inline
def _credit(rules: Rules, agent: Agent, module: Record) -> None:
    """A module's contribution K to its last reward."""
    latest = agreement(module["proposal"], agent.life[0]["action"])
    k = module["k"] = contribution(module["k"], latest, rules.contribution_decay)
    module["sum_reward_k"] += module["reward"] * k
    module["sum_k"] += k * (module["reward"] != 0)


@inline
def _start_episode(world: World, rules: Rules, agent: Agent) -> None:
    life, hero = agent.life[0], agent.episode[0]
    stage = life["next_stage"] % len(world.courses)
    if not rules.learn:
        agent.rng[0] = rules.tie_seed
    course = world.courses[stage]
    column, row = course["start_column"], course["start_row"]
    life["from_start"] = True
    if uniform(agent.rng) < rules.random_starts:
        for _ in range(START_TRIES):
            across, down = below(agent.rng, course["goal"]), below(agent.rng, course["rows"])
            if can_stand(world, course, across, down):
                column, row, life["from_start"] = across, down, False
                break
    begin_at(world, stage, hero, column, row)
    life["next_stage"] += 1
    life["playing"], life["furthest"], life["stalled_for"] = True, hero["x"], 0
    for module in agent.modules:
        module["k"] = 0
        for back in range(TRACE):
            module["trace"][back] = 0  # a cell of nobody's row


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
