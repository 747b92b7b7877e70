import json

import pytest

from game.platformer.episode import Game
from game.platformer.physics import CLEARED
from game.platformer.stage_file import read_stage
from ui.cli.app import main


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "easy.txt").write_text("M-o-g\nXXXXXX--XX")
    (tmp_path / "[wide].txt").write_text("M\nXXXXX" + "-" * 20 + "XX")
    return tmp_path


def test_json_has_a_row_a_file_with_buttons_that_replay(folder, capsys):
    main(["check", str(folder), "--json"])
    wide, easy = json.loads(capsys.readouterr().out)["stages"]
    assert (wide["name"], wide["clearable"], easy["clearable"]) == ("[wide].txt", False, True)
    game = Game(read_stage(folder / "easy.txt"))
    assert [game.press(int(digit, 16)) for digit in easy["buttons"]][-1].status == CLEARED


def test_words_say_how_far_one_gets_and_once_what_is_simplified(folder, capsys):
    main(["check", str(folder)])
    out, err = capsys.readouterr()
    assert "[wide].txt: Cannot be cleared: got as far as column 6" in out
    assert "1 can be cleared, 1 cannot, 0 undecided" in out
    assert err.count("coins are scenery") == 1


def test_a_bad_file_ends_in_one_line(folder, capsys):
    (folder / "odd.txt").write_text("--~\nXXX")
    with pytest.raises(SystemExit, match="2"):
        main(["check", str(folder)])
    assert "odd.txt, line 1, column 3" in capsys.readouterr().err
