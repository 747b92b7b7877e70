import json
import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from learning.modular import run_file
from tests.conftest import ROOT
from ui.cli.app import main
from ui.cli.signals import STOPS
from ui.recent_runs import recent

SMALL = ["--population", "6", "--updates", "800", "--validation", "20"]
COMMAND = [sys.executable, str(ROOT / "main.py")]


@pytest.fixture
def figures(capsys, tmp_path, monkeypatch):
    """Runs a command with --json in a folder whose name has a space and an accent."""
    (folder := tmp_path / "mes expériences").mkdir()
    monkeypatch.chdir(folder)

    def run(*words):
        main([*map(str, words), "--json"])
        return json.loads(capsys.readouterr().out)

    return run


def test_a_resumed_run_is_the_run_in_one_go(figures):
    figures("train", *SMALL, "--generations", 5, "--out", "run.evo", "--threads", 1)
    resumed = figures("train", "--resume", "run.evo", "--generations", 10)
    whole = figures("train", *SMALL, "--generations", 10, "--threads", 2)
    assert resumed | {"seconds": 0} == whole | {"seconds": 0}
    assert (len(whole["history"]), len(whole["masks"])) == (10, 3)
    assert 0.9 < whole["frames"] / (10 * 6 * 800 * 3) <= 1
    assert figures("train", "--resume", "run.evo")["generations"] == 10


def test_flags_override_the_file_and_the_file_the_preset(figures, tmp_path):
    (tmp_path / "c.toml").write_text('preset = "paper"\nalpha = 0.1\nseed = 3\ngenerations = 1')
    settings = figures("train", *SMALL, "--config", tmp_path / "c.toml", "--seed", 4)["settings"]
    assert (settings["gate"], settings["alpha"], settings["seed"]) == ("per-button", 0.1, 4)


def test_max_seconds_alone_lifts_the_generation_limit(figures, monkeypatch):
    clock = iter(range(10**6))
    monkeypatch.setattr("ui.cli.train.perf_counter", lambda: next(clock))  # a second a generation
    tiny = ["--population", 1, "--updates", 100, "--validation", 1, "--max-seconds", 120]
    assert figures("train", *tiny)["generations"] == 120
    assert figures("train", *tiny, "--generations", 7)["generations"] == 7


def test_evaluate_plays_unseen_stages_or_each_file_once(figures):
    samples = ROOT / "assets" / "stages"
    trained = figures("train", *SMALL, "--generations", 2, "--stage", samples, "--out", "run.evo")
    assert trained["settings"]["preset"] == "wide"
    unseen = figures("evaluate", "run.evo", "--count", 450, "--threads", 2)
    assert unseen == figures("evaluate", "run.evo", "--count", 450, "--threads", 1)
    assert unseen["stages"] == 450
    files = figures("evaluate", "run.evo", "--stage", samples)
    assert files["stages"] == len(list(samples.glob("*.txt")))
    assert files["clear_rate"] == trained["history"][-1]["champion_clear_rate"]


def test_progress_counts_from_the_start(figures, tmp_path):
    rows = ["X-X-"] * 7 + ["XMXF", "XXXX"]
    (tmp_path / "boxed.txt").write_text("\n".join("-" * 40 + row for row in rows))
    figures("train", *SMALL, "--generations", 1, "--out", "run.evo")
    (boxed,) = figures("evaluate", "run.evo", "--stage", tmp_path / "boxed.txt")["files"]
    assert 0 <= boxed["progress"] <= 4 / 24  # the wall is 4 px away, and the goal 24


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("train --out mine.evo", "mine.evo exists"),
        ("train --out nowhere/run.evo", "Cannot write nowhere"),
        ("train --preset auto --no-evolve-masks", "needs masks that evolve"),
        ("train --resume mine.evo", "not an EvoArcade run"),
        ("train --resume run.evo --seed 9", "keeps its settings"),
        ("train --resume run.evo --generations 1", "already has 2"),
        ("train --alpha nan", "alpha must be"),
        ("train --max-seconds nan", "above 0"),
        ("train --populaton 5", "population"),
        ("train --config none.toml", "Cannot read none.toml"),
        ("evaluate run.evo --count 0", "count"),
        ("evaluate .", "not a file"),
    ],
)
def test_bad_input_is_named_and_loses_nothing(figures, capsys, tmp_path, words, message):
    figures("train", *SMALL, "--generations", 2, "--out", "run.evo")
    (folder := tmp_path / "mes expériences").joinpath("mine.evo").write_text("precious")
    before = {each: each.read_bytes() for each in folder.iterdir()}
    with pytest.raises(SystemExit) as stop:
        figures(*words.split())
    out, errors = capsys.readouterr()
    assert (bool(stop.value.code), out, message in errors) == (True, "", True)
    assert {each: each.read_bytes() for each in folder.iterdir()} == before


