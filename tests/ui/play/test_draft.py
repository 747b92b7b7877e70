from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.errors import InputError
from game.platformer.stage_file import parse_stage, stage_text
from game.platformer.world import pack
from ui.play.draft import Draft

TEXT = "------\n-M--F-\nXXXXXX\n"


@pytest.fixture
def draft():
    return Draft(parse_stage(TEXT, "a"))


def test_a_stroke_is_one_step_and_goes_around_the_markers(draft):
    draft.paint(ord("#"), (0, 1), (2, 1))
    draft.paint(ord("#"), (2, 1), (5, 1))
    assert stage_text(draft.stage) == "------\n#M##F#\nXXXXXX\n"
    draft.travel(-1)
    assert (stage_text(draft.stage), draft.unsaved) == (TEXT, False)
    draft.travel(1)
    assert draft.unsaved


def test_painting_after_undo_forgets_what_was_undone(draft):
    draft.paint(ord("g"), (0, 0), (0, 0))
    draft.travel(-1)
    draft.paint(ord("y"), (1, 0), (1, 0))
    draft.travel(1)
    assert stage_text(draft.stage).startswith("-y----")


def test_a_longer_stage_carries_on_its_ground_and_moves_the_goal(draft):
    draft.resize(2, 1)
    assert stage_text(draft.stage) == "--------\n--------\n-M----F-\nXXXXXXXX\n"


@pytest.mark.parametrize(
    ("character", "end", "message"),
    [("-", (5, 2), "floor"), ("M", (5, 1), "left of the goal"), ("F", (0, 1), "left of the goal")],
)
def test_an_edit_that_no_file_could_hold_is_refused(draft, character, end, message):
    with pytest.raises(InputError, match=message):
        draft.paint(ord(character), (0, 2), end)
    assert not draft.unsaved


SHARES = st.tuples(*[st.floats(0, 0.99)] * 2)


@given(
    st.lists(
        st.tuples(st.sampled_from(b"X%#g-MF"), SHARES, SHARES)
        | st.tuples(*[st.integers(-3, 3)] * 2)
    )
)
def test_every_draft_reads_back_from_its_file(edits):
    draft = Draft(parse_stage(TEXT, "a"))
    for edit in edits:
        with suppress(InputError):
            if len(edit) == 2:
                draft.resize(*edit)
            else:
                ends = (np.array(edit[1:]) * draft.stage.cells.shape).astype(int).tolist()
                draft.paint(edit[0], *map(tuple, ends))
        read = parse_stage(stage_text(draft.stage), "a")
        assert all(map(np.array_equal, pack([read]), pack([draft.stage]), strict=True))
