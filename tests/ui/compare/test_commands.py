import csv
import json

import pytest
from PIL import Image

from game.errors import InputError
from learning.studies import comparison
from ui.cli.app import main
from ui.tables import markdown

SMALL = "--seeds 2 --budget 0.05 --unseen 30 --common population=4,updates=1000,validation=10"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a command line in an empty folder, and returns what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(line):
        main(line.split())
        return capsys.readouterr().out

    return run


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("run") / "run.evo"
    small = "--generations 3 --population 4 --updates 1000 --validation 10 --seed 3"
    main(["train", *small.split(), "--out", str(path)])
    return path


def rows(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


def test_compare_writes_what_it_reports_and_can_be_replayed(run, tmp_path):
    line = f"compare --question modules paper,alpha=0.1 {SMALL} --json --out a --format svg"
    setups = json.loads(run(line))["setups"]
    assert [each["setup"] for each in setups] == ["tuned", "one-table", "paper,alpha=0.1"]
    for each, row in zip(setups, rows(tmp_path / "a/table.csv"), strict=True):
        mean = sum(seed["clear_rate"] for seed in each["runs"]) / 2
        assert float(row["clear_rate"]) == each["curve"]["mean"][-1] == pytest.approx(mean)
    assert len(rows(tmp_path / "a/curves.csv")) == 3 * 4
    assert len(rows(tmp_path / "a/runs.csv")) == 3 * 2
    assert "<svg" in (tmp_path / "a/close-up.svg").read_text("utf-8")
    again = run("compare --config a/comparison.toml --threads 1")
    assert again == (tmp_path / "a/table.md").read_text("utf-8")
    assert "not reached (0 of 2)" in again


def test_one_seed_has_no_interval(run):
    result = json.loads(run(f"compare {SMALL.replace('2', '1')} --json"))["setups"][1]
    assert result["margin"] is result["lead_margin"] is result["curve"]["low"][0] is None


def test_ctrl_c_reports_the_figures_so_far(run, capsys, monkeypatch):
    step = comparison.Runner.step

    def interrupted(runner):
        if runner.state.generation == 2:
            raise KeyboardInterrupt
        return step(runner)

    monkeypatch.setattr(comparison.Runner, "step", interrupted)
    with pytest.raises(SystemExit, match="130"):
        run(f"compare {SMALL}")
    assert "Unfinished: the table has 2 of 2 seeds, after 0.024 M of" in capsys.readouterr().out


def test_a_failing_run_is_named_and_the_figures_so_far_are_kept(run, capsys, monkeypatch, tmp_path):
    step = comparison.Runner.step

    def failing(runner):
        if runner.state.generation == 2 and runner.state.settings.preset == "paper":
            raise InputError("Too large.")
        return step(runner)

    monkeypatch.setattr(comparison.Runner, "step", failing)
    with pytest.raises(SystemExit, match="2"):
        run(f"compare {SMALL} --out a")
    assert "In the set-up paper: Too large." in capsys.readouterr().err
    assert len(rows(tmp_path / "a/runs.csv")) == 2 * 2


def test_users_text_stays_text_in_markdown():
    table = markdown({"name": ["a|b <i>*c*", "_d_ alpha_decay"]}, align=False)
    assert table.splitlines()[2:] == [r"| a\|b \<i>\*c\* |", r"| \_d\_ alpha_decay |"]


def test_reproduce_writes_every_figure_and_verdict(run, tmp_path):
    claims = json.loads(run("reproduce --quick --out new/r --json"))["claims"]
    report = (tmp_path / "new/r/report.md").read_text("utf-8")
    names = [f"matrix-figure-{n:02}" for n in range(2, 12)]
    for name in (*names, "platformer-figure-03-k", "platformer-figure-03-reward-k"):
        assert Image.open(tmp_path / f"new/r/{name}.png").width > 1000
        assert rows(tmp_path / f"new/r/{name}.csv")
        assert f"]({name}.png)" in report
    for claim in claims:
        assert f"| {claim['measured']} | {claim['criterion']} | {claim['verdict']} |" in report
    assert {claim["paper"] for claim in claims} == {"platformer", "matrix"}
    assert "quick run" in report


@pytest.mark.parametrize(
    "line", ["reproduce --out .", "compare --out .", "export duel --out a.gif"]
)
def test_nothing_is_replaced_unasked(run, tmp_path, capsys, line):
    (tmp_path / "a.gif").write_text("mine")
    with pytest.raises(SystemExit, match="2"):
        run(line)
    assert "--force" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_exported_settings_give_the_same_run(run, saved, tmp_path):
    run(f"export settings {saved} --out a.toml")
    run(f"export sensor-use {saved} --out saved.csv")
    run("export sensor-use --config a.toml --out again.csv")
    assert len(rows(tmp_path / "saved.csv")) == 3
    assert rows(tmp_path / "saved.csv") == rows(tmp_path / "again.csv")


def test_exported_settings_give_the_same_duel(run, tmp_path):
    duel = "--row ucb --scenario I --rounds 300 --runs 1 --seed 4"
    run(f"export duel-settings {duel} --out a.toml")
    run("export payoff --config a.toml --out a.csv")
    ((total, _),) = json.loads(run(f"duel {duel} --json"))["payoffs"]
    assert float(rows(tmp_path / "a.csv")[-1]["row ucb, run 1"]) == total


def test_charts_and_clips(run, saved, tmp_path):
    run(f"export clear-rate {saved} --out a.pdf")
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
    sensor = json.loads(run(f"train --resume {saved} --json"))["masks"][1][-1]
    run(f"export policy {saved} --module B --up {sensor} --out a.csv")
    assert list(rows(tmp_path / "a.csv")[0])[1:3] == [sensor, "action"]
    run(f"export race {saved} --generation 0 --generation 2 --generation 3 --seconds 1 --out a.gif")
    assert 40 < Image.open(tmp_path / "a.gif").n_frames <= 60


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("compare --question mask", "Did you mean 'masks'"),
        ("compare --seeds 0", "seeds must be"),
        ("export clearrate RUN --out a.png", "Did you mean 'clear-rate'"),
        ("export race RUN --out a.png", "written as .gif"),
        ("export race RUN --generation 4 --out a.gif", "generations 0 to 3"),
        ("export race RUN --seconds 301 --out a.gif", "at most 300"),
        ("export policy RUN --generation 1 --out a.png", "is for a race"),
        ("export modules RUN --out a.png", "modules is fixed"),
        ("export policy RUN --module D --out a.png", "Choose from A, B, C"),
        ("export policy RUN --across x --out a.png", "does not see x"),
        ("export payoff RUN --out a.png", "no duel"),
        ("export settings RUN --rounds 5 --out a.toml", "rounds is a duel's"),
        ("export payoff --out nowhere/a.png", "Cannot write"),
    ],
)
def test_bad_input(run, saved, capsys, tmp_path, line, message):
    with pytest.raises(SystemExit, match="2"):
        run(line.replace("RUN", str(saved)))
    assert message in capsys.readouterr().err
    assert not any(tmp_path.iterdir())