def test_a_run_that_cannot_be_saved_is_kept_for_the_window(figures, monkeypatch, capsys):
    monkeypatch.setattr("ui.cli.train.check_writable", lambda path: None)  # it goes while training
    with pytest.raises(SystemExit):
        figures("train", *SMALL, "--generations", 2, "--out", "gone/run.evo")
    assert "Cannot write gone" in capsys.readouterr().err
    assert [run_file.load(path).generation for path in recent().values()] == [2]


@pytest.mark.parametrize("stop", [each for each in signal.Signals if each.name in STOPS])
def test_a_request_to_stop_keeps_the_last_finished_generation(tmp_path, stop):
    words = ["train", *SMALL, "--generations", "5000", "--json", "--out", tmp_path / "run.evo"]
    with subprocess.Popen(
        [*COMMAND, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as job:
        job.stderr.readline()  # the first report of progress
        job.send_signal(stop)
        out, errors = job.communicate()
    assert (job.returncode, b"Traceback" in errors) == (130, False)
    assert (
        0 < run_file.load(tmp_path / "run.evo").generation == json.loads(out)["generations"] < 5000
    )


@pytest.mark.skipif(not hasattr(os, "fork"), reason="a hundred fresh starts would take minutes")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_run_killed_at_any_moment_leaves_a_file_that_opens(figures, monkeypatch, tmp_path):
    figures("train", *SMALL, "--generations", 1, "--out", "run.evo")
    monkeypatch.setattr("ui.cli.train.SAVE_EVERY", 0)  # so that many kills land within a save
    rng, path, generations = random.Random(0), tmp_path / "mes expériences" / "run.evo", [1]
    for _ in range(100):
        if not (child := os.fork()):
            try:
                main(["train", "--resume", "run.evo", "--generations", "1000"])
            finally:
                os._exit(1)
        time.sleep(rng.uniform(0, 0.1))
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        generations.append(run_file.load(path).generation)
    assert generations == sorted(generations) != [1] * 101


def test_a_closed_pipe_ends_quietly():
    words = ["train", *SMALL, "--generations", "1", "--json"]
    with subprocess.Popen(
        [*COMMAND, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as job:
        job.stdout.close()
        errors = job.stderr.read()
    assert (job.returncode, b"Error" in errors) == (1, False)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no device that is always full")
def test_output_to_a_full_disk_gets_one_line():
    with Path("/dev/full").open("wb") as full:
        job = subprocess.run([*COMMAND, "--help"], stdout=full, stderr=subprocess.PIPE, check=False)
    assert (job.returncode, job.stderr) == (1, b"evoarcade: No space left on device.\n")


def test_help_loads_nothing_heavy():
    code = "import sys; from ui.cli.app import main; main(['train', '--help']); print(*sys.modules)"
    out = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, check=True)
    assert b"--mutation-decay" in out.stdout
    assert not {b"numpy", b"numba", b"pygame", b"matplotlib"} & set(out.stdout.split())


def test_bench_gives_a_figure_for_every_row(figures):
    groups = ["training", "scaling", "matrix", "gymnasium", "start"]
    rows = figures("bench", "--quick", *(f"--only={group}" for group in groups))["rows"]
    assert len({row["what"] for row in rows if row["value"] > 0}) == len(rows) > 25
    assert rows[-1]["what"] == "Start to the first race, warm"
