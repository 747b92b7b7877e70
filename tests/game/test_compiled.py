import os
import shutil
import subprocess
import sys

import pytest

from tests.conftest import ROOT

CALLEE = "from game.compiled import inline\n@inline\ndef part():\n    return {}\n"
CALLER = (
    "from game.compiled import kernel\nfrom game.callee import part\n"
    "@kernel\ndef whole():\n    return part()\n"
)


@pytest.fixture
def answer(tmp_path):
    """What a kernel returns in a new process, when the part that it calls returns `number`."""
    (tmp_path / "game").mkdir()
    shutil.copy(ROOT / "game" / "compiled.py", tmp_path / "game")
    (tmp_path / "game" / "__init__.py").touch()
    (tmp_path / "game" / "caller.py").write_text(CALLER)

    def run(number, cache):
        (tmp_path / "game" / "callee.py").write_text(CALLEE.format(number))
        command = [sys.executable, "-B", "-c", "from game.caller import whole; print(whole())"]
        variables = os.environ | {"NUMBA_CACHE_DIR": str(cache)}
        return int(subprocess.check_output(command, cwd=tmp_path, env=variables))

    return run


def test_a_changed_callee_is_compiled_anew(answer, tmp_path):
    assert [answer(number, tmp_path / "cache") for number in (1, 2)] == [1, 2]
    assert len(list((tmp_path / "cache").rglob("*.nbc"))) == 2


def test_kernels_run_with_no_writable_cache(answer, tmp_path):
    assert answer(3, tmp_path / "game" / "caller.py" / "cache") == 3
