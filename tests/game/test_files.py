from typing import Annotated, Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.errors import InputError
from game.files import read_text, writing
from game.settings import TOML_LIMIT, Settings, about, build, read_toml, to_toml


class Example(Settings, frozen=True, kw_only=True):
    count: Annotated[int, about("Count", "How many.", 1, 9)] = 3
    learning_rate: Annotated[float, about("Rate", "How fast.", 0, 1)] = 0.5
    kind: Annotated[Literal["one", "other"], about("Kind", "Which.")] = "one"
    names: Annotated[tuple[str, ...], about("Names", "Whose.")] = ()


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("é and space") / "file.toml"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_reads_the_same_however_it_was_saved(path, encoding):
    path.write_bytes("é,€\r\n1".encode(encoding))
    assert read_text(path, 99) == "é,€\r\n1"


def test_a_name_that_no_run_file_could_hold_is_refused_before_any_work(tmp_path):
    with pytest.raises(InputError, match=r"caf\?\.txt: its name is not UTF-8"):
        read_text(tmp_path / "caf\udce9.txt", 99)


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    (tmp_path / "run").write_text("old")
    with pytest.raises(InputError, match="No space left"), writing(tmp_path / "run") as file:  # noqa: PT012
        file.write(b"new")
        raise OSError(28, "No space left on device")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


@given(st.integers(1, 9), st.floats(0, 1), st.lists(st.text(), max_size=3))
def test_settings_come_back_from_toml(path, count, rate, names):
    settings = build(Example, {"count": count, "learning-rate": rate, "names": names})
    path.write_bytes(to_toml(settings).encode())
    assert build(Example, read_toml(Example, path)) == settings


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cuont = 2", "Did you mean 'count'"),
        ("count = 2.5", "whole number from 1 to 9"),
        ("count = " + "9" * 5000, "file.toml"),
        ("learning_rate = nan", "number from 0 to 1"),
        ("learning_rate = 0,5", "line 1"),
        ("learning_rate = 0\nlearning-rate = 1", "given twice"),
        ("kind = 'otter'", "Did you mean 'other'"),
        ("names = " + "[" * 10**5, "file.toml"),
        ("#" * (TOML_LIMIT + 1), "larger than the limit"),
    ],
    ids=range(9),
)
def test_bad_toml_is_refused_with_its_cause(path, text, message):
    path.write_text(text)
    with pytest.raises(InputError, match=message):
        read_toml(Example, path)


@given(st.integers(0, 200), st.binary(max_size=4), st.integers(0, 200))
def test_spoiled_toml_is_read_or_refused(path, start, junk, end):
    good = to_toml(Example()).encode()
    path.write_bytes(good[:start] + junk + good[end:])
    try:
        outcome = 1 <= build(Example, read_toml(Example, path)).count <= 9
    except InputError as error:
        outcome = "file.toml" in str(error)
    assert outcome
