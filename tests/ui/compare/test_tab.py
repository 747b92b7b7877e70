import pytest

from game.settings import changed, to_toml
from learning.studies import comparison
from learning.studies.setups import QUESTIONS, ComparisonSettings
from ui.compare.summary import summary

SMALL = ComparisonSettings(
    seeds=2, budget=0.05, unseen=30, common="population=4,updates=1000,validation=10"
)


@pytest.fixture
def tab(driver, tmp_path):
    """With a small comparison dropped on it, and finished."""
    tab = driver.show("Compare")
    assert "Start" in driver.shown()
    (tmp_path / "small.toml").write_text(to_toml(SMALL), "utf-8")
    driver.drop(tmp_path / "small.toml")
    driver.until(lambda: tab.comparison.finished)
    return tab


def test_a_question_takes_one_click_and_gives_the_commands_figures(driver, tab):
    first = tab.comparison
    driver.click("Do modules beat one big table?")
    driver.until(lambda: "Finished" in driver.shown() and "\none-table\n" in driver.shown())
    settings = changed(SMALL, setups=QUESTIONS["modules"].setups)
    for row in summary(list(comparison.run(comparison.plan(settings)))[-1]):
        assert "\n".join(text or "–" for text in row.values()) in driver.shown()
    driver.press("3", "z")
    assert tab.comparison is first
    assert "above 90%" in driver.shown()


def test_pause_go_on_and_cancel(driver, tab):
    tab.change(budget=500)
    driver.until(lambda: tab.begun)
    driver.press("space")
    driver.until(lambda: not driver.window.jobs)
    paused = tab.comparison.progress
    assert "Paused at" in driver.shown()
    driver.press("space")
    driver.until(lambda: tab.comparison.progress > paused)
    driver.click("Cancel")
    driver.until(lambda: not driver.window.jobs)
    assert "Cancelled at" in driver.shown()
    assert "Unfinished" in driver.shown()
    assert tab.exports()


def test_choosing_and_making_setups(driver, tab):
    driver.press("c")
    driver.click("2  paper")
    driver.click("random-buttons")
    driver.press("ctrl+n", "right")
    assert "Generations" not in driver.shown()
    driver.press("return")
    driver.press("return")
    assert tab.settings.setups == ("tuned", "random-buttons", "paper")
    driver.until(lambda: tab.comparison.finished)


def test_a_dropped_run_joins_and_a_bad_one_changes_nothing(driver, tab, tmp_path):
    (tmp_path / "bad.toml").write_text("alpah = 0.1")
    driver.drop(tmp_path / "bad.toml")
    assert "Did you mean 'alpha'" in driver.shown()
    assert tab.comparison.finished
    (tmp_path / "mine.toml").write_text("alpha = 0.1")
    driver.drop(tmp_path / "mine.toml")
    driver.until(lambda: tab.comparison.finished)
    assert tab.comparison.outcomes[2].settings.alpha == 0.1


def test_an_edited_test_stage_is_played_anew(driver, tab, tmp_path):
    stage, rates = tmp_path / "test.txt", []
    for text in ("MF\nXX", "-X-\n" * 9 + "MXF\nXXX"):
        stage.write_text(text)
        tab.change(test_stage=[str(stage)])
        driver.until(lambda: tab.comparison.finished)
        rates.append(tab.comparison.outcomes[0].clear_rate.mean)
    assert rates == [1, 0]


def test_the_table_is_exported(driver, tab, tmp_path):
    driver.press("ctrl+e")
    driver.click("MD")
    driver.press("return")
    driver.until((tmp_path / "table.md").exists)
    assert "| paper " in (tmp_path / "table.md").read_text("utf-8")


def test_a_workers_error_is_shown(driver, tab, monkeypatch):
    monkeypatch.setattr(comparison.Runner, "step", lambda runner: 1 / 0)
    tab.restart()
    with pytest.raises(ZeroDivisionError):
        driver.until(lambda: False, timeout=10)
    driver.until(lambda: tab.job.ended)


def test_ending_a_long_comparison_takes_a_confirmation(driver, tab, monkeypatch):
    monkeypatch.setattr("ui.compare.tab.WORTH_ASKING", 1)
    tab.change(budget=500)
    driver.until(lambda: tab.begun)
    driver.press("2", "escape")
    assert (tab.job.running, tab.settings.setups) == (True, SMALL.setups)
    driver.press("2", "return")
    assert tab.settings.setups == QUESTIONS["modules"].setups
    tab.cancel()


def test_replacing_a_comparison_and_closing_the_window_keep_the_figures(driver, tab, tmp_path):
    tab.change(seeds=3)
    driver.until(lambda: tab.comparison.finished)
    driver.press("ctrl+q")
    files = (tmp_path / "data" / "comparisons").glob("*/runs.csv")
    rows = sorted(len(file.read_text("utf-8").splitlines()) - 1 for file in files)
    assert rows == [2 * 2, 2 * 3]
