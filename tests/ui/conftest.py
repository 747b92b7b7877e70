import pytest

from tests.ui.driver import Driver


@pytest.fixture
def driver(monkeypatch, tmp_path):
    """The real window, with no tab built yet and its file dialogs in a temporary folder."""
    driver = Driver(monkeypatch)
    driver.window.folder = tmp_path
    yield driver
    driver.close()
