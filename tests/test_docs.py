"""Each page's `python` blocks and `evoarcade` commands run, in order, in an empty folder."""

import re
import shlex
import subprocess
import sys

import pytest

from tests.conftest import ROOT
from ui.cli.app import main

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def commands(page):
    lines = "".join(blocks(page, "sh")).splitlines()
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("evoarcade ")]


@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=lambda page: page.name)
def test_commands_run(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "assets").symlink_to(ROOT / "assets")
    for words in commands(page):
        main(words)
        assert any(capsys.readouterr()), words


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name
)
def test_examples_run(page, tmp_path, monkeypatch):
    """In a process of their own, since an example may add a player or a tab."""
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    (script := tmp_path / "example.py").write_text("\n".join(blocks(page, "python")), "utf-8")
    done = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_named_files_exist(page):
    text = page.read_text("utf-8")
    links = [page.parent / link for link in re.findall(r"\]\((?!http)([^)#]+)", text)]
    files = [ROOT / name for name in re.findall(r"`((?:game|learning|ui|tests)/[\w/.-]+)`", text)]
    assert [path for path in links + files if not path.exists()] == []
