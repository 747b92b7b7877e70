from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.errors import InputError
from game.matrix.sheets import MAX_SIDE, parse_sheet, read_sheet

PAYOFFS = [[0, -1.5, 2], [1250, 0.25, -3]]
LABELS = (("up", "down"), ("a", "b", "c"))
BARE = [
    "0,-1.5,2\n1250,0.25,-3",
    "0, -1.5, 2,,\r\n\r\n,,,,\r\n1250, .25, -3,,\r\n",
    'My game\n0,−1.5,+2\n"1,250",0.25,(3)\nSource: lecture 4\n',
    "sep=;\n0;-1,5;2\n1.250;0,25;-3",
    "0\t-1,5\t2\n1 250\t25%\t-3",
    '"0","-1,5","2"\n"1250","0,25","-3"',
    "# saved by NumPy\n0.0e+00 -1.5e+00  2.0e+00\n1.25e+03 2.5e-01 -3.0e+00\n",
    ",,,\n,0,-1.5,2\n,1250,0.25,-3",
    ",0,1,2\n0,0,-1.5,2\n1,1250,0.25,-3",
    "row\\col,1,2,3\n1,0,-1.5,2\n2,1250,0.25,-3",
    ",10,20,30\nup,0,-1.5,2\ndown,1250,0.25,-3",
    ",a,b,c\n7,0,-1.5,2\n9,1250,0.25,-3",
    "One, two, three\n,0,1,2\nup,0,-1.5,2\ndown,1250,0.25,-3",
    "Strategy,10,20,30\nup,0,-1.5,2\ndown,1250,0.25,-3",
    "a,b,c\n0,-1.5,2\n1250,0.25,-3",
    "up,0,-1.5,2\ndown,1250,0.25,-3",
]
LABELLED = [
    ",a,b,c\nup,0,-1.5,2\ndown,1250,0.25,-3",
    "Payoffs, as of 2024;;;\n;;;\nstrategy;a;b;c\nup;0;-1,5;2\n\ndown;1250;0,25;-3\n",
    '"a","b","c"\n"up",0,-1.5,2\n"down",1250,0.25,-3',
]


@pytest.mark.parametrize("text", BARE + LABELLED)
def test_files_as_people_save_them(text):
    assert parse_sheet(text)[0].tolist() == PAYOFFS


@pytest.mark.parametrize("text", LABELLED)
def test_labels(text):
    assert parse_sheet(text)[1] == LABELS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(tmp_path, encoding):
    path = tmp_path / "game.txt"
    path.write_bytes("\ta\tb\tc\r\nété\t0\t-1.5\t2\r\nx\t1250\t0.25\t-3\r\n".encode(encoding))
    payoffs, labels = read_sheet(path)
    assert payoffs.tolist() == PAYOFFS
    assert labels[0] == ("été", "x")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Title\n\n1,2\n3,x", "row 4, column 2 is 'x', not a number"),
        ("x,2\n3,4", "row 1, column 1 is 'x'"),
        (",5,7\n3,4,5\n6,7,8", "row 1, column 1 is empty"),
        ("1,2,3\n4,5", "row 2, column 3 is empty"),
        (",a,b,c\nx,1,2\ny,3,4", "row 2, column 4 is empty, under 'c'"),
        (",a,b\ngo left,1,2\nstay put,3,4\ngo right,,", "row 4, column 2 is empty"),
        ("NaN,NaN\n1,2", "row 1, column 1 is 'NaN'"),
        ("1,2\n3,1e999", "row 2, column 2 is 1e999, past the limit"),
        ("1;1.250\n3;4", "row 1, column 2 is 1.250, which may be thousands"),
        ("1,5;2.5\n3;4", "row 1, column 2 is '2.5'"),
        ("bid,a,b\n1,5,6\n2,7,8\n3,9,9", "column 1 may be labels or payoffs"),
        ("bid,1,2,3\na,5,6,7\nb,7,8,9", "row 1 may be labels or payoffs"),
        ("a,1,2\nb,3,4\nTotal,4,6", "looks like a summary"),
        ("", "no payoffs"),
        ("1," * (MAX_SIDE + 1), "limit is 2,048"),
        ("1,2\n" * 10**6, "limit is 2,048"),
    ],
    ids=lambda value: value[:30],
)
def test_faults_are_named(text, message):
    with pytest.raises(InputError, match=message):
        parse_sheet(text)


@given(st.data(), st.sampled_from([",.", ";,", ";.", "\t.", "\t,"]), st.booleans(), st.booleans())
def test_any_matrix_reads_back(data, marks, titled, labelled):
    height, width = data.draw(st.tuples(st.integers(1, 5), st.integers(2, 5)))
    cents = st.lists(st.integers(-99_999, 99_999), min_size=height * width, max_size=height * width)
    payoffs = np.reshape(data.draw(cents), (height, width)) / 100
    rows = [[f"{value:g}".replace(".", marks[1]) for value in row] for row in payoffs]
    if labelled:
        rows = [["", *"abcde"[:width]], *([f"r{k}", *row] for k, row in enumerate(rows))]
    text = "A title\n" * titled + "\n".join(map(marks[0].join, rows))
    assert np.array_equal(parse_sheet(text)[0], payoffs)


@given(st.text(',;\t \n\r"-.e%(#a012', max_size=40))
def test_any_text_gives_a_game_or_a_message(text):
    with suppress(InputError):
        payoffs, labels = parse_sheet(text)
        assert payoffs.size
        assert np.isfinite(payoffs).all()
        assert all(len(names) in (0, n) for names, n in zip(labels, payoffs.shape, strict=True))


@pytest.mark.parametrize("text", ['"3,3","0,5"\n"5,0","-1, -1"', "(3,3);(0,5)\n(5,0);(1,1)"])
def test_pairs_of_payoffs_are_not_taken_for_decimals(text):
    with pytest.raises(InputError, match="may be both players' payoffs"):
        parse_sheet(text)
