import json

import numpy as np
import pytest
from PIL import Image

from learning.automata import stga
from learning.automata.match import Match
from learning.automata.player import Beliefs
from learning.automata.registry import PLAYERS
from learning.automata.settings import DuelSettings
from ui.charts.duel import Choices
from ui.cli.app import main
from ui.matrix import exports
from ui.matrix.beliefs import extremes


@pytest.fixture
def tab(driver):
    return driver.show("Matrix")


def settle(driver):
    driver.until(lambda: not driver.window.jobs, seconds=0)
    driver.frames(4, 0)


def test_it_plays_pauses_steps_and_changes_speed(driver, tab):
    def rounds_in_half_a_second():
        before = tab.match.played
        driver.frames(5, 0.1)
        return tab.match.played - before

    assert rounds_in_half_a_second() == pytest.approx(100, abs=1)
    assert "In the paper's game, StGA gathers" in driver.shown()
    driver.press("+")
    assert rounds_in_half_a_second() == pytest.approx(200, abs=1)
    before = tab.match.played
    driver.press(".", ".")
    assert rounds_in_half_a_second() == 0
    assert tab.match.played == before + 2
    driver.press("r")
    settle(driver)
    assert tab.match.played == 0


def test_the_window_and_the_command_line_agree_on_exported_settings(driver, tab, tmp_path, capsys):
    driver.frames(3, 0.1)
    driver.press("x", "v")
    assert "Inside stga" not in driver.shown()
    driver.until(lambda: tab.match.finished)
    assert "End: stga led" in driver.shown()
    settings = next(export for export in tab.exports() if ".toml" in export.suffixes)
    settings.write(tmp_path / "duel.toml")
    capsys.readouterr()
    main(["duel", "--config", str(tmp_path / "duel.toml"), "--json"])
    assert json.loads(capsys.readouterr().out)["payoffs"] == [d.totals for d in tab.match.duels]
    driver.press("l")
    assert not tab.match.finished
    driver.drop(tmp_path / "duel.toml")
    settle(driver)
    assert len(tab.match.settings.extra_shifts) == 1


def test_births_show_when_stepping(driver, tab):
    driver.press("b")
    state = tab.match.first.players[0].state
    assert stga.has_bred(state)
    birth = state["mutated" if "✱ mutation" in driver.shown() else "crossed"]
    assert f"{birth['child']:010b}" in driver.shown().split()
    assert "parent" in driver.shown()


def test_choosing_in_place(driver, tab):
    driver.click("Scenario: fixed")
    driver.click("II-2")
    driver.press("2", "down", "return", "n", "n")
    settle(driver)
    assert tab.match.settings == DuelSettings(scenario="II-2", column="stga-gray", seed=2)
    assert "SLA ends slightly ahead" in driver.shown()
    driver.press("s")
    driver.type("chickn")
    driver.press("return")
    assert "Did you mean 'chicken'" in driver.shown()
    driver.press("ctrl+a")
    driver.type("chicken")
    driver.press("return")
    settle(driver)
    assert "swerve" in driver.shown()


def test_every_player_shows_its_inside_in_a_small_window(driver, tab):
    driver.resize((1024, 640))
    for row, column in zip(list(PLAYERS)[::2], [*list(PLAYERS)[1::2], "sla"], strict=False):
        tab.change(row=row, column=column, strategies=2**20, scenario="reactive", runs=1)
        settle(driver)
        driver.frames(2, 0.1)
        assert {f"Inside {row}", f"Inside {column}"} <= set(driver.shown().split("\n"))


def test_dropped_games(driver, tab, tmp_path):
    (tmp_path / "bad.csv").write_text("1,2\n3,oops")
    (tmp_path / "good.csv").write_text(";left;right\n$up$;3;1\ndown;5;2,5")
    driver.drop(tmp_path / "bad.csv")
    settle(driver)
    assert "row 2, column 2" in driver.shown()
    assert tab.match.game.name == tab.wanted.game == "bid"
    driver.drop(tmp_path / "good.csv")
    settle(driver)
    assert "$up$" in driver.shown()
    assert "Every payoff of the row player is above 0" in driver.shown()
    driver.click("+ 2nd")
    driver.type("good.csv")
    driver.press("return")
    settle(driver)
    assert "2.5, 2.5" in driver.shown()


def test_exports_need_no_window(tmp_path, monkeypatch):
    monkeypatch.setattr(exports, "CLIP_FRAMES", 3)
    for export in exports.match_exports(Match(DuelSettings(rounds=300, runs=2)).finish()):
        for suffix in {".svg", ".csv", ".gif"}.intersection(export.suffixes):
            export.write(tmp_path / f"{export.name}{suffix}")
    assert len(list(tmp_path.glob("*.svg"))) == 4
    assert len((tmp_path / "column-strategies.csv").read_text().splitlines()) == 301
    with Image.open(tmp_path / "duel.gif") as clip:
        assert clip.n_frames == 3


def test_the_best_region_moves_with_the_matrix():
    region = Choices.of(Match(DuelSettings(scenario="II-3", runs=1)).finish(), 0).best_region()
    points = [(500, 513), (500, 1), (1500, 513), (1500, 1)]
    assert region.contains_points(points).tolist() == [True, False, False, True]


def test_bars_keep_the_extremes_of_their_strategies():
    beliefs = Beliefs("value", np.array([0, 1, 4]), np.array([0.5, 0.25, -1.0]), 0.0)
    lows, highs = extremes(beliefs, count=6, bands=3)
    assert (lows.tolist(), highs.tolist()) == ([0.25, 0, -1], [0.5, 0, 0])
