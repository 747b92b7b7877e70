import json

import pytest

from ui.cli.app import main


def run(capsys, line):
    main(line.split())
    return capsys.readouterr()


def test_duel_as_json(capsys):
    result = json.loads(run(capsys, "duel --rounds 500 --runs 3 --scenario II-2 --json").out)
    assert len(result["payoffs"]) == 3
    assert all(row == -column != 0 for row, column in result["payoffs"])
    assert result["seconds"] > 0


def test_flags_override_the_file(capsys, tmp_path):
    (tmp_path / "a.toml").write_text('row = "ucb"\nruns = 2\nrounds = 100')
    out = run(capsys, f"duel --config {tmp_path}/a.toml --runs 4 --shift -3").out
    assert "row: ucb" in out
    assert "of 4" in out
    assert "shifting by -3 every 100 rounds" in out


def test_a_degenerate_game_is_played_with_a_warning(capsys, tmp_path):
    (tmp_path / "a.csv").write_text("3,0\n5,1")
    line = f"duel --game {tmp_path}/a.csv --column-game {tmp_path}/a.csv --rounds 50 --json"
    out, err = run(capsys, f"{line} --threshold -1")
    assert "Every payoff of the row player is above -1" in err
    assert len(json.loads(out)["warnings"]) == 2
    assert json.loads(run(capsys, f"{line} --threshold 2").out)["warnings"] == []


def test_tournament(capsys):
    line = "tournament --players uniform --players ucb --scenarios reactive --rounds 500"
    best, worst = json.loads(run(capsys, f"{line} --json").out)["ranking"]
    assert (best["player"], worst["player"]) == ("ucb", "uniform")
    assert best["low"] < best["scenarios"]["reactive"]["mean"] < best["high"]
    assert "1 ucb" in run(capsys, line).out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("duel --row stag", "Did you mean 'stga'"),
        ("duel --strategies 2000000", "from 2 to 1,048,576"),
        ("duel --threshold nan", "threshold must be"),
        ("duel --game missing.csv", "Cannot read missing.csv"),
        ("tournament --players sla", "at least two"),
        ("tournament --scenarios II-4", "Unknown scenario"),
    ],
)
def test_bad_input(capsys, line, message):
    with pytest.raises(SystemExit, match="2"):
        run(capsys, line)
    assert message in capsys.readouterr().err
