import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]


@pytest.fixture(autouse=True)
def private_data_folder(tmp_path, monkeypatch):
    """No test reads or writes the user's own last run or draft."""
    monkeypatch.setenv("EVOARCADE_DATA", str(tmp_path / "data"))


@pytest.fixture
def public_levels():
    folder = ROOT.parent / "shared" / "levels"
    if not folder.is_dir():
        pytest.skip("the public levels are other people's work and are not part of the project")
    return folder
