import pickle

import gymnasium
import numpy as np
import pygame
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from assets import FOLDER
from game.errors import InputError
from game.platformer.episode import Game
from game.platformer.physics import DASH, JUMP, LEFT, RIGHT
from game.platformer.senses import SENSOR_SETS
from game.platformer.stage_file import stage_text

ID = "game.env:EvoArcade-v0"
pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def on(tmp_path):
    """An environment on a stage given as text, already reset."""

    def make(text, **options):
        (tmp_path / "a.txt").write_text(text)
        env = gymnasium.make(ID, stage=tmp_path / "a.txt", **options)
        env.reset()
        return env

    return make


def finish(env, action):
    steps = [env.step(action)]
    while not any(steps[-1][2:4]):
        steps.append(env.step(action))
    return steps


@pytest.mark.parametrize("options", [{}, {"buttons": "full", "observation": "grid"}])
def test_gymnasium_has_no_complaint(options):
    check_env(gymnasium.make(ID, **options).unwrapped)


def test_the_goal_terminates_and_the_rewards_add_up_to_the_distance(on):
    steps = finish(on("M--------F\nXXXXXXXXXX"), RIGHT)
    *_, terminated, truncated, info = steps[-1]
    assert (terminated, truncated, info["cleared"], info["x"], info["y"]) == (
        True,
        False,
        True,
        144,
        15,
    )
    assert sum(step[1] for step in steps) == pytest.approx(144 - 8)


@pytest.mark.parametrize(("text", "module"), [("M\nXX-------XX", 1), ("M----y\nXXXXXXXXX", 2)])
def test_death_terminates_and_costs_its_module(on, text, module):
    *_, terminated, truncated, info = finish(on(text), RIGHT)[-1]
    assert (terminated, truncated, info["cleared"]) == (True, False, False)
    assert info["rewards"][module] == -100


def test_the_time_limit_truncates(on):
    steps = finish(on("M\nXXXX", frame_skip=30), 0)
    assert (len(steps), *steps[-1][2:4]) == (100, False, True)


def test_full_buttons_drive_the_same_physics_as_the_game():
    env = gymnasium.make(ID, buttons="full", frame_skip=1)
    env.reset(seed=1)
    game = Game(env.unwrapped._batch.stage_of(0))
    for action in np.random.default_rng(0).random((200, 4)) < [0.2, 0.7, 0.5, 0.6]:
        frame, info = game.press(int(action @ [LEFT, RIGHT, DASH, JUMP])), env.step(action)[4]
        assert (info["x"], info["y"]) == (frame.x, frame.y)


@pytest.mark.parametrize("sensors", SENSOR_SETS)
def test_every_sensor_of_a_set_is_measured(sensors):
    envs = gymnasium.make_vec(ID, 64, sensors=sensors, stage=FOLDER / "stages")
    envs.reset(seed=0)
    actions = np.random.default_rng(0).integers(4, 8, (200, 64))
    seen = np.concatenate([envs.step(each)[0] for each in actions])
    assert seen.shape[1] == len(SENSOR_SETS[sensors].sensors)
    assert np.ptp(seen, axis=0).all()


def test_the_grid_shows_what_is_around_the_hero(on):
    grid = on("--%%--\nM--g-y\nXXXXXX", observation="grid", frame_skip=1).step(0)[0]
    assert grid[7:10, 6:12].tolist() == [[0, 0, 1, 1, 0, 0], [0, 0, 0, 3, 0, 4], [2] * 6]


def test_each_batched_episode_has_a_new_stage_and_goes_as_it_would_alone(on):
    envs = gymnasium.make_vec(ID, 3, enemies=3)
    envs.reset(seed=0)
    envs.action_space.seed(0)
    stages = [stage_text(envs._batch.stage_of(1))]
    twin, ended = on(stages[0]), False
    while len(stages) < 8:
        actions = envs.action_space.sample() | RIGHT
        *results, info = envs.step(actions)
        assert results[0] in envs.observation_space
        if ended:
            stages.append(stage_text(envs._batch.stage_of(1)))
            twin = on(stages[-1])
            expected = twin.reset()[0], 0, False, False
        else:
            *expected, alone = twin.step(actions[1])
            assert all(np.array_equal(info[key][1], value) for key, value in alone.items())
        assert all(map(np.array_equal, [result[1] for result in results], expected, strict=True))
        ended = any(expected[2:])
    assert len(set(stages)) == 8


def test_one_seed_gives_one_batch_and_a_copy_goes_on_alike():
    envs, other = gymnasium.make_vec(ID, 4), gymnasium.make_vec(ID, 4)
    other.reset(seed=9)
    assert data_equivalence(envs.reset(seed=5), other.reset(seed=5))
    other = pickle.loads(pickle.dumps(other))
    for _ in range(100):
        assert data_equivalence(envs.step([6] * 4), other.step([6] * 4))


def test_pictures_follow_the_episodes():
    envs = gymnasium.make_vec(ID, 2, render_mode="rgb_array")
    envs.reset(seed=0)
    before = envs.render()
    envs.step([6, 6])
    assert before[0].shape == (448, 800, 3)
    assert not np.array_equal(*before)
    assert not np.array_equal(before[0], envs.render()[0])


def test_closing_leaves_the_hosts_pygame_running():
    pygame.display.init()
    host = pygame.Window("host", (50, 40))
    env = gymnasium.make(ID, render_mode="human")
    env.reset()
    pygame.event.post(pygame.Event(pygame.USEREVENT))
    env.step(RIGHT)
    env.close()
    assert host.get_surface().size == (50, 40)
    assert pygame.event.get(pygame.USEREVENT)
    host.destroy()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"frame_skip": 0}, "frame_skip"),
        ({"frameskip": 2}, "Did you mean 'frame_skip'"),
        ({"buttons": "all"}, "buttons"),
        ({"sensors": "x-ray"}, "sensors"),
        ({"stage": "missing.txt"}, "missing.txt"),
        ({"num_envs": 10**6}, "num_envs"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(InputError, match=message):
        gymnasium.make_vec(ID, **options)


@pytest.mark.parametrize(
    ("buttons", "action"),
    [
        ("paper", 8),
        ("paper", -1),
        ("paper", 0.5),
        ("paper", [1, 1]),
        ("full", 1),
        ("full", [0, 2, 0, 0]),
    ],
)
def test_actions_outside_the_space_are_refused(buttons, action):
    env, envs = gymnasium.make(ID, buttons=buttons), gymnasium.make_vec(ID, 2, buttons=buttons)
    for target, actions in ((env.unwrapped, action), (envs, [action] * 2)):
        target.reset()
        with pytest.raises(InputError):
            target.step(actions)
