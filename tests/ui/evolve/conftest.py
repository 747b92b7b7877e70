import pytest

from game.settings import to_toml
from learning.modular.settings import settings_from

SMALL = {"population": 8, "updates": 1500, "validation": 20, "generations": 4, "length": 100}


@pytest.fixture
def begin(driver, tmp_path):
    """Drop a file of settings for a small run on the window. Returns the tab, once it has begun."""

    def begin(**values):
        tab, settings = driver.window.tab or driver.show("Evolve"), settings_from(SMALL | values)
        path = tmp_path / "small.toml"
        path.write_text(to_toml(settings), encoding="utf-8")
        driver.drop(path)
        driver.until(lambda: tab.settings == settings, seconds=0)
        return tab

    return begin


@pytest.fixture
def finish(driver):
    """Train to the end with the visualisation off, then pause on the last generation's race."""

    def finish(tab):
        driver.press("v")
        driver.until(lambda: tab.state.finished and tab.programme.race.lineup.state is tab.state)
        driver.press("v", "space", "right")
        driver.until(lambda: not driver.window.jobs)
        return tab

    return finish


@pytest.fixture
def tab(begin, finish):
    return finish(begin())
