from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.errors import InputError
from game.platformer.episode import Game
from game.platformer.generator import generate
from game.platformer.physics import RIGHT
from game.platformer.shape import Shape
from game.platformer.stage import MAX_COLUMNS, MAX_ROWS
from game.platformer.stage_file import (
    parse_stage,
    read_stage,
    read_stages,
    simplified,
    stage_text,
    write_stage,
)
from game.platformer.world import pack

CLEAN = "--------\n---%%---\n-M--y-F-\nXXX-XXXX\n"


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", " \t\n").encode(),
        ("\n" + CLEAN.replace("\n", "\n  \n")).encode(),
        b"-\n---%%\n-M--y-F\nXXX-XXXX",
    ],
    ids=["crlf", "cr", "bom", "utf-16", "trailing spaces", "blank lines", "short rows"],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(tmp_path, data):
    (tmp_path / "a.txt").write_bytes(data)
    stage = read_stage(tmp_path / "a.txt")
    assert (stage_text(stage), stage.start, stage.goal) == (CLEAN, (1, 2), 6)


def test_without_markers_the_start_is_the_lowest_floor_of_the_first_column_with_one():
    stage = parse_stage("X----\nX-%--\nX----\nX-XX-\nX-XXX", "a")
    assert (stage.start, stage.goal) == ((2, 2), 4)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n----\n--é-\nXXXX", "line 3, column 3: 'é'"),
        ("----\n- --\nXXXX", "line 2, column 2: ' '"),
        (" \n\n", "empty"),
        ("----\n-M-F", "no floor"),
        ("XXXX\nXXXX", "no floor"),
        ("M-M-\nXXXX", "more than one 'M'"),
        ("-F-F\nXXXX", "more than one 'F'"),
        ("F-M-\nXXXX", "left of the goal"),
        ("--\n" + "X" * (MAX_COLUMNS + 1), "limit"),
        ("--\n" * MAX_ROWS + "XX", "limit"),
    ],
    ids=lambda text: text[:24],
)
def test_a_bad_file_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        parse_stage(text, "a.txt")


def test_folders_give_their_stages_in_natural_order_and_each_file_once(tmp_path):
    for name in ("l-10.txt", "l-2.TXT", "more/l-1.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(CLEAN)
    for name in ("LICENSE.md", "README.txt", "._l-2.txt"):
        (tmp_path / name).write_text("Some words.")
    names = [stage.name for stage in read_stages([tmp_path, tmp_path / "l-10.txt"])]
    assert names == ["l-2.TXT", "l-10.txt", "l-1.txt"]
    (tmp_path / "empty").mkdir()
    with pytest.raises(InputError, match="no stage files"):
        read_stages([tmp_path / "empty"])


@pytest.mark.parametrize("goal", [100, 149])
def test_a_written_stage_reads_back_as_the_same_world(tmp_path, goal):
    stage = replace(generate(Shape(enemies=5), 1), goal=goal)
    write_stage(stage, tmp_path / "a.txt")
    for written, read in zip(pack([stage]), pack([read_stage(tmp_path / "a.txt")]), strict=True):
        assert np.array_equal(written, read)


def test_only_what_a_file_holds_is_said_to_be_simplified():
    assert simplified([parse_stage(CLEAN, "a")]) == ""
    note = simplified([parse_stage("-o-B\nXXXX", "a")] * 2)
    assert note == "Simplified here: cannons don't fire; coins are scenery."


@given(st.text("---XXX%|gyMF \n\n\r", max_size=60) | st.text(max_size=20))
def test_any_text_is_refused_or_can_be_played_and_written(text):
    try:
        stage = parse_stage(text, "a")
    except InputError:
        return
    again = parse_stage(stage_text(stage), "a")
    assert (again.start, again.goal) == (stage.start, stage.goal)
    assert Game(again).press(RIGHT) == Game(stage).press(RIGHT)
