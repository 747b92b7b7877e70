import csv
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.platformer import physics
from game.platformer.episode import Game
from game.platformer.physics import CAUGHT, CLEARED, DASH, FELL, JUMP, LEFT, RIGHT, RUNNING
from game.platformer.stage import SOLIDS
from tests.game.platformer.stages import drawn

TRACES = sorted((Path(__file__).parent / "traces").glob("*.csv"))
BUTTONS = {"left": LEFT, "right": RIGHT, "dash": DASH, "jump": JUMP}
STATUS = {RUNNING: "running", CLEARED: "cleared", FELL: "dead", CAUGHT: "dead"}


def test_all_nine_recordings_are_here():
    assert len(TRACES) == 9


@pytest.mark.parametrize("trace", TRACES, ids=lambda path: path.stem)
def test_follows_the_recording(trace):
    game = Game(drawn(trace.with_suffix(".txt").read_text()))
    for row in csv.DictReader(trace.read_text().splitlines()):
        frame = game.press(sum(bit for name, bit in BUTTONS.items() if row[name] == "1"))
        ours = [frame.x, frame.y, frame.vx, frame.vy]
        ours += [value for enemy in frame.enemies for value in (enemy.x, enemy.y)]
        names = "x", "y", "vx", "vy", "enemy_x", "enemy_y"
        assert ours == pytest.approx([float(row[n]) for n in names if row[n]], abs=0.01), row
        assert frame.on_ground == (row["on_ground"] == "1"), row
        assert STATUS[frame.status] == row["status"], row


@pytest.mark.parametrize(("enemy", "status", "stomps"), [("g", RUNNING, 1), ("y", CAUGHT, 0)])
def test_only_a_walker_can_be_stomped(enemy, status, stomps):
    game = Game(drawn(f"-M---- ------ X{enemy}X--- XXXXXX"))
    for _ in range(8):
        frame = game.press(0)
    assert (frame.status, frame.stomps) == (status, stomps)


def test_a_far_enemy_sleeps_until_it_is_a_tile_outside_the_view():
    game = Game(drawn("M" + "-" * 29 + "g" + "-" * 9 + " " + "X" * 40))
    before = game.frame
    while (frame := game.press(RIGHT)).enemies[0].vx == 0:
        earlier, before = before, frame
    assert earlier.x < 29 * 16 - 128 <= before.x
    assert frame.enemies[0].x == 30 * 16 + 8 - 1.75


def test_time_runs_out_after_3000_frames():
    game = Game(drawn("M" + "-" * 149 + " " + "X" * 150))
    while (frame := game.press(0)).status == RUNNING:
        pass
    assert (frame.status, frame.number) == (physics.TIMED_OUT, 3000)


@given(st.lists(st.tuples(st.integers(0, 15), st.integers(1, 12)), max_size=40))
def test_the_hero_never_enters_a_wall(presses):
    stage = drawn("""
        XXXXXXXXXXXXXXXX
        -----X----------
        --%%-X--XX---X--
        ---------X-%-X--
        M--X---X-----X--
        XXXXXX-XXXXXXXXX""")
    game = Game(stage)
    for buttons, frames in presses:
        for _ in range(frames):
            frame = game.press(buttons)
            for x in (max(frame.x - 4, 0), frame.x + 4):
                for y in (frame.y - 12, frame.y):
                    assert y >= 96 or stage.cells[int(x // 16), int(y // 16)] not in SOLIDS
