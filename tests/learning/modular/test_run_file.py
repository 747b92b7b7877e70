import zlib
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.errors import InputError
from game.settings import changed
from learning.modular.evaluation import on_unseen
from learning.modular.run import advance, complete, start
from learning.modular.run_file import MAGIC, PREAMBLE, VERSION, load, save
from learning.modular.settings import PRESETS, settings_from
from learning.modular.watching import race
from tests.game.platformer.stages import drawn
from tests.learning.modular.runs import SMALL, everything, small_run

STORED = Path(__file__).with_name("format-1.evo")


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("runs") / "run.evo"


@pytest.mark.parametrize("preset", PRESETS)
def test_five_generations_resumed_to_ten_are_ten_in_one_go(preset, scratch):
    save(small_run(preset=preset, generations=5), scratch)
    state = load(scratch)
    resumed = complete(replace(state, settings=changed(state.settings, generations=10)))
    assert everything(resumed) == everything(small_run(preset=preset, generations=10))


def test_stages_travel_inside_the_run(scratch):
    stage = drawn("M---g----- XXXXXX-XXX")
    state = advance(start(settings_from(SMALL | {"stage": "gone.txt"}), [stage]))
    save(state, scratch)
    assert everything(complete(load(scratch))) == everything(complete(state))


def test_an_untrained_run_can_be_saved(scratch):
    state = start(settings_from(SMALL))
    save(state, scratch)
    assert everything(load(scratch)) == everything(state)


def test_a_run_of_format_1_opens_whole_and_its_champion_still_plays_as_it_did():
    state = load(STORED)
    assert (state.generation, len(state.teams), state.settings.seed) == (4, 2, 1)
    assert on_unseen(state.settings, state.champion.team, 200).cleared == 141
    assert advance(state).generation == 5


def sealed(outline, tables, version=VERSION):
    return (
        PREAMBLE.pack(MAGIC, version, zlib.crc32(outline + tables), len(outline)) + outline + tables
    )


def parts():
    data = STORED.read_bytes()
    end = PREAMBLE.size + PREAMBLE.unpack_from(data)[3]
    return data[PREAMBLE.size : end], data[end:]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: b"", "not an EvoArcade run"),
        (lambda data: b"PK\3\4" + data, "not an EvoArcade run"),
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: data[:-1] + b"\1", "cut short or altered"),
        (lambda data: sealed(*parts(), version=VERSION + 1), "newer EvoArcade"),
        (lambda data: sealed(parts()[0], b"\xff" * len(parts()[1])), "impossible number"),
        (lambda data: sealed(b"\x81\xa8settings\x81\xa1a" + b"\x91" * 10**6, b""), "damaged"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(spoil, message, scratch):
    scratch.write_bytes(spoil(STORED.read_bytes()))
    with pytest.raises(InputError, match=message):
        load(scratch)


@settings(max_examples=300)
@given(
    st.data(),
    st.sampled_from([-1, 0, 1, 12, 99, 2**64 - 1, float("nan"), "x", None, [], [0], [[]]]),
)
def test_a_forged_outline_is_refused_or_is_safe_to_use(scratch, data, value):
    packed, tables = parts()
    holder = outline = msgspec.msgpack.decode(packed)
    while True:
        key = data.draw(
            st.sampled_from([*holder] if isinstance(holder, dict) else range(len(holder)))
        )
        if not (
            isinstance(holder[key], (list, dict)) and holder[key] and data.draw(st.integers(0, 5))
        ):
            break
        holder = holder[key]
    holder[key] = value
    scratch.write_bytes(sealed(msgspec.msgpack.encode(outline), tables))
    try:
        state = load(scratch)
    except InputError as error:
        refusal = str(error)
    else:
        assert len(race(state.settings, state.teams, state.arena.race_stage(0))) == len(state.teams)
        assert advance(state).generation == state.generation + 1
        return
    assert "is damaged" in refusal
