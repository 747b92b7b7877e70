import numba
import numpy as np
import pytest

from game.platformer.episode import Game
from game.platformer.physics import DASH, JUMP, LEFT, RIGHT
from game.platformer.rewards import SIGNALS, hold
from game.platformer.senses import SENSOR_SETS
from game.platformer.sensors import readings_of, sight_of
from game.platformer.wide_sensors import EVERY_SENSOR, sense_all
from tests.game.platformer.stages import drawn

sense_all, hold = map(numba.njit, (sense_all, hold))  # as kernels have them


def sensed(game, name="fine"):
    senses, at = SENSOR_SETS[name], (game.world, game.episodes[0], game.enemies[0], sight_of(name))
    bits = sense_all(*at, EVERY_SENSOR)
    pairs = zip(senses.sensors, readings_of(senses, bits), strict=True)
    return {sensor.name: sensor.readings[reading] for sensor, reading in pairs}


def standing(picture):
    game = Game(drawn(picture))
    for _ in range(3):
        game.press(0)
    return game


def paid(game, *presses):
    total, signals = np.zeros((2, len(SIGNALS)), np.float32)
    for buttons in presses:
        if not game.frame.status:
            hold(game.world, game.episodes[0], game.enemies[0], buttons, 3, signals)
            total += signals
    return {name: count for name, count in zip(SIGNALS[1:], total[1:], strict=True) if count}


@pytest.mark.parametrize("name", SENSOR_SETS)
def test_every_bin_has_a_name_and_bits_of_its_own(name):
    senses = SENSOR_SETS[name]
    assert all(len(set(sensor.readings)) == sensor.bins for sensor in senses.sensors)
    assert np.bitwise_or.reduce(senses.fields) == sum(senses.fields)


def test_the_papers_sensors_on_a_drawn_stage():
    game = standing("""
        -------XXXXXXXXX
        M-g----XXXXXXXXX
        XXX---XXXXXXXXXX""")
    assert sensed(game, "coarse") == {
        "enemy_x": "16 to 32 px",
        "enemy_y": "level",
        "enemy_direction": "left",
        "pit_x": "3 tiles",
        "pit_y": "level",
        "pit_width": "3 tiles",
        "step_x": "96+ px",
        "step_y": "below",
        "step_height": "up 2+",
        "vx": "under 1 px/f",
        "vy": "on ground",
        "jump": "ready",
    }


def test_level_ground_shows_nothing_wherever_the_hero_is():
    game = standing("M" + "-" * 59 + " " + "X" * 60)
    first = sensed(game, "wide")
    assert [*first.values()][:9] == ["none"] * 9
    paid(game, *[RIGHT] * 20, *[0] * 12)
    assert game.frame.x > 300
    assert sensed(game, "wide") == first


def test_the_wide_sensors_on_a_drawn_stage():
    game = standing("""
        ------------------------
        ------------------------
        ------------------------
        -----%------------------
        ------------------------
        M-----y-g---------------
        XXXXXXXXXX--XX--XXXXXXXX""")
    expected = {"spikes": "yes", "second_x": "112+ px", "ledge": "5–7 tiles", "island": "1–2 tiles"}
    assert expected.items() <= sensed(game, "wide").items()
    boxed = sensed(standing("XX--- ----- --X-- M-X-- XXXXX"), "wide")
    assert (boxed["ceiling"], boxed["wall"]) == ("3 tiles", "1–2 tiles")


@pytest.mark.parametrize("width", [2, 4, 9, 10])
def test_the_landing_sensor_foretells_a_dashing_jump(width):
    game = standing("-" * 30 + " M" + "-" * 29 + " XX" + "-" * width + "X" * (28 - width))
    foretold = sensed(game, "wide")["leap"] == "in a pit"
    assert ("fall" in paid(game, *[RIGHT | DASH | JUMP] * 10)) == foretold == (width > 8)


def test_a_pit_pays_once_however_often_it_is_jumped():
    game = standing("-" * 40 + " " + "-" * 15 + "M" + "-" * 24 + " " + "X" * 19 + "-" + "X" * 20)
    payments = []
    for direction in (RIGHT, LEFT, RIGHT):
        payments.append(paid(game, *[direction] * 3, *[direction | DASH | JUMP] * 4, *[0] * 8))
        assert game.frame.on_ground
        assert (game.frame.x > 20 * 16) == (direction == RIGHT)
    assert payments == [{"pit jumped": 1}, {}, {}]


def test_each_event_is_signalled():
    assert paid(standing("MX-- XXXX"), RIGHT, RIGHT, RIGHT) == {"wall": 2}
    assert paid(standing("M-------- X-------X"), *[RIGHT] * 9) == {"fall": 1}
    assert paid(standing("M-g------ XXXXXXXXX"), *[RIGHT] * 9) == {"contact": 1}
    assert paid(standing("M-g------ XXXXXXXXX"), JUMP, 0, 0, 0) == {"stomp": 1}
    assert paid(standing("M-g------ XXXXXXXXX"), *[JUMP | RIGHT] * 5) == {"enemy jumped": 1}
